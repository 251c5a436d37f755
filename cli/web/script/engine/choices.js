// Works out what each legal move would do, as interpreter/play/referee/choices.py does.

import { shapeOf, unlessItFails } from "patamat/engine/machine.js";
import { eventsOf } from "patamat/engine/records.js";
/** @import { Referee } from "patamat/engine/referee.js" */

/**
 * @param {Referee} referee
 * @returns {OfferedMove[]}
 */
export function choicesOf(referee) {
  const { position, chooser, machine } = referee;
  const { hasSecrets, limits } = machine.tables;
  const tried = position.offers.length <= limits.tried ? position.offers.map(({ text }) => text) : [];
  const first = foreseen(referee, tried, 0);
  /** @type {(from: Map<string, GameEvent[]>, move: string) => string} */
  const landingIn = (from, move) => JSON.stringify(landing(from.get(move) ?? [], move, chooser));
  let certain = tried.filter((move) => landingIn(first, move) !== "null");
  for (let stream = 1; hasSecrets && certain.length && stream < limits.imagined; stream++) {
    const again = foreseen(referee, certain, stream);
    certain = certain.filter((move) => landingIn(again, move) === landingIn(first, move));
  }
  return position.offers.map(({ number, text: move }) => {
    const [events, { taps, texts }] = [first.get(move) ?? [], shapeOf(machine.tables, number)];
    const causes = hasSecrets ? [] : events.flatMap(({ by, variable = null }) => (by ? [{ by, variable }] : []));
    return {
      move,
      taps: move.split(" ").map((word, at) => tapOf(word, taps[at], texts[at])),
      lands: certain.includes(move) ? landing(events, move, chooser) : null,
      causes: [...new Map(causes.map((cause) => [JSON.stringify(cause), cause])).values()],
    };
  });
}

/**
 * @param {string} word
 * @param {TapKind} kind
 * @param {Texts} texts
 */
function tapOf(word, kind, { parts, listed }) {
  if (!parts || listed.includes(word)) return { word, kind };
  return { word, kind, members: word === "none" ? [] : word.split("+") };
}

/**
 * @param {Referee} referee
 * @param {string[]} moves
 * @param {number} stream
 */
function foreseen({ machine, position, chooser }, moves, stream) {
  const imagine = () => {
    machine.restore(position);
    machine.call("play_at_random", 0);
    if (!machine.call("imagine_for_actor", stream)) return undefined;
    machine.call("play_at_random", 0);
    return machine.position();
  };
  const [copy, wanted] = [machine.tables.hasSecrets ? unlessItFails(imagine) : position, new Set(moves)];
  /** @type {Map<string, GameEvent[]>} */
  const found = new Map();
  /** @type {Map<string, number>} For each verb, the moves that were tried in vain; none count once one has landed. */
  const inVain = new Map();
  for (const { text, payload } of copy?.offers.filter(({ text }) => wanted.has(text)) ?? []) {
    const [verb] = text.split(" ");
    if (machine.tables.hasSecrets && inVain.get(verb) === machine.tables.limits.inVain) continue;
    inVain.set(verb, (inVain.get(verb) ?? 0) + 1);
    machine.restore(copy ?? position);
    if (unlessItFails(() => machine.call("play", payload)) === undefined) continue;
    const events = eventsOf(machine, machine.trace(), chooser);
    const end = events.findIndex(({ event }) => event === "turn");
    found.set(text, end < 0 ? events : events.slice(0, end));
    if (landing(found.get(text) ?? [], text, chooser)) inVain.set(verb, -Infinity);
  }
  return found;
}

/**
 * @param {GameEvent[]} events
 * @param {string} move
 * @param {string | null} seat
 * @returns {Landing | null}
 */
function landing(events, move, seat) {
  const sent = events.filter(({ event }) => event === "send");
  const pieces = sent[0]?.piece ? sent.filter(({ piece, from, to }) => piece && to && from !== to) : [];
  const own = pieces.filter(({ owner }) => owner === seat);
  const isSpelt = (/** @type {GameEvent} */ { from, to }) => move.split(" ").some((it) => it === from || it === to);
  const { piece, owner = null, from = null, to } = own.find(isSpelt) ?? own[0] ?? pieces.find(isSpelt) ?? pieces[0] ?? {};
  return piece && to ? { piece, owner, from, to } : null;
}
