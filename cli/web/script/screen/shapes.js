// The letters, plates, pips and badges that the drawings are made of.

import { svg } from "patamat/screen/dom.js";

export const OUTLINE = "#2b2620";
export const PAPER = "#fffdf7";
/** Where the pips of each number are, on a square of three by three. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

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
export function paragraph(text, y, size, room, ink) {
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
export function pips(count, gap, ink) {
  const dot = (/** @type {number} */ at) =>
    svg("circle", { cx: ((at % 3) - 1) * gap, cy: (Math.floor(at / 3) - 1) * gap, r: 0.36 * gap, fill: ink });
  return PIPS[count] === undefined
    ? lettering(String(count), 0, 2.4 * gap, 3 * gap, ink)
    : [...PIPS[count]].map(Number).map(dot);
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {Pick<Face, "colour" | "ink">} face
 * @param {number} least the size of the smallest text that can be read here
 */
export function badge(text, x, y, { colour, ink } = { colour: null, ink: OUTLINE }, least = 0) {
  const size = Math.min(Math.max(25, least), 50);
  const disc = svg("circle", { r: 0.72 * size, fill: colour ?? PAPER, stroke: OUTLINE, "stroke-width": 2.5 });
  return svg("g", { class: "badge", transform: `translate(${x} ${y})` }, disc, lettering(text, 0, size, 1.3 * size, ink));
}
