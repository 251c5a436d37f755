// Lets a bot think inside the module, in slices so short that the page stays responsive.

import { RulesFailure, spell } from "./machine.js";
/** @import { Match } from "./match.js" */

const SLICE_MILLISECONDS = 12;

/** Unlike a timer, a message is not slowed down in a tab that is out of sight. */
export function letThePageBreathe() {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}

/**
 * The move that the same bot makes in the terminal, or null if it was called off.
 * @param {Match} match
 * @param {string} player such as `greedy` or `search:500`
 * @param {AbortSignal} signal
 */
export async function botMove(match, player, signal) {
  const { machine, tables, position } = match;
  if (position.offers.length === 1) return position.offers[0].text;
  const [name, level] = player.split(":");
  machine.restore(position);
  machine.call("play_at_random", 0);
  machine.call(
    "begin_thinking",
    tables.bots[name],
    Number(level ?? tables.usualLevel),
    match.seed,
    match.past.length - 1,
  );
  for (let rounds = 1; ;) {
    const began = performance.now();
    if (think(match, rounds)) break;
    const fitting = Math.floor((rounds * SLICE_MILLISECONDS) / (performance.now() - began + 0.1));
    rounds = Math.max(1, Math.min(4 * rounds, fitting));
    // Between slices the page may play on the machine, to undo a move, and then it needs the trace.
    machine.memory[tables.layout.thinking] = 0n;
    await letThePageBreathe();
    if (signal.aborted) return null;
    machine.memory[tables.layout.thinking] = 1n;
  }
  return spell(tables, machine.word(tables.layout.offer_numbers + machine.call("finish_thinking")));
}

/**
 * @param {Match} match
 * @param {number} rounds
 */
function think(match, rounds) {
  try {
    return match.machine.call("think", rounds) !== 0;
  } catch (error) {
    if (error instanceof RulesFailure) return false; // an error in an imagined game ends that playout alone
    throw error;
  }
}
