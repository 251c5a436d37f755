// Lays out what lies on one cell, or in one zone of the board. All is centred on 0, 0, and a cell is 100 wide.

import { svg, tappable } from "patamat/screen/dom.js";
import { blockDrawing, faceOf, itemDrawing, itemName, shortly } from "patamat/screen/faces.js";
import { branchesOf, chainDrawing } from "patamat/screen/layouts/chain.js";
import { lookUp } from "patamat/screen/narration.js";
import { badge, lettering, plate } from "patamat/screen/shapes.js";
import { heapsOf, inOrder } from "patamat/screen/tabletop.js";
import { roadDrawing } from "patamat/screen/tiles.js";

const MOST_IN_A_CELL = 4; // more are counted
const MOST_IN_A_ZONE = 16;
/** Where the badges on a cell go, one after another. */
const CORNERS = [[-29, -29], [29, -29], [-29, 29], [29, 29], [0, -29], [0, 29]];

/**
 * @param {Frame} frame
 * @param {string} label
 * @param {Box} box
 * @returns {Child}
 */
export function zoneContents(frame, label, { w, h }) {
  const zone = frame.scene.zones[label];
  const items = zone.show === "none" ? [] : inOrder(frame, label);
  const [width, height] = [w - 0.2, Math.max(0.6, h - 0.5)]; // above the zone's name
  if (zone.show === "chain" || branchesOf(frame.scene, label).length) {
    const { drawing, left, top, width: wide, height: high } = chainDrawing(frame, label, Math.max(6, 2 * w));
    const room = { x: -50 * width, y: -50 * height - 15, width: 100 * width, height: 100 * height };
    return svg("svg", { ...room, viewBox: `${left} ${top} ${wide} ${high}` }, drawing);
  }
  const laid = ["fan", "cascade"].includes(zone.show)
    ? overlapping(frame, items, width, height, zone.show === "cascade")
    : spread(frame, items, width, height, zone.show === "pile" ? 1 : MOST_IN_A_ZONE);
  return svg("g", { transform: "translate(0 -15)" }, laid);
}

/**
 * @param {Frame} frame
 * @param {string} label
 * @returns {Child}
 */
export function cellContents(frame, label) {
  const { scene, view } = frame;
  const [cell, items] = [scene.cells[label], view.places.get(label) ?? []];
  const blocks = items.filter((item) => fillsItsPlace(scene, item, cell));
  const [cards, pieces] = ["card", "piece"].map((kind) => items.filter((it) => kind in it && !blocks.includes(it)));
  const { roads, signs, marks } = valuesOn(frame, label, items.length > 0);
  const [w, h] = [cell.w, cell.h].map((side) => Math.max(side, 0.55)); // a corner is a mere point
  // A card that lies face down under a road is only hinted at, so that the road can be followed.
  const isCovered = roads.length > 0 && cards.every((card) => !card.card);
  const laid = svg("g", { opacity: isCovered ? 0.22 : 1 }, spread(frame, cards, w, h, 1));
  const tiles = pieces.filter((piece) => faceOf(scene, piece)?.sides);
  const others = pieces.filter((piece) => !tiles.includes(piece));
  // A piece leaves to be seen what it stands on.
  const standing = cards.some((card) => card.card)
    ? "translate(29 24) scale(.5)"
    : roads.length || tiles.length
      ? "scale(.66)"
      : null;
  return [
    blocks.map((item) => drawn(frame, [item], blockDrawing(scene, item, cell.block))),
    isCovered ? [laid, roads] : [roads, laid],
    spread(frame, tiles, w, h, 1),
    signs,
    svg(
      "g",
      { transform: standing },
      cell.stack ? stacked(frame, others, cell, cell.stack) : spread(frame, others, w, h, MOST_IN_A_CELL * Math.floor(w * h)),
    ),
    marks,
  ];
}

/**
 * @param {Scene} scene
 * @param {Item} item
 * @param {Cell} cell
 */
export function fillsItsPlace(scene, item, cell) {
  const face = faceOf(scene, item);
  return Boolean(face && (face.shape === "block" || (cell.block.is_wall && !face.glyph && !face.image)));
}

/**
 * An item, or a heap of them, that can be tapped and followed as it moves.
 * @param {Frame} frame
 * @param {Item[]} heap
 * @param {Child} drawing
 */
function drawn(frame, heap, drawing) {
  const name = itemName(frame, heap[0]);
  const tap = frame.taps.find(({ steps: [step] }) => step.kind === "card" && step.word === heap[0].card);
  const attributes = tap ? tappable(tap, name) : { role: "img", "aria-label": name };
  const element = svg("g", { class: "item", ...attributes }, drawing);
  for (const each of heap) frame.spots.set(each.id, element);
  return element;
}

/**
 * @param {Frame} frame
 * @param {Item[]} heap
 * @param {{x: number, y: number, scale: number}} at
 * @param {Parameters<typeof itemDrawing>[2]} how
 */
function laidAt(frame, heap, { x, y, scale }, how = { square: true }) {
  const { drawing, width, height } = itemDrawing(frame.scene, heap[0], how);
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${scale})` },
    drawn(frame, heap, [plate(width, height, { fill: "none", stroke: "none" }), drawing]),
    heap.length > 1 && badge(String(heap.length), 27, 27, undefined, frame.leastText / scale),
  );
}

/**
 * Lays items side by side in a room of so many cells. If they are too many, like ones are drawn once and counted.
 * @param {Frame} frame
 * @param {Item[]} items
 * @param {number} width
 * @param {number} height
 * @param {number} most
 */
function spread(frame, items, width, height, most) {
  const heaps = items.length <= Math.max(most, 1) ? items.map((item) => [item]) : most <= 1 ? [items] : heapsOf(items);
  const fitting = (/** @type {number} */ columns) =>
    Math.min(width / columns, height / Math.ceil(heaps.length / columns));
  const columns = heaps
    .map((_, index) => index + 1)
    .reduce((best, each) => (fitting(each) >= fitting(best) ? each : best), 1);
  const [rows, pitch] = [Math.ceil(heaps.length / columns), Math.min(fitting(columns), 1.2)];
  return heaps.map((heap, index) => {
    const x = 100 * pitch * ((index % columns) - (columns - 1) / 2);
    const y = 100 * pitch * (Math.floor(index / columns) - (rows - 1) / 2);
    const isCrowd = heap[0].piece && pitch < 0.7 && heaps.length > 1; // it may overlap a little
    return laidAt(frame, heap, { x, y, scale: (isCrowd ? 1.3 : faceOf(frame.scene, heap[0])?.sides ? 1 : 0.96) * pitch });
  });
}

/**
 * From one end of a long cell. The last that fits stands for the rest too.
 * @param {Frame} frame
 * @param {Item[]} items
 * @param {Box} box
 * @param {number[]} step
 */
function stacked(frame, items, { w, h }, [east, south]) {
  const size = Math.min(w, h, 1.2);
  const most = Math.max(1, Math.floor(Math.max(w, h) / size));
  return items.slice(0, most).map((item, at) => {
    const along = 100 * (size * (0.94 * at + 0.5) - Math.max(w, h) / 2);
    const heap = at === most - 1 && items.length > most ? [item, ...items.filter((other) => other !== item)] : [item];
    return laidAt(frame, heap, { x: east * along, y: south * along, scale: 1.08 * size });
  });
}

/**
 * @param {Frame} frame
 * @param {Item[]} items
 * @param {number} width
 * @param {number} height
 * @param {boolean} isCascade it runs downwards
 */
function overlapping(frame, items, width, height, isCascade) {
  const scale = Math.min(width / 0.76, height);
  const room = isCascade ? height - scale : width - 0.76 * scale;
  const step = 100 * Math.min((isCascade ? 0.36 : 0.8) * scale, room / Math.max(1, items.length - 1));
  return items.map((item, at) => {
    const [x, y] = isCascade ? [0, step * at - 50 * room] : [step * (at - (items.length - 1) / 2), 0];
    return laidAt(frame, [item], { x, y, scale }, { isCovered: isCascade });
  });
}

/**
 * What the variables put on a cell.
 * @param {Frame} frame
 * @param {string} cell
 * @param {boolean} isOccupied
 */
function valuesOn({ scene, view, leastText }, cell, isOccupied) {
  /** @type {Record<"roads" | "signs" | "marks", Child[]>} */
  const found = { roads: [], signs: [], marks: [] };
  /** @type {(text: string, face: Face | undefined) => void} */
  const mark = (text, face) => {
    const [x, y] = CORNERS[found.marks.length % CORNERS.length];
    found.marks.push(badge(text, x, y, face, leastText));
  };
  for (const [name, variable] of Object.entries(scene.variables)) {
    const values = view.values.get(name) ?? new Map();
    for (const [owner, value] of ["mark", "queue"].includes(variable.show) ? values : []) {
      const cells = [value].flat();
      const first = variable.show === "queue" ? variable.holds - cells.length + 1 : 1;
      const sign = (/** @type {number} */ at) => (variable.holds ? String(first + at) : (variable.glyph ?? "●"));
      cells.forEach((each, at) => each === cell && mark(sign(at), lookUp(scene.seats, owner) ?? variable));
    }
    const value = variable.per === "cell" ? (values.get(cell) ?? null) : null;
    if (value === null || value === false || String(value) === "" || !["road", "value"].includes(variable.show))
      continue;
    const word = lookUp(scene.words, String(value));
    const text =
      value === true
        ? (variable.glyph ?? "●")
        : (word?.glyph ?? lookUp(scene.seats, String(value))?.letter ?? shortly(scene, value));
    if (variable.show === "road" && word?.joins.length) found.roads.push(roadDrawing(word.joins));
    else if (isOccupied || found.signs.length) mark(text, word);
    else
      found.signs.push(
        svg("circle", { r: 36, fill: word?.colour ?? (scene.cells[cell].caption ? (scene.cells[cell].colour ?? "#fffdf7") : "none") }),
        lettering(text, 0, 46, 68, word?.colour ? word.ink : scene.cells[cell].ink),
      );
  }
  return found;
}
