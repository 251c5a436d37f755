// Draws what lies on the board, and marks what can be tapped there.

import { fill, svg, tappable } from "patamat/screen/dom.js";
import { badge, itemDrawing, itemName, lettering, plate, roadDrawing, shortly } from "patamat/screen/faces.js";
import { lookUp } from "patamat/screen/narration.js";

const MOST_IN_A_CELL = 4; // more are counted
const MOST_CELLS_ACROSS = 11; // more are smaller than a finger, so a tap just beside a mark counts too
const MOST_BOLD_MARKS = 12; // more would hide the board

export class Board {
  /** @param {Look} look */
  constructor(look) {
    const parsed = new DOMParser().parseFromString(look.board, "image/svg+xml");
    this.element = /** @type {SVGSVGElement} */ (
      /** @type {Element} */ (document.importNode(parsed.documentElement, true))
    );
    this.element.setAttribute("role", "group");
    this.element.classList.add("board");
    const { width, height } = this.element.viewBox.baseVal;
    this.element.style.setProperty("--shape", String(width / height));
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
      trodden.map(
        (label) => lookUp(scene.cells, label) && placed(frame, label, outline(scene, label), { class: "trodden" }),
      ),
      places.map((label) => placeDrawing(frame, label)),
      isFine &&
        open.length <= MOST_BOLD_MARKS &&
        open.map((tap) =>
          placed(frame, tap.steps[0].word, outline(scene, tap.steps[0].word, 90), { class: "area", click: tap.act }),
        ),
      onBoard.map((tap) =>
        tap.steps[0].area?.map((cell) => placed(frame, cell, outline(scene, cell), { class: "area", click: tap.act })),
      ),
      onBoard.map((tap) => mark(frame, tap, onBoard)),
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
  const rx = shape === "square" ? 8 : shape ? Math.min(width, height) / 2 : 22;
  return svg("rect", { x: -width / 2, y: -height / 2, width, height, rx });
}

/**
 * @param {Frame} frame
 * @param {string} label
 */
function placeDrawing(frame, label) {
  const { scene, view } = frame;
  const isZone = !lookUp(scene.cells, label);
  const { w = 1, h = 1 } = boxOf(scene, label) ?? {};
  const items = isZone && scene.zones[label].show === "none" ? [] : (view.places.get(label) ?? []);
  const [cards, pieces] = [items.filter((item) => "card" in item), items.filter((item) => "piece" in item)];
  const { roads, signs, marks } = valuesOn(frame, label, items.length > 0);
  const spot = svg("rect", { x: -40, y: -40, width: 80, height: 80, fill: "none" });
  frame.spots.set(label, spot);
  if (isZone) {
    const isPile = scene.zones[label].show === "pile";
    const room = Math.max(0.6, h - 0.45); // above the zone's name
    return placed(frame, label, [
      spot,
      svg("g", { transform: "translate(0 -12)" }, spread(frame, items, w - 0.25, room, isPile ? 1 : 16)),
    ]);
  }
  // A card that lies face down under a road is only hinted at, so that the road can be followed.
  const isCovered = roads.length > 0 && cards.every((card) => !card.card);
  const laid = svg("g", { opacity: isCovered ? 0.22 : 1 }, spread(frame, cards, w, h, 1));
  return placed(frame, label, [
    spot,
    isCovered ? [laid, roads] : [roads, laid],
    signs,
    spread(frame, pieces, w, h, MOST_IN_A_CELL * Math.floor(w * h)),
    marks,
  ]);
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
  const heaps = items.length <= Math.max(most, 1) ? items.map((item) => [item]) : most === 1 ? [items] : heapsOf(items);
  const fitting = (/** @type {number} */ columns) =>
    Math.min(width / columns, height / Math.ceil(heaps.length / columns));
  const columns = heaps
    .map((_, index) => index + 1)
    .reduce((best, each) => (fitting(each) >= fitting(best) ? each : best), 1);
  const [rows, pitch] = [Math.ceil(heaps.length / columns), Math.min(fitting(columns), 1.2)];
  return heaps.map((heap, index) => {
    const x = 100 * pitch * ((index % columns) - (columns - 1) / 2);
    const y = 100 * pitch * (Math.floor(index / columns) - (rows - 1) / 2);
    const [item] = heap;
    const tap = frame.taps.find(({ steps: [step] }) => step.kind === "card" && step.word === item.card);
    const { drawing, width: wide, height: high } = itemDrawing(frame.scene, item, { square: true });
    const attributes = tap
      ? tappable(tap, itemName(frame, item))
      : { role: "img", "aria-label": itemName(frame, item) };
    const element = svg(
      "g",
      { class: "item", ...attributes },
      plate(wide, high, { fill: "none", stroke: "none" }),
      drawing,
    );
    for (const each of heap) frame.spots.set(each.id, element);
    const scale = item.piece && pitch < 0.7 ? 1.3 * pitch : 0.96 * pitch; // a crowd may overlap a little
    return svg(
      "g",
      { transform: `translate(${x} ${y}) scale(${scale})` },
      element,
      heap.length > 1 && badge(String(heap.length), 30, 30),
    );
  });
}

/**
 * Items that look alike, together.
 * @param {Item[]} items
 */
export function heapsOf(items) {
  /** @type {Map<string, Item[]>} */
  const heaps = new Map();
  for (const item of items) {
    const likeness = JSON.stringify([item.piece, item.card, item.owner, item.values]);
    heaps.set(likeness, [...(heaps.get(likeness) ?? []), item]);
  }
  return [...heaps.values()];
}

/**
 * What the variables put on a cell.
 * @param {Frame} frame
 * @param {string} cell
 * @param {boolean} isOccupied
 */
function valuesOn({ scene, view }, cell, isOccupied) {
  /** @type {Record<"roads" | "signs" | "marks", Child[]>} */
  const found = { roads: [], signs: [], marks: [] };
  const corner = () =>
    /** @type {[number, number]} */ (
      [
        [-31, -31],
        [31, -31],
        [-31, 31],
        [31, 31],
        [0, -31],
        [0, 31],
      ][found.marks.length % 6]
    );
  for (const [name, variable] of Object.entries(scene.variables)) {
    const values = view.values.get(name) ?? new Map();
    if (variable.show === "mark") {
      for (const [owner, value] of values) {
        const index = [value].flat().indexOf(cell);
        const sign = Array.isArray(value) ? String(index + 1) : (variable.glyph ?? "●");
        if (index >= 0) found.marks.push(badge(sign, ...corner(), lookUp(scene.seats, owner) ?? variable));
      }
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
    else if (isOccupied || found.signs.length) found.marks.push(badge(text, ...corner(), word));
    else
      found.signs.push(
        word?.colour && svg("circle", { r: 38, fill: word.colour }),
        lettering(text, -7, 42, 68, word?.colour ? word.ink : scene.cells[cell].ink),
      );
  }
  return found;
}

/**
 * @param {Frame} frame
 * @param {Tap} tap
 * @param {Tap[]} all
 */
function mark(frame, tap, all) {
  const { scene, narrator, view } = frame;
  const [{ word, lands }] = tap.steps;
  const isQuiet =
    !tap.isHeld && all.filter((other) => !other.isAside && !other.steps[0].lands === !lands).length > MOST_BOLD_MARKS;
  const isFree = !view.places.get(word)?.some((item) => item.piece);
  const ghost =
    lands &&
    svg(
      "g",
      { class: "ghost", transform: isFree ? "scale(.62)" : "translate(-28 -24) scale(.55)" },
      itemDrawing(scene, lands).drawing,
    );
  const label = tap.moves.length === 1 ? narrator.move(tap.moves[0]) : narrator.name(word);
  const outlineGrowth = lookUp(scene.cells, word)?.shape === "square" ? -6 : 2;
  const rings = ["edge", "ring"].map((name) => svg("g", { class: name }, outline(scene, word, outlineGrowth)));
  const corner = lands ? 0 : 33; // a dot in the middle would cover what lies on the cell
  const dot = isQuiet && svg("circle", { class: "dot", r: 9, cx: corner, cy: corner });
  return placed(frame, word, [svg("g", { class: "area" }, outline(scene, word, 8)), rings, dot, ghost], {
    class: isQuiet ? "mark quiet" : "mark",
    ...tappable(tap, label),
  });
}
