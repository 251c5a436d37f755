// A chain of dominoes. It bends at the edge of the table, and others may branch from it.

import { svg, tappable } from "patamat/screen/dom.js";
import { faceOf, itemDrawing, itemName } from "patamat/screen/faces.js";
import { lookUp } from "patamat/screen/narration.js";
import { lettering } from "patamat/screen/shapes.js";

const HALF = 50; // of a domino; all else here is measured in halves
const BRANCHES = { east: 0, west: 180, south: 90, north: 270 };

/** @typedef {{x: number, y: number, angle: number}} Spot */
/** @typedef {Spot & {item: Item, halves: number[]}} Laid */
/** @typedef {Spot & {word: string | null, zone: string}} End */

/**
 * The chains that are drawn with this zone, by the degrees at which each sets off. A fifth lies on its own.
 * @param {Scene} scene
 * @param {string} hub
 * @returns {[string, number][]}
 */
export function branchesOf({ zones }, hub) {
  const labels = zones[hub].hub ? [] : Object.keys(zones).filter((label) => zones[label].hub === hub && zones[label].show === "chain");
  const wishes = labels.slice(0, 4).map((label) => lookUp(BRANCHES, zones[label].ends[1]));
  const spare = Object.values(BRANCHES).filter((angle) => !wishes.includes(angle));
  return wishes.map((wish, at) => [labels[at], (wishes.indexOf(wish) === at ? wish : null) ?? spare.shift() ?? 0]);
}

/**
 * @param {Frame} frame
 * @param {string} label
 * @param {number} across how many halves fit side by side
 * @returns {{drawing: Child, left: number, top: number, width: number, height: number}}
 */
export function chainDrawing(frame, label, across) {
  const { scene, view } = frame;
  const [branches, items] = [branchesOf(scene, label), view.places.get(label) ?? []];
  /** @type {Laid[]} */
  const tiles = [];
  /** @type {End[]} */
  const ends = [];
  if (branches.length) {
    const halves = items.length ? halvesOf(scene, items[0]) : [];
    const isDouble = halves[0] === halves[1];
    if (items.length) tiles.push({ x: 0, y: 0, angle: isDouble ? 90 : 0, item: items[0], halves });
    for (const [zone, angle] of branches) {
      const start = (angle % 180 === 0) === isDouble ? 0.5 : 1;
      const dominoes = matched(scene, view.places.get(zone) ?? [], angle === 180 ? halves.slice(0, 1) : [...halves].reverse());
      const { laid, end } = wound(dominoes, start, across / 2, 1);
      tiles.push(...laid.map((tile) => turnedBy(angle, tile)));
      ends.push({ ...turnedBy(angle, end), word: scene.zones[zone].ends[1], zone });
    }
  } else {
    const { laid, end } = wound(matched(scene, items), 1.4, across, 0);
    const [first, last] = scene.zones[label].ends;
    tiles.push(...laid);
    ends.push({ x: 0.7, y: 0, angle: 0, word: first, zone: "" }, { ...end, word: last, zone: label });
  }
  const [xs, ys] = [[...tiles, ...ends].map(({ x }) => x), [...tiles, ...ends].map(({ y }) => y)];
  const width = Math.max(across + 0.8, Math.max(...xs) - Math.min(...xs) + 2.2);
  const [left, top] = [(Math.min(...xs) + Math.max(...xs) - width) / 2, Math.min(...ys) - 1.1];
  return {
    drawing: [tiles.map((tile) => tileDrawing(frame, tile)), ends.map((end) => endDrawing(frame, end))],
    ...{ left: left * HALF, top: top * HALF, width: width * HALF, height: (Math.max(...ys) + 1.3 - top) * HALF },
  };
}

/** @type {(scene: Scene, item: Item) => number[]} */
const halvesOf = (scene, item) => faceOf(scene, item)?.halves ?? [-1, -2];

/**
 * The dominoes, each turned so that it matches the one before.
 * @param {Scene} scene
 * @param {Item[]} items
 * @param {number[]} [starts] the numbers that the first may have to match
 */
function matched(scene, items, starts = []) {
  const tries = [...starts, ...(items.length ? halvesOf(scene, items[0]) : [])].map((end) => {
    let breaks = 0;
    const row = items.map((item) => {
      const [a, b] = halvesOf(scene, item);
      const halves = b === end ? [b, a] : [a, b];
      breaks += Number(halves[0] !== end);
      end = halves[1];
      return { item, halves };
    });
    return { row, breaks };
  });
  return tries.sort((one, other) => one.breaks - other.breaks)[0]?.row ?? [];
}

/**
 * Lays dominoes eastwards from `x`, and then to and fro below, between `least` and `most`. Doubles lie across.
 * @param {{item: Item, halves: number[]}[]} dominoes
 * @param {number} x
 * @param {number} most
 * @param {number} least
 */
function wound(dominoes, x, most, least) {
  let [y, way, hasTurned] = [0, 1, false];
  const laid = dominoes.map((domino) => {
    const isAcross = domino.halves[0] === domino.halves[1] && !hasTurned;
    const length = isAcross ? 1 : 2;
    const needed = x + way * (length + 1); // there must be room left to turn in
    hasTurned = !hasTurned && (needed > most || needed < least);
    const spot = hasTurned
      ? { x: x + way / 2, y: y + 0.5, angle: 90 }
      : { x: x + (way * length) / 2, y, angle: isAcross ? 90 : way > 0 ? 0 : 180 };
    [x, y, way] = hasTurned ? [x + way, y + 2, -way] : [x + way * length, y, way];
    return { ...domino, ...spot };
  });
  return { laid, end: hasTurned ? { x: x + way / 2, y: y + 0.2, angle: 0 } : { x: x + way * 0.7, y, angle: 0 } };
}

/**
 * @template {Spot} T
 * @param {number} degrees a multiple of 90
 * @param {T} spot
 */
function turnedBy(degrees, spot) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.round(part((degrees * Math.PI) / 180)));
  return { ...spot, x: spot.x * cos - spot.y * sin, y: spot.x * sin + spot.y * cos, angle: spot.angle + degrees };
}

/**
 * @param {Frame} frame
 * @param {Laid} tile
 */
function tileDrawing(frame, { x, y, angle, item, halves }) {
  const name = itemName(frame, item);
  const tap = frame.taps.find(({ steps: [step] }) => step.kind === "card" && step.word === item.card);
  const { drawing, height } = itemDrawing(frame.scene, item, { halves });
  const attributes = tap ? tappable(tap, name) : { role: "img", "aria-label": name };
  const element = svg("g", { class: "item", ...attributes }, drawing);
  frame.spots.set(item.id, element);
  // Any other card is laid on its side, in the room of a domino.
  const fitted = height > 60 ? " rotate(90) scale(.68)" : "";
  return svg("g", { transform: `translate(${x * HALF} ${y * HALF}) rotate(${angle})${fitted}` }, element);
}

/**
 * @param {Frame} frame
 * @param {End} end
 */
function endDrawing({ taps, narrator }, { x, y, word, zone }) {
  const tap = taps.find(
    ({ steps: [step] }) => (step.kind === "value" && step.word === word) || (step.kind === "place" && step.word === zone),
  );
  const name = word ? narrator.word(word) : "";
  return svg(
    "g",
    { class: "end", transform: `translate(${x * HALF} ${y * HALF})`, ...(tap && tappable(tap, name || zone)) },
    svg("circle", { r: 48, class: "area" }),
    svg("circle", { r: 22, class: "socket" }),
    svg("path", { d: "M-9 0H9M0-9V9", class: "socket" }),
    name && svg("g", { class: "name" }, lettering(name, 41, 23, 100, "currentColor")),
  );
}
