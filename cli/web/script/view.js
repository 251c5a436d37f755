// What a seat sees of a position. It mirrors interpreter/play/views.py, and a test holds the two together.

/** @import { Match } from "./match.js" */

/** The seat of someone who watches, and sees only what all the players see. */
export const ONLOOKER = 0;

/**
 * @param {Tables} tables
 * @param {number} viewers a set of seats
 * @param {number} seat
 */
export function sees(tables, viewers, seat) {
  return seat === ONLOOKER ? viewers === tables.layout.everyone : ((viewers >> seat) & 1) === 1;
}

/**
 * @param {Tables} tables
 * @param {number} id
 * @param {boolean} visible
 * @returns {Item}
 */
export function described(tables, id, visible) {
  const { kind, name, owner } = tables.things[id];
  return { id, [kind]: visible ? name : null, ...(owner ? { owner: tables.things[owner].name } : {}) };
}

/**
 * @param {Tables} tables
 * @param {Variable} variable
 * @param {number} value
 * @returns {Plain}
 */
export function plain(tables, variable, value) {
  if (variable.sort === "truth") return value !== 0;
  if (variable.sort === "number") return value === tables.noNumber ? null : value;
  return value ? tables.things[value].label : null;
}

/**
 * @param {Match} match
 * @param {number} seat
 * @returns {View}
 */
export function viewOf(match, seat) {
  const { tables } = match;
  const { layout, things, seats } = tables;
  const word = (/** @type {number} */ address) => Number(match.position.words[address]);
  const having = (/** @type {number} */ array) => seats.filter((_, index) => word(array + index + 1));

  /** @type {(variable: Variable, owner: number) => Value} */
  const valueOf = (variable, owner) => {
    if (variable.seen !== null && !sees(tables, word(variable.seen + owner), seat)) return null;
    const member = (/** @type {number} */ value) => {
      const isCard = variable.sort === "thing" && things[value].kind === "card";
      return isCard && !sees(tables, word(layout.known + value), seat) ? null : plain(tables, variable, value);
    };
    const at = variable.at + owner * (variable.holds + 1);
    return variable.holds
      ? Array.from({ length: word(at) }, (_, index) => member(word(at + 1 + index)))
      : member(word(at));
  };

  /** @type {View["places"]} */
  const places = new Map();
  const ofItems = tables.variables.filter((variable) => variable.ofItems);
  for (let place = layout.first_place; place < layout.places_end; place++) {
    /** @type {Item[]} */
    const shown = [];
    for (const lists of new Set([0, layout.card_lists])) {
      for (let id = word(layout.first + lists + place); id; id = word(layout.next + id)) {
        const visible = !layout.has_hidden_items || sees(tables, word(layout.seen + id), seat);
        if (!visible && things[id].kind !== "card") continue;
        const own = visible ? ofItems.filter((variable) => variable.owners.includes(id)) : [];
        const values = Object.fromEntries(own.map((variable) => [variable.name, valueOf(variable, id)]));
        shown.push({ ...described(tables, id, visible), ...(own.length ? { values } : {}) });
      }
    }
    const { label, seenBy, owner } = things[place];
    if (seenBy === "owner" && owner !== seat) shown.sort(byFace); // the order of another's hand is not seen
    places.set(label, [...(places.get(label) ?? []), ...shown]);
  }

  /** @type {View["values"]} */
  const values = new Map();
  for (const variable of tables.variables.filter((each) => !each.ofItems)) {
    values.set(
      variable.name,
      new Map(variable.owners.map((id) => [id ? things[id].label : "", valueOf(variable, id)])),
    );
  }
  const ranks = seats.map((_, index) => word(layout.rank + index + 1));
  return { places, values, ranks, scores: match.scores(), again: having(layout.again), missing: having(layout.miss) };
}

/** @type {(one: Item, other: Item) => number} */
function byFace(one, other) {
  const [first, second] = [one, other].map((item) => item.card ?? item.piece ?? "\uffff");
  return first < second ? -1 : Number(first > second);
}

/**
 * Brings a view up to date with one event, so that what happened can be shown step by step.
 * @param {Tables} tables
 * @param {View} view
 * @param {GameEvent} event
 */
export function applyEvent(tables, view, event) {
  const { id = 0, from, to, at, variable, value = null } = event;
  const without = (/** @type {string} */ label) => (view.places.get(label) ?? []).filter((item) => item.id !== id);
  if (event.event === "send") {
    if (from) view.places.set(from, without(from));
    if (to) view.places.set(to, [...without(to), described(tables, id, event.arrivesSeen ?? true)]);
  } else if (at && (event.event === "show" || event.event === "hide")) {
    const item = described(tables, id, event.event === "show");
    const items = (view.places.get(at) ?? []).map((each) => (each.id === id ? item : each));
    view.places.set(
      at,
      item.piece === null ? without(at) : items.some((each) => each.id === id) ? items : [...items, item],
    );
  } else if (variable && (event.event === "set" || event.event === "shown")) {
    view.values.get(variable)?.set(event.of ?? "", value);
  }
}
