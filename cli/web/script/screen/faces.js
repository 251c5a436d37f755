// Draws pieces, cards and dice. Each drawing is centred on 0, 0 and fits a square of 100.

import { svg } from "patamat/screen/dom.js";
import { lookUp } from "patamat/screen/narration.js";
import { badge, lettering, OUTLINE, PAPER, paragraph, pips, plate } from "patamat/screen/shapes.js";
import { roadDrawing, tileDrawing } from "patamat/screen/tiles.js";

const PAWN = "M-31 40Q-31 27-19 21Q-10 10-9-7A20 20 0 1 1 9-7Q10 10 19 21Q31 27 31 40Q0 49-31 40Z";
const MOST_IN_A_CORNER = 3; // letters of a card's index

/**
 * @param {Scene} scene
 * @param {Item} item
 */
export function faceOf(scene, item) {
  return item.piece ? lookUp(scene.pieces, item.piece) : lookUp(scene.cards, item.card);
}

/**
 * An item's drawing, and its size.
 * @param {Scene} scene
 * @param {Item} item
 * @param {{square?: boolean, isCovered?: boolean, halves?: number[]}} how a card on a cell is square, one in a cascade
 *   shows only its top, and a domino may be turned
 * @returns {{drawing: Child, width: number, height: number}}
 */
export function itemDrawing(scene, item, how = {}) {
  const [face, seat] = [faceOf(scene, item), lookUp(scene.seats, item.owner)];
  const shape =
    face?.shape ?? (Object.values(scene.cards).every((card) => card.shape === "domino") ? "domino" : "card");
  const isUpright = shape === "card" && !how.square && !face?.sides;
  const [width, height] = shape === "domino" ? [100, 52] : isUpright ? [76, 100] : [100, 100];
  const body = (/** @type {string} */ fill) => plate(width - 5, height - 5, { fill });
  if (!face) {
    const pattern = plate(width - 22, height - 22, { fill: "none", stroke: "#ffffff70", rx: 5 });
    const sign = scene.back.glyph
      ? lettering(scene.back.glyph, 0, 34, 44, scene.back.ink)
      : svg("path", { d: "M0-12 12 0 0 12-12 0Z", fill: "#ffffff70" });
    return { drawing: [body(seat?.colour ?? scene.back.colour ?? OUTLINE), pattern, sign], width, height };
  }
  const { colour, ink } = face.colour ? face : (seat ?? face);
  const fill = colour ?? PAPER;
  const sign = face.glyph ?? face.caption ?? seat?.glyph ?? seat?.letter ?? "";
  const outlined = { fill, stroke: OUTLINE, "stroke-width": 4, "stroke-linejoin": "round" };
  /** @type {Record<string, () => Child>} */
  const drawings = {
    pawn: () => [
      svg("path", { d: PAWN, fill: "none", stroke: PAPER, "stroke-width": 11, "stroke-linejoin": "round" }),
      svg("path", { d: PAWN, ...outlined }),
      svg("ellipse", { cx: -7, cy: -32, rx: 6, ry: 4, fill: "#ffffff90" }),
      lettering(sign, 27, face.glyph ? 34 : 24, 42, ink),
    ],
    disc: () => [
      svg("circle", { r: 45, fill: PAPER }),
      svg("circle", { r: 39, ...outlined }),
      svg("circle", { r: 29, fill: "none", stroke: ink, "stroke-width": 2, opacity: 0.3 }),
      lettering(sign, 0, face.glyph ? 46 : 32, 56, ink),
    ],
    plain: () =>
      colour
        ? lettering(sign, 0, 80, 92, colour ?? OUTLINE)
        : [svg("circle", { r: 50, ...outlined }), lettering(sign, 0, 62, 78, ink)],
    domino: () => [
      body(fill),
      svg("path", { d: "M0-18V18", stroke: ink, "stroke-width": 2 }),
      (how.halves ?? face.halves ?? []).map((half, side) =>
        svg("g", { transform: `translate(${48 * side - 24})` }, pips(half, 12.5, ink)),
      ),
    ],
    block: () => blockDrawing(scene, item, { w: 0.9, h: 0.34, angle: 0, is_wall: false }),
    card: () => [body(fill), cardSigns(face, ink, width, how)],
  };
  const address = lookUp(scene.images, face.image);
  /** @type {(wide: number, high: number, radius: number, fit?: string) => Child} */
  const image = (wide, high, radius, fit = "slice") =>
    svg("image", {
      ...{ href: address, x: -wide / 2, y: -high / 2, width: wide, height: high },
      ...{ preserveAspectRatio: `xMidYMid ${fit}`, class: "photo", "--radius": `${radius}px` },
    });
  /** @type {() => Child} A piece keeps its owner's colour as a rim. */
  const pictured = () =>
    shape === "plain"
      ? image(96, 96, 0, "meet")
      : ["pawn", "disc"].includes(shape)
        ? [svg("circle", { r: 46, ...outlined }), image(74, 74, 37), seat && badge(seat.letter, -30, 30, seat)]
        : [body(fill), image(width - 12, height - 12, 6)];
  const drawing = face.sides
    ? [
        tileDrawing(scene, face.sides, item.values?.facing, address && image(96, 96, 0)),
        seat && badge(seat.letter, 0, 0, seat),
      ]
    : (address ? pictured : drawings[shape])();
  const values = Object.entries(item.values ?? {}).filter(
    ([name, value]) => value && lookUp(scene.variables, name)?.show === "value",
  );
  const told = values
    .map(([name, value]) => (value === true ? (scene.variables[name].glyph ?? "★") : shortly(scene, value)))
    .join(" ");
  return { drawing: [drawing, told && badge(told, 26, -34)], width, height };
}

/**
 * A card with a short name has it in its corner, where it can be read while others cover the rest.
 * @param {ItemFace} face
 * @param {string} ink
 * @param {number} width
 * @param {{square?: boolean, isCovered?: boolean}} how
 */
function cardSigns({ glyph, caption }, ink, width, how) {
  if (how.square || !caption || [...caption].length > MOST_IN_A_CORNER)
    return [
      glyph && lettering(glyph, caption ? -16 : 0, caption ? 42 : 60, width - 16, ink),
      caption && paragraph(caption, glyph ? 27 : 0, glyph ? 26 : 38, width - 14, ink),
    ];
  /** @type {(text: string, x: number, y: number, size: number, room: number) => Child} */
  const at = (text, x, y, size, room) => svg("g", { transform: `translate(${x})` }, lettering(text, y, size, room, ink));
  return [
    at(caption, -19, -31, 29, 31),
    glyph && (how.isCovered ? at(glyph, 19, -31, 30, 28) : at(glyph, -19, -5, 28, 24)),
    at(glyph ?? caption, 10, 22, glyph ? 56 : 38, 42),
  ];
}

/**
 * A piece that fills its place: a wall, a line, or a box that has been taken.
 * @param {Scene} scene
 * @param {Item} item
 * @param {Block} block
 */
export function blockDrawing(scene, item, { w, h, angle }) {
  const [face, seat] = [faceOf(scene, item), lookUp(scene.seats, item.owner)];
  const { colour, ink } = face?.colour ? face : (seat ?? { colour: OUTLINE, ink: PAPER });
  const sign = h > 0.5 && (face?.glyph ?? seat?.glyph ?? seat?.letter);
  const paint = { class: "block", fill: colour, stroke: "none", rx: h > 0.5 ? 6 : 4, transform: `rotate(${angle})` };
  return [plate(100 * w, 100 * h, paint), sign && lettering(sign, 0, 48, 70, ink)];
}

/**
 * @param {Scene} scene
 * @param {Value} value
 */
export function shortly(scene, value) {
  return [value]
    .flat()
    .map((one) => lookUp(scene.words, String(one))?.glyph ?? lookUp(scene.words, String(one))?.label ?? one)
    .join(" ");
}

/**
 * @param {Scene} scene
 * @param {string} die
 * @param {string} value
 */
export function dieDrawing(scene, die, value) {
  const face = lookUp(lookUp(scene.dice, die)?.faces ?? {}, value);
  const [ink, joins] = [face?.ink ?? OUTLINE, lookUp(scene.words, value)?.joins ?? []];
  const sign = joins.length ? roadDrawing(joins) : paragraph(face?.glyph ?? face?.label ?? value, 0, 54, 78, ink);
  return [
    plate(92, 92, { rx: 18, fill: face?.colour ?? PAPER, "stroke-width": 4 }),
    typeof face?.pips === "number" ? pips(face.pips, 24, ink) : sign,
  ];
}

export function blankDieDrawing() {
  return [plate(92, 92, { rx: 18, fill: PAPER, "stroke-width": 4 }), pips(5, 24, OUTLINE)];
}

/**
 * A drawing as an element of its own, to stand in running HTML.
 * @param {Child} drawing
 * @param {Attributes} attributes
 */
export function picture(drawing, attributes = {}, width = 100, height = 100) {
  const size = {
    viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`,
    "--width": width / 100,
    "--height": height / 100,
  };
  return svg("svg", { class: "picture", ...size, ...attributes }, drawing);
}

/**
 * @param {Scene} scene
 * @param {Item} item
 * @param {Attributes} attributes
 * @param {Parameters<typeof itemDrawing>[2]} how
 */
export function itemPicture(scene, item, attributes = {}, how = {}) {
  const { drawing, width, height } = itemDrawing(scene, item, how);
  return picture(drawing, { "data-shape": width > height ? "wide" : null, ...attributes }, width, height);
}

/**
 * @param {Scene} scene
 * @param {string} seat
 */
export function seatPicture(scene, seat) {
  const { colour, ink, glyph, letter } = scene.seats[seat];
  const disc = svg("circle", { r: 46, fill: colour, stroke: OUTLINE, "stroke-width": 5 });
  return picture([disc, lettering(glyph ?? letter, 0, 54, 68, ink)], { class: "picture token", "aria-hidden": "true" });
}

/**
 * @param {Pick<Frame, "scene" | "narrator" | "say">} frame
 * @param {Item} item
 */
export function itemName({ scene, narrator, say }, item) {
  return item.piece ? narrator.owned(item.piece, item.owner) : (faceOf(scene, item)?.label ?? say("face-down"));
}
