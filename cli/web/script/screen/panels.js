// Draws what lies beside the board: the players, the zones and the variables.

import { heapsOf } from "patamat/screen/board.js";
import { capitalised, html, tappable } from "patamat/screen/dom.js";
import { faceOf, itemName, itemPicture, seatPicture } from "patamat/screen/faces.js";
import { lookUp } from "patamat/screen/narration.js";

const MOST_IN_A_ROW = 8; // of a player's zone; beyond this, like items are drawn once and counted

/**
 * @param {Frame} frame
 * @param {{seat: string, isBot: boolean, isActing: boolean}} player
 */
export function seatPanel(frame, { seat, isBot, isActing }) {
  const { scene, view, say } = frame;
  const index = Object.keys(scene.seats).indexOf(seat);
  const [score, rank] = [view.scores[index], view.ranks[index]];
  const zones = Object.keys(scene.zones).filter(
    (label) => scene.zones[label].owner === seat && !frame.hands.includes(label),
  );
  const heading = html(
    "h2",
    {},
    seatPicture(scene, seat),
    html(
      "span",
      { class: "name" },
      capitalised(scene.seats[seat].label),
      isBot && html("span", { role: "img", "aria-label": say("robot") }, " 🤖"),
    ),
    rank > 0 && html("span", { class: "rank" }, medal(rank)),
    score !== undefined &&
      html("span", { class: "score" }, html("small", {}, scene.score_label ?? say("score")), ` ${score}`),
  );
  frame.spots.set(seat, heading);
  return html(
    "section",
    { class: "seat", "--seat": scene.seats[seat].colour, "aria-current": isActing && "true" },
    heading,
    html(
      "div",
      { class: "belongings" },
      view.again.includes(seat) && html("span", { class: "chip" }, say("plays-again")),
      view.missing.includes(seat) && html("span", { class: "chip" }, `💤 ${say("misses")}`),
      valueChips(frame, "player", seat),
      zonePanel(frame, "supply", (item) => item.owner === seat),
      zones.map((label) => zonePanel(frame, label)),
    ),
  );
}

/** @param {number} rank */
export function medal(rank) {
  return ["🥇", "🥈", "🥉"][rank - 1] ?? `${rank}.`;
}

/**
 * The zones and variables that are nobody's.
 * @param {Frame} frame
 */
export function commonPanels(frame) {
  const { zones, seats } = frame.scene;
  const common = Object.keys(zones).filter((label) => !lookUp(seats, zones[label].owner));
  const chips = [...valueChips(frame, "game"), ...valueChips(frame, "other")];
  return [
    common.map((label) => zonePanel(frame, label, (item) => label !== "supply" || !item.owner)),
    chips.length > 0 && html("div", { class: "chips" }, chips),
  ];
}

/**
 * @param {Frame} frame
 * @param {string} per
 * @param {string} [only] the one owner to show
 */
function valueChips({ scene, view, narrator }, per, only) {
  const shown = Object.entries(scene.variables).filter(
    ([, variable]) => variable.per === per && variable.show === "value",
  );
  return shown.flatMap(([name, { label, glyph }]) =>
    [...(view.values.get(name) ?? [])]
      .filter(
        ([owner, value]) => (only ?? owner) === owner && value !== null && value !== false && String(value) !== "",
      )
      .map(([owner, value]) => {
        const heading = [glyph, label === name ? narrator.name(name) : label, !only && owner && narrator.name(owner)];
        const text =
          value === true
            ? "✓"
            : [value]
                .flat()
                .map((one) => (one === null ? "?" : narrator.name(one)))
                .join(", ");
        return html("span", { class: "chip" }, `${heading.filter(Boolean).join(" ")}: `, html("b", {}, text));
      }),
  );
}

/**
 * Nothing, if the zone lies on the board or has nothing to show.
 * @param {Frame} frame
 * @param {string} label
 * @param {(item: Item) => boolean} belongs
 */
export function zonePanel(frame, label, belongs = () => true) {
  const zone = lookUp(frame.scene.zones, label);
  if (!zone || zone.box || zone.show === "none") return null;
  const items = (frame.view.places.get(label) ?? []).filter(belongs);
  const tap = frame.taps.find(({ steps: [step] }) => step.kind === "place" && step.word === label);
  if (!items.length && !tap && (zone.show === "count" || zone.owner)) return null;
  const turned = zone.show === "chain" ? chained(items.map((item) => faceOf(frame.scene, item)?.halves ?? [0, 0])) : [];
  const open = items.filter((item) => item.card !== null);
  const rank = (/** @type {Item} */ item) => frame.cardOrder.indexOf(item.card ?? "");
  if (frame.hands.includes(label)) open.sort((one, other) => rank(one) - rank(other)); // so that sets lie together
  const isCrowded = zone.show === "row" && zone.owner && !frame.hands.includes(label) && items.length > MOST_IN_A_ROW;
  const heaps =
    zone.show === "pile"
      ? [items]
      : zone.show === "count" || isCrowded
        ? heapsOf(items)
        : zone.show === "chain"
          ? items.map((item) => [item])
          : [...open.map((item) => [item]), items.filter((item) => item.card === null)];
  const row = html(
    "div",
    { class: "items" },
    heaps.map((heap, index) => heap.length > 0 && heapPicture(frame, heap, turned[index])),
  );
  if (label !== "supply") frame.spots.set(label, row);
  const title = [zone.glyph, zone.label === label.split(" of ")[0] ? frame.narrator.name(zone.label) : zone.label]
    .filter(Boolean)
    .join(" ");
  return html("div", { class: `zone ${zone.show}`, ...(tap && tappable(tap, title)) }, html("h3", {}, title), row);
}

/**
 * @param {Frame} frame
 * @param {Item[]} heap
 * @param {number[]} [halves]
 */
function heapPicture(frame, heap, halves) {
  const [item] = heap;
  const [name, tap] = [
    itemName(frame, item),
    frame.taps.find(({ steps: [step] }) => step.kind === "card" && step.word === item.card),
  ];
  const drawn = itemPicture(frame.scene, item, { role: "img", "aria-label": name }, { halves });
  for (const each of heap) frame.spots.set(each.id, drawn);
  const count = (heap.length > 1 || item.card === null) && html("b", { class: "count" }, String(heap.length));
  return html("span", { class: "heap", title: name, ...(tap && tappable(tap, name)) }, drawn, count);
}

/**
 * A row of dominoes, each turned so that it matches the one before.
 * @param {number[][]} dominoes
 */
function chained(dominoes) {
  const tries = (dominoes[0] ?? []).map((end) => {
    let breaks = 0;
    const row = dominoes.map(([a, b]) => {
      const laid = b === end ? [b, a] : [a, b];
      breaks += Number(laid[0] !== end);
      end = laid[1];
      return laid;
    });
    return { row, breaks };
  });
  return tries.sort((one, other) => one.breaks - other.breaks)[0]?.row ?? [];
}
