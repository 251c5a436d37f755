// Lays out what is in a zone beside the board: a row, a fan, a cascade, a pile, a count, a chain or a trick.

import { html, svg, tappable } from "patamat/screen/dom.js";
import { itemName, itemPicture, seatPicture } from "patamat/screen/faces.js";
import { branchesOf, chainDrawing } from "patamat/screen/layouts/chain.js";
import { lookUp } from "patamat/screen/narration.js";
import { heapsOf, inOrder } from "patamat/screen/tabletop.js";

const MOST_IN_A_ROW = 8; // in a player's panel; beyond this, like items are drawn once and counted
const MOST_IN_A_FAN = 13; // more begin another
const HALVES_ACROSS = { narrow: 12.4, wide: 18.4 };

/**
 * Nothing, if the zone is drawn elsewhere or has nothing to show.
 * @param {Frame} frame
 * @param {string} label
 * @param {(item: Item) => boolean} belongs
 */
export function zonePanel(frame, label, belongs = () => true) {
  const { scene } = frame;
  const zone = lookUp(scene.zones, label);
  if (!zone || zone.box || zone.show === "none" || isInTrick(zone)) return null;
  if (zone.hub && branchesOf(scene, zone.hub).some(([branch]) => branch === label)) return null;
  if (Object.values(scene.zones).some(({ hub, show }) => hub === label && show === "cascade")) return null;
  if (zone.show === "chain" || branchesOf(scene, label).length) return chainPanel(frame, label);
  const items = inOrder(frame, label).filter(belongs);
  const tap = placeTap(frame, label) ?? (zone.show === "cascade" ? placeTap(frame, zone.hub ?? "") : undefined);
  if (!items.length && !tap && (zone.show === "count" || zone.owner)) return null;
  const row = html("div", { class: "items" }, contents(frame, label, items));
  if (label !== "supply") frame.spots.set(label, row);
  const title = zoneTitle(frame, label);
  const attributes = { class: `zone as-${zone.show}`, "data-label": label, ...(tap && tappable(tap, title)) };
  return html("div", attributes, html("h3", { title }, (!zone.owner && zone.sign) || title), row);
}

/** @type {(frame: Frame, label: string) => Tap | undefined} */
const placeTap = ({ taps }, label) => taps.find(({ steps: [step] }) => step.kind === "place" && step.word === label);

/** @type {(zone: Zone) => boolean} */
const isInTrick = (zone) => zone.show === "trick" && Boolean(zone.owner) && !zone.box;

/**
 * @param {Frame} frame
 * @param {string} label
 */
function zoneTitle({ scene, narrator }, label) {
  const zone = scene.zones[label];
  return [zone.glyph, zone.label === zone.name ? narrator.name(zone.label) : zone.label].filter(Boolean).join(" ");
}

/**
 * @param {Frame} frame
 * @param {string} label
 * @param {Item[]} items
 * @returns {Child}
 */
function contents(frame, label, items) {
  const { show, owner } = frame.scene.zones[label];
  const isSmall = Boolean(owner) && !frame.hands.includes(label);
  const [open, backs] = [items.filter((item) => item.card !== null), items.filter((item) => item.card === null)];
  const drawn = (/** @type {Item[][]} */ heaps) => heaps.map((heap) => heap.length > 0 && heapPicture(frame, heap));
  if (show === "pile") return drawn([items]);
  if (show === "cascade") return items.map((item) => heapPicture(frame, [item], { isCovered: true }));
  if (show === "fan" && !(isSmall && open.length > MOST_IN_A_FAN)) return [fans(frame, open), drawn([backs])];
  if (show === "count" || (isSmall && (items.length > MOST_IN_A_ROW || items.every((item) => item.piece)))) return drawn(heapsOf(items));
  return drawn([...open.map((item) => [item]), backs]);
}

/**
 * @param {Frame} frame
 * @param {Item[]} items
 */
function fans(frame, items) {
  const count = Math.ceil(items.length / MOST_IN_A_FAN);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, index) => {
    const held = items.slice(index * size, (index + 1) * size).map((item) => heapPicture(frame, [item]));
    held.forEach((card, at) => card.style.setProperty("--aside", String((2 * at + 1) / held.length - 1)));
    return html("div", { class: "fanned" }, held);
  });
}

/**
 * @param {Frame} frame
 * @param {Item[]} heap
 * @param {{isCovered?: boolean}} how
 */
function heapPicture(frame, heap, how = {}) {
  const [item] = heap;
  const name = itemName(frame, item);
  const tap = frame.taps.find(({ steps: [step] }) => step.kind === "card" && step.word === item.card);
  const drawn = itemPicture(frame.scene, item, { role: "img", "aria-label": name }, how);
  for (const each of heap) frame.spots.set(each.id, drawn);
  const isCounted = heap.length > 1 || (item.card === null && !how.isCovered);
  const attributes = { class: "heap", title: name, "data-several": heap.length > 1, "data-back": item.card === null };
  return html(
    "span",
    { ...attributes, ...(tap && tappable(tap, name)) },
    drawn,
    isCounted && html("b", { class: "count" }, String(heap.length)),
  );
}

/**
 * @param {Frame} frame
 * @param {string} label
 */
function chainPanel(frame, label) {
  const across = innerWidth > innerHeight ? HALVES_ACROSS.wide : HALVES_ACROSS.narrow;
  const { drawing, left, top, width, height } = chainDrawing(frame, label, across);
  const named = { role: "group", "aria-label": zoneTitle(frame, label) };
  const picture = svg("svg", { viewBox: `${left} ${top} ${width} ${height}`, ...named }, drawing);
  return html("div", { class: "chain", "data-label": label }, picture);
}

/**
 * What each player has played lies before them, round the middle of the table. The viewer sits at the bottom.
 * @param {Frame} frame
 */
export function trickPanels(frame) {
  const { scene, view } = frame;
  const seats = Object.keys(scene.seats);
  const labels = Object.keys(scene.zones).filter((label) => isInTrick(scene.zones[label]));
  return [...new Set(labels.map((label) => scene.zones[label].name))].map((name) => {
    const own = labels.filter((label) => scene.zones[label].name === name);
    const isTaken = own.every((label) => !view.places.get(label)?.length);
    const places = own.map((label) => {
      const [seat, items, tap] = [scene.zones[label].owner ?? "", view.places.get(label) ?? [], placeTap(frame, label)];
      const turn = (2 * Math.PI * (seats.indexOf(seat) - Math.max(0, seats.indexOf(view.seat ?? "")))) / seats.length;
      // The last trick stays to be seen, faintly, until the next is led.
      const last = isTaken && frame.events.findLast(({ event, to }) => event === "send" && to === label);
      const row = html(
        "div",
        { class: "items" },
        items.map((item) => heapPicture(frame, [item])),
        last && last.card && itemPicture(scene, { card: last.card, id: 0 }, { class: "picture past" }),
      );
      frame.spots.set(label, row);
      const at = { "--east": -Math.sin(turn).toFixed(3), "--south": Math.cos(turn).toFixed(3), "data-label": label };
      const named = { role: "group", "aria-label": scene.seats[seat].label };
      return html("div", { ...at, ...named, ...(tap && tappable(tap, label)) }, row, seatPicture(scene, seat));
    });
    return html("div", { class: "round", "--seats": seats.length }, places);
  });
}
