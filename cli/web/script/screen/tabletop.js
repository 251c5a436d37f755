// What lies on the table, as it is drawn: a seat's view, which events then change one at a time.

import { lookUp } from "patamat/screen/narration.js";

/** An id lets a drawing be followed as it moves. It is made up here, so it tells nothing about a face-down card. */
let lastId = 0;

/**
 * @param {SeatView} view
 * @param {Look} look
 * @returns {View}
 */
export function laidOut(view, look) {
  const lying = Object.entries({ ...view.cells, ...view.zones });
  /** @type {View["places"]} */
  const places = new Map(lying.map(([label, items]) => [label, items.map((item) => ({ ...item, id: ++lastId }))]));
  /** @type {View["values"]} */
  const values = new Map();
  for (const [name, value] of Object.entries({ ...view.dice, ...view.variables })) {
    const isByOwner = value !== null && typeof value === "object" && !Array.isArray(value);
    const rows = isByOwner ? Object.entries(value) : [/** @type {[string, any]} */ (["", value])];
    const carriers = lookUp(look.carriers, name);
    if (!carriers) values.set(name, new Map(rows));
    for (const [label, own] of carriers ? rows : []) {
      const carrying = places.get(label)?.filter((it) => carriers?.includes(`${it.piece ?? it.card} ${it.owner ?? ""}`));
      carrying?.forEach((item, index) => (item.values = { ...item.values, [name]: own[index] }));
    }
  }
  const seats = Object.keys(look.scene.seats);
  return {
    seat: view.seat,
    places,
    values,
    ranks: seats.map((seat) => lookUp(view.places ?? view.finished, seat) ?? 0),
    scores: seats.map((seat) => lookUp(view.scores ?? {}, seat) ?? undefined),
    again: view.plays_again,
    missing: view.misses_a_turn,
  };
}

/**
 * The events, each with the id of the drawing that stands for its item: the first that looks like it, or else a back.
 * @param {View} view as it was before them
 * @param {GameEvent[]} events
 * @param {SeatView} after as it is after them, which alone tells at which end of a zone a card arrives
 * @returns {ShownEvent[]}
 */
export function withIds(view, events, after) {
  const copy = structuredClone(view);
  return events.map((event) => {
    if (!("piece" in event || "card" in event)) return event;
    const there = (copy.places.get(event.from ?? event.at ?? "") ?? []).filter((item) => item.owner === event.owner);
    const alike = there.find((item) => item.piece === event.piece && item.card === event.card);
    const back = there.find((item) => "card" in event && item.card === null);
    const top = lookUp({ ...after.cells, ...after.zones }, event.to)?.[0];
    const isOnTop = Boolean(event.card) && top?.card === event.card;
    const shown = { ...event, id: (alike ?? back)?.id ?? ++lastId, isOnTop };
    applyEvent(copy, shown);
    return shown;
  });
}

/**
 * Brings a view up to date with one event, so that what happened can be shown step by step.
 * @param {View} view
 * @param {ShownEvent} event
 */
export function applyEvent(view, event) {
  const { id = 0, owner, from, to, at, variable, value = null } = event;
  const without = (/** @type {string} */ label) => (view.places.get(label) ?? []).filter((item) => item.id !== id);
  /** @type {(isOpen: boolean) => Item} */
  const itemAs = (isOpen) =>
    "card" in event ? { card: isOpen ? event.card : null, owner, id } : { piece: event.piece, owner, id };
  if (event.event === "send") {
    const values = view.places.get(from ?? "")?.find((item) => item.id === id)?.values;
    if (from) view.places.set(from, without(from));
    const item = { ...itemAs(event.face_up ?? true), values };
    if (to) view.places.set(to, event.isOnTop ? [item, ...without(to)] : [...without(to), item]);
  } else if (at && event.event === "hide" && event.piece) {
    view.places.set(at, without(at));
  } else if (at && (event.event === "show" || event.event === "hide")) {
    const item = itemAs(event.event === "show");
    const items = (view.places.get(at) ?? []).map((each) => (each.id === id ? item : each));
    view.places.set(at, items.includes(item) ? items : [...items, item]);
  } else if (variable && (event.event === "set" || event.event === "shown")) {
    view.values.get(variable)?.set(event.of ?? "", value);
  } else if (variable && ["append", "discard", "clear"].includes(event.event)) {
    const list = event.event === "clear" ? [] : [view.values.get(variable)?.get(event.of ?? "") ?? []].flat();
    if (event.event === "append") list.push(value);
    else if (list.includes(value)) list.splice(list.indexOf(value), 1);
    view.values.get(variable)?.set(event.of ?? "", list);
  }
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
 * What a zone shows, in its order. A cascade begins with the zone that lies under it.
 * @param {Frame} frame
 * @param {string} label
 */
export function inOrder({ scene, view }, label) {
  const { order, hub, show } = scene.zones[label];
  const items = [show === "cascade" && hub, label].flatMap((each) => view.places.get(each || "") ?? []);
  const rank = (/** @type {Item} */ item) => order?.indexOf(item.card ?? "") ?? 0;
  return items.sort((one, other) => rank(one) - rank(other));
}
