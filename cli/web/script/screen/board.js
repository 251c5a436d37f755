// Draws what lies on the board, and marks what can be tapped there.

import { fill, svg, tappable } from "patamat/screen/dom.js";
import { blockDrawing, itemDrawing } from "patamat/screen/faces.js";
import { cellContents, fillsItsPlace, zoneContents } from "patamat/screen/layouts/places.js";
import { lookUp } from "patamat/screen/narration.js";

const MOST_CELLS_ACROSS = 11; // more are smaller than a finger, so a tap just beside a mark counts too
const MOST_BOLD_MARKS = 12; // more would hide the board

export class Board {
  /** @param {Pick<Look, "scene" | "board" | "unit">} look */
  constructor(look) {
    const parsed = new DOMParser().parseFromString(look.board, "image/svg+xml");
    this.element = /** @type {SVGSVGElement} */ (
      /** @type {Element} */ (document.importNode(parsed.documentElement, true))
    );
    this.element.setAttribute("role", "group");
    this.element.classList.add("board");
    const { width, height } = this.element.viewBox.baseVal;
    this.element.style.setProperty("--shape", String(width / height));
    for (const image of this.element.querySelectorAll("image"))
      image.setAttribute("href", lookUp(look.scene.images, image.dataset.image) ?? "");
    this.layer = svg("g");
    this.element.append(this.layer);
  }

  /**
   * @param {Frame} frame
   * @param {string[]} trodden the places of the last move
   */
  draw(frame, trodden) {
    const { scene } = frame;
    const places = [...Object.keys(scene.cells), ...Object.keys(scene.zones).filter((label) => scene.zones[label].box)];
    const onBoard = frame.taps.filter(({ steps: [step] }) => step.kind === "place" && boxOf(scene, step.word));
    const open = onBoard.filter((tap) => !tap.isAside && !tap.isHeld);
    const isFine = this.element.viewBox.baseVal.width > MOST_CELLS_ACROSS * frame.unit;
    fill(
      this.layer,
      trodden
        .filter((label) => lookUp(scene.cells, label) && !isThin(scene, label) && !scene.cells[label].stack)
        .map((label) => placed(frame, label, outline(scene, label), { class: "trodden" })),
      places.map((label) => placeDrawing(frame, label)),
      isFine &&
        open.length <= MOST_BOLD_MARKS &&
        open.map((tap) =>
          placed(frame, tap.steps[0].word, outline(scene, tap.steps[0].word, 90), { class: "area", click: tap.act }),
        ),
      onBoard.map((tap) =>
        tap.steps[0].area?.map((cell) => placed(frame, cell, outline(scene, cell), { class: "area", click: tap.act })),
      ),
      // What lies between cells is small, so it comes last, and takes a tap before they do.
      [false, true].map((thin) =>
        onBoard.filter((tap) => isThin(scene, tap.steps[0].word) === thin).map((tap) => mark(frame, tap, onBoard)),
      ),
    );
  }
}

/**
 * @param {Scene} scene
 * @param {string} label
 * @returns {Box | null | undefined}
 */
export function boxOf(scene, label) {
  return lookUp(scene.cells, label) ?? lookUp(scene.zones, label)?.box;
}

/**
 * @param {Frame} frame
 * @param {string} label
 * @param {Child} drawing
 * @param {Attributes} attributes
 */
function placed({ scene, unit }, label, drawing, attributes = {}) {
  const { x = 0, y = 0 } = boxOf(scene, label) ?? {};
  return svg("g", { transform: `translate(${x * unit} ${y * unit}) scale(${unit / 100})`, ...attributes }, drawing);
}

/**
 * @param {Scene} scene
 * @param {string} label
 */
function outline(scene, label, grown = 0) {
  const { w = 1, h = 1 } = boxOf(scene, label) ?? {};
  const shape = lookUp(scene.cells, label)?.shape;
  const [width, height] = [100 * w - 8 + grown, 100 * h - 8 + grown];
  const rx = shape === "square" || shape === "triangle" ? 8 : shape ? Math.min(width, height) / 2 : 22;
  return svg("rect", { x: -width / 2, y: -height / 2, width, height, rx });
}

/**
 * @param {Scene} scene
 * @param {string} label
 */
function isThin(scene, label) {
  const { w = 1, h = 1 } = boxOf(scene, label) ?? {};
  return Math.min(w, h) < 0.5;
}

/**
 * @param {Frame} frame
 * @param {string} label
 */
function placeDrawing(frame, label) {
  const box = lookUp(frame.scene.zones, label)?.box;
  const spot = svg("rect", { x: -40, y: -40, width: 80, height: 80, fill: "none" });
  frame.spots.set(label, spot);
  const contents = box ? zoneContents(frame, label, box) : cellContents(frame, label);
  return placed(frame, label, [spot, contents], { "data-label": label });
}

/**
 * @param {Frame} frame
 * @param {Tap} tap
 * @param {Tap[]} all
 */
function mark(frame, tap, all) {
  const { scene, narrator, view } = frame;
  const [{ word, lands }] = tap.steps;
  const isAlike = (/** @type {Tap} */ { isAside, steps: [step] }) =>
    !isAside && !step.lands === !lands && isThin(scene, step.word) === isThin(scene, word);
  const isQuiet = !tap.isHeld && (isThin(scene, word) || all.filter(isAlike).length > MOST_BOLD_MARKS);
  const isFree = !view.places.get(word)?.some((item) => item.piece);
  const [cell, thin] = [lookUp(scene.cells, word), isThin(scene, word)];
  const ghost =
    lands &&
    (cell && fillsItsPlace(scene, lands, cell)
      ? svg("g", { class: "ghost" }, blockDrawing(scene, lands, cell.block))
      : svg(
          "g",
          { class: "ghost", transform: thin ? "scale(.4)" : isFree ? "scale(.62)" : "translate(-28 -24) scale(.55)" },
          itemDrawing(scene, lands).drawing,
        ));
  const label = tap.moves.length === 1 ? narrator.move(tap.moves[0]) : narrator.name(word);
  const outlineGrowth = cell?.shape === "square" ? -6 : thin && tap.isHeld ? 24 : 2;
  const rings = ["edge", "ring"].map((name) => svg("g", { class: name }, outline(scene, word, outlineGrowth)));
  const corner = lands || thin ? 0 : 33; // a dot in the middle would cover what lies on the cell
  const dot = isQuiet && svg("circle", { class: "dot", r: thin ? 7 : 9, cx: corner, cy: corner });
  return placed(frame, word, [svg("g", { class: "area" }, outline(scene, word, thin ? 26 : 8)), rings, dot, ghost], {
    class: isQuiet ? "mark quiet" : "mark",
    ...tappable(tap, label),
  });
}
