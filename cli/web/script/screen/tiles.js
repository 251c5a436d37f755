// Draws roads, and tiles that turn. Each drawing is centred on 0, 0 and fits a cell of 100.

import { svg } from "patamat/screen/dom.js";
import { lookUp } from "patamat/screen/narration.js";
import { lettering, OUTLINE, PAPER } from "patamat/screen/shapes.js";

/** @type {Record<string, [number, number]>} */
const SIDES = {
  north: [0, -50],
  "north-east": [50, -50],
  east: [50, 0],
  "south-east": [50, 50],
  south: [0, 50],
  "south-west": [-50, 50],
  west: [-50, 0],
  "north-west": [-50, -50],
};

/** @param {string[]} joins the sides of a cell that the road leads to */
export function roadDrawing(joins) {
  return roadTo(joins.map((side) => SIDES[side]));
}

/** @param {number[][]} points */
function roadTo(points, width = 30, colour = "#8d8a85", isDashed = true) {
  const ends = points.map((point) => point.join(" "));
  const d = ends.length === 2 ? `M${ends[0]}Q0 0 ${ends[1]}` : ends.map((end) => `M0 0L${end}`).join("");
  const stroke = (/** @type {Attributes} */ paint) => svg("path", { d, fill: "none", ...paint });
  return [
    stroke({ stroke: "#4a453c", "stroke-width": width + 6 }),
    stroke({ stroke: colour, "stroke-width": width }),
    isDashed && stroke({ stroke: PAPER, "stroke-width": 3, "stroke-dasharray": "9 8" }),
  ];
}

/**
 * A tile has a wedge for each side, or else its image, which shows it facing north.
 * @param {Scene} scene
 * @param {string[]} sides
 * @param {Value | undefined} facing
 * @param {Child} image
 */
export function tileDrawing(scene, sides, facing, image) {
  const [step, turns] = [360 / sides.length, Math.max(0, scene.sides.indexOf(String(facing)))];
  const { side_angle: first } = scene;
  /** @type {(degrees: number, distance: number) => number[]} */
  const point = (degrees, distance) =>
    [Math.cos, Math.sin].map((part) => Math.round(10 * distance * part((degrees * Math.PI) / 180)) / 10);
  const reach = 48 / Math.cos(Math.PI / sides.length);
  const turned = sides.map((side, at) => ({ side, word: lookUp(scene.words, side), at: first + step * (at + turns) }));
  const corners = (/** @type {number} */ at) => [point(at - step / 2, reach), point(at + step / 2, reach)];
  const outline = svg("polygon", {
    points: turned.flatMap(({ at }) => corners(at)).join(" "),
    ...{ fill: "none", stroke: OUTLINE, "stroke-width": 2.5, "data-facing": scene.sides[turns] },
  });
  if (image) return [svg("g", { transform: `rotate(${step * turns})` }, image), outline];
  const [roads, areas] = [turned.filter(({ word }) => word?.is_road), turned.filter(({ word }) => !word?.is_road)];
  const kinds = Object.values(scene.words).filter((word) => word.initial);
  const grounds = kinds.filter((word) => !word.is_road);
  const ground = (areas[0]?.word ?? grounds[0])?.tint ?? PAPER;
  return [
    turned.map(({ word, at }) => {
      const fill = word?.is_road ? ground : (word?.tint ?? PAPER);
      return svg("polygon", { points: [[0, 0], ...corners(at)].join(" "), fill, stroke: word ? fill : OUTLINE });
    }),
    [...new Set(roads.map(({ word }) => word))].map((word) => {
      const ends = roads.filter((road) => road.word === word).map(({ at }) => point(at, 48));
      return roadTo(ends, 20, word?.colour ?? undefined, word === kinds.find((kind) => kind.is_road));
    }),
    // So that no side is told by its colour alone.
    areas.map(({ side, word, at }) =>
      (grounds.length !== 1 || word?.glyph) &&
      svg(
        "g",
        { transform: `translate(${point(at, 32).join(" ")})` },
        lettering(word?.glyph ?? word?.initial ?? side, 0, 24, 32, word?.colour ? word.ink : OUTLINE),
      ),
    ),
    outline,
  ];
}

/**
 * The tile that a choice of direction is about: the one that has been tapped, or else the only one that lies ready.
 * @param {Frame} frame
 */
export function tileAtHand({ scene, view, taps }) {
  const isTile = (/** @type {string | null | undefined} */ card) => lookUp(scene.cards, card)?.sides;
  const ready = Object.keys(scene.zones).flatMap((label) => (label !== "supply" && view.places.get(label)) || []);
  const held = taps.filter((tap) => tap.isHeld).map(({ steps }) => steps[0].word);
  const names = new Set((held.some(isTile) ? held : ready.map(({ card }) => card)).filter(isTile));
  return names.size === 1 ? [...names][0] : null;
}
