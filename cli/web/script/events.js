// Turns a trace into the events that one seat saw. It mirrors interpreter/play/history.py, and a test holds the two together.

import { spell } from "./machine.js";
import { described, plain, sees } from "./view.js";

/**
 * A rule shows only through what it does, so one that the seat sees nothing of is not named either.
 * @param {Tables} tables
 * @param {number[]} trace
 * @param {number} seat
 */
export function eventsOf(tables, trace, seat) {
  /** @type {GameEvent[]} */
  const events = [];
  for (let at = 0; at < trace.length; at += tables.eventWords) {
    const [site, cause] = [tables.sites[trace[at]], trace[at + 1]];
    const origin = cause & tables.discreet ? undefined : tables.sites[cause].origin;
    const values = trace.slice(at + 2, at + tables.eventWords);
    const details = detailsOf(tables, site, values, seat);
    if (!details) continue;
    const isNamed = origin && !["turn", "skipped", "move"].includes(site.kind);
    events.push({ event: site.kind, ...details, ...(isNamed ? { by: origin.join(" ") } : {}) });
  }
  return events;
}

/**
 * @param {Tables} tables
 * @param {Site} site
 * @param {number[]} values as interpreter/abi/debug_info.py lists them
 * @param {number} seat
 * @returns {Omit<GameEvent, "event"> | null}
 */
function detailsOf(tables, site, [a, b, c, d, e], seat) {
  const label = (/** @type {number} */ id) => tables.things[id].label;
  const isIn = (/** @type {number} */ viewers) => sees(tables, viewers, seat);
  switch (site.kind) {
    case "turn":
    case "skipped":
    case "again":
    case "miss":
      return { player: label(a) };
    case "move":
    case "roll": {
      const die = site.kind === "roll" && site.origin ? { die: site.origin[1] } : {};
      return { player: label(a), ...die, move: isIn(c) ? spell(tables, b) : null };
    }
    case "shuffle":
      return { at: label(a) };
    case "send": {
      if (tables.things[a].kind === "card") {
        const arrivesSeen = isIn(e) && liesOpen(tables, a, c, seat);
        return { ...described(tables, a, isIn(d | e)), from: label(b), to: label(c), arrivesSeen };
      }
      const ends = { from: isIn(d) ? label(b) : null, to: isIn(e) ? label(c) : null };
      return ends.from || ends.to ? { ...described(tables, a, true), ...ends } : null;
    }
    case "show":
    case "hide":
      return isIn(c) ? { ...described(tables, a, true), at: label(b) } : null;
    case "rank":
      return { players: tables.seats.filter((_, index) => (a >> (index + 1)) & 1), place: b };
    default: {
      const variable = site.variable && tables.variables.find((each) => each.name === site.variable);
      if (!variable || !isIn(c)) return null;
      const owner = a ? { of: isIn(d) ? label(a) : null } : {};
      const value = variable.sort !== "thing" || isIn(e) ? plain(tables, variable, b) : null;
      return { variable: variable.name, ...owner, ...(site.kind === "clear" ? {} : { value }) };
    }
  }
}

/**
 * Whether a card that the seat can tell is drawn face up while it settles there.
 * @param {Tables} tables
 * @param {number} card
 * @param {number} place
 * @param {number} seat
 */
function liesOpen({ things }, card, place, seat) {
  const { seenBy, owner } = things[things[place].kind === "cell" ? card : place];
  return seenBy === "everyone" || (seenBy === "owner" && owner === seat);
}
