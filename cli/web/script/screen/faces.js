// Draws pieces, cards, dice and roads. Each drawing is centred on 0, 0 and fits a square of 100.

import { svg } from "patamat/screen/dom.js";
import { lookUp } from "patamat/screen/narration.js";

const OUTLINE = "#2b2620";
const PAPER = "#fffdf7";
/** Where the pips of each number are, on a square of three by three. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];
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
const PAWN = "M-31 40Q-31 27-19 21Q-10 10-9-7A20 20 0 1 1 9-7Q10 10 19 21Q31 27 31 40Q0 49-31 40Z";

/**
 * A line of text centred on `y`, made smaller if it would not fit the room.
 * @param {string} text
 * @param {number} y
 * @param {number} size
 * @param {number} room
 * @param {string} fill
 */
export function lettering(text, y, size, room, fill = OUTLINE) {
  const width = [...text].reduce(
    (sum, each) => sum + (/\p{Extended_Pictographic}/u.test(each) ? 1.2 : /[\p{M}\p{Cf}]/u.test(each) ? 0 : 0.64),
    0,
  );
  const fitted = Math.min(size, room / Math.max(width, 0.5));
  return svg(
    "text",
    { y: y + 0.35 * fitted, "font-size": fitted, fill, "text-anchor": "middle", "font-weight": 700 },
    text,
  );
}

/**
 * @param {string} text
 * @param {number} y
 * @param {number} size
 * @param {number} room
 * @param {string} ink
 */
function paragraph(text, y, size, room, ink) {
  const lines = text.match(/\S.{0,8}(?=\s|$)|\S+/gu) ?? [];
  const height = Math.min(size, (1.3 * size) / lines.length + 2);
  return lines.map((line, index) => lettering(line, y + (index - (lines.length - 1) / 2) * height, height, room, ink));
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Attributes} paint
 */
export function plate(width, height, paint) {
  return svg("rect", {
    x: -width / 2,
    y: -height / 2,
    width,
    height,
    rx: 9,
    stroke: OUTLINE,
    "stroke-width": 2.5,
    ...paint,
  });
}

/**
 * @param {number} count
 * @param {number} gap
 * @param {string} ink
 */
function pips(count, gap, ink) {
  const dot = (/** @type {number} */ at) =>
    svg("circle", { cx: ((at % 3) - 1) * gap, cy: (Math.floor(at / 3) - 1) * gap, r: 0.36 * gap, fill: ink });
  return PIPS[count] === undefined
    ? lettering(String(count), 0, 2.4 * gap, 3 * gap, ink)
    : [...PIPS[count]].map(Number).map(dot);
}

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
 * @param {{square?: boolean, halves?: number[]}} how a card on a cell is square, and a domino may be turned
 * @returns {{drawing: Child, width: number, height: number}}
 */
export function itemDrawing(scene, item, how = {}) {
  const [face, seat] = [faceOf(scene, item), lookUp(scene.seats, item.owner)];
  const shape =
    face?.shape ?? (Object.values(scene.cards).every((card) => card.shape === "domino") ? "domino" : "card");
  const [width, height] = shape === "domino" ? [100, 52] : shape === "card" && !how.square ? [76, 100] : [100, 100];
  const body = (/** @type {string} */ fill) => plate(width - 5, height - 5, { fill });
  if (!face) {
    const pattern = plate(width - 22, height - 22, { fill: "none", stroke: "#ffffff70", rx: 5 });
    const sign = scene.back.glyph
      ? lettering(scene.back.glyph, 0, 34, 44, scene.back.ink)
      : svg("path", { d: "M0-12 12 0 0 12-12 0Z", fill: "#ffffff70" });
    return { drawing: [body(seat?.colour ?? scene.back.colour ?? OUTLINE), pattern, sign], width, height };
  }
  const { colour, ink } = face.colour ? face : (seat ?? { colour: null, ink: OUTLINE });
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
    card: () => [
      body(fill),
      face.glyph && lettering(face.glyph, face.caption ? -16 : 0, face.caption ? 42 : 60, width - 16, ink),
      face.caption && paragraph(face.caption, face.glyph ? 27 : 0, face.glyph ? 26 : 38, width - 14, ink),
    ],
  };
  const values = Object.entries(item.values ?? {}).filter(
    ([name, value]) => value && lookUp(scene.variables, name)?.show === "value",
  );
  const told = values
    .map(([name, value]) => (value === true ? (scene.variables[name].glyph ?? "★") : shortly(scene, value)))
    .join(" ");
  return { drawing: [drawings[shape](), told && badge(told, 26, -34)], width, height };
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
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {Pick<Face, "colour" | "ink">} face
 */
export function badge(text, x, y, { colour, ink } = { colour: null, ink: OUTLINE }) {
  const disc = svg("circle", { r: 17, fill: colour ?? PAPER, stroke: OUTLINE, "stroke-width": 2.5 });
  return svg("g", { transform: `translate(${x} ${y})` }, disc, lettering(text, 0, 23, 30, ink));
}

/** @param {string[]} joins the sides of a cell that the road leads to */
export function roadDrawing(joins) {
  const ends = joins.map((side) => SIDES[side].join(" "));
  const d = ends.length === 2 ? `M${ends[0]}Q0 0 ${ends[1]}` : ends.map((end) => `M0 0L${end}`).join("");
  const stroke = (/** @type {Attributes} */ paint) => svg("path", { d, fill: "none", ...paint });
  return [
    stroke({ stroke: "#4a453c", "stroke-width": 36 }),
    stroke({ stroke: "#8d8a85", "stroke-width": 30 }),
    stroke({ stroke: PAPER, "stroke-width": 3, "stroke-dasharray": "9 8" }),
  ];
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
