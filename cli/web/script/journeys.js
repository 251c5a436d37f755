// Finds where each legal move would take a piece, by trying it on a copy.

import { eventsOf } from "./events.js";
import { RulesFailure } from "./machine.js";
/** @import { Match } from "./match.js" */

const MOST_TRIED = 1000;
const IMAGINED_GAMES = 8;

/**
 * By move. Where there are secrets, the copies have them dealt anew, so what is marked gives nothing away;
 * and a journey counts only if it is the same in all of them.
 * @param {Match} match
 * @returns {Map<string, Journey>}
 */
export function journeysOf(match) {
  if (match.position.offers.length > MOST_TRIED) return new Map();
  const [first, ...others] = Array.from({ length: match.tables.hidesThings ? IMAGINED_GAMES : 1 }, (_, stream) =>
    unlessItFails(() => imaginedJourneys(match, stream)),
  );
  const isCertain = (/** @type {[string, Journey]} */ [move, { from, to }]) =>
    others.every((other) => other?.get(move)?.from === from && other.get(move)?.to === to);
  return new Map([...(first ?? [])].filter(isCertain));
}

/**
 * @param {Match} match
 * @param {number} stream
 */
function imaginedJourneys({ machine, tables, position, actor }, stream) {
  machine.restore(position);
  machine.call("seed_random", 0, stream);
  if (tables.hidesThings) machine.call("redeal", actor);
  machine.call("play_at_random", 0);
  const imagined = machine.position();
  /** @type {Map<string, Journey>} */
  const found = new Map();
  for (const { text, payload } of imagined.offers) {
    machine.restore(imagined);
    if (unlessItFails(() => machine.call("play", payload)) === undefined) continue;
    const journey = mainJourney(eventsOf(tables, machine.trace(), actor), text.split(" "), tables.seats[actor - 1]);
    if (journey) found.set(text, journey);
  }
  return found;
}

/**
 * Of all that a move sets going, the journey that the player thinks of as the move.
 * @param {GameEvent[]} events
 * @param {string[]} words
 * @param {string} player
 * @returns {Journey | undefined}
 */
function mainJourney(events, words, player) {
  const end = events.findIndex((event) => event.event === "turn");
  const sent = events.slice(0, end < 0 ? undefined : end).filter((event) => event.event === "send");
  if (!sent[0]?.piece) return undefined; // a move that begins with a card is made with that card
  const pieces = sent.filter((event) => event.piece && event.to && event.from !== event.to);
  const own = pieces.filter((event) => event.owner === player);
  const isSpelt = (/** @type {GameEvent} */ { from, to }) => words.some((word) => word === from || word === to);
  const main = own.find(isSpelt) ?? own[0] ?? pieces.find(isSpelt) ?? pieces[0];
  return (
    main && {
      item: { id: main.id ?? 0, piece: main.piece, owner: main.owner },
      from: main.from ?? "",
      to: main.to ?? "",
    }
  );
}

/**
 * @template T
 * @param {() => T} attempt
 */
function unlessItFails(attempt) {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof RulesFailure) return undefined;
    throw error;
  }
}
