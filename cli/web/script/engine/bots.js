// Lets a bot think inside the module, in slices so short that the page stays responsive.

import { spell, unlessItFails } from "patamat/engine/machine.js";
/** @import { Referee } from "patamat/engine/referee.js" */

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
 * The rounds of a seat's bot, such as `search:easy`; 0 if a seat cannot be played so.
 * @param {Tables} tables
 * @param {string} player
 */
export function roundsOf({ bots, levels, limits }, player) {
  const [, name = "", level = "normal"] = (/^(search):(.+)$/.exec(player) ?? /^(\w+)$/.exec(player)) || [];
  const rounds = Object.hasOwn(levels, level) ? levels[level] : /^[0-9]{1,9}$/.test(level) ? Number(level) : 0;
  return Object.hasOwn(bots, name) && rounds <= limits.rounds ? rounds : 0;
}

/**
 * The move that the same bot makes in the terminal, or null if it was called off.
 * @param {Referee} referee
 * @param {string} player such as `greedy` or `search:500`
 * @param {AbortSignal} signal
 */
export async function botMove({ machine, position, seed, steps }, player, signal) {
  const { tables } = machine;
  if (position.offers.length === 1) return position.offers[0].text;
  const { log } = tables;
  if (log) steps.slice(1, 1 + log.most).forEach(({ number }, index) => (machine.memory[log.at + index] = BigInt(number)));
  machine.restore(position);
  machine.call("play_at_random", 0);
  machine.call("begin_thinking", tables.bots[player.split(":")[0]], roundsOf(tables, player), seed, steps.length - 1);
  for (let rounds = 1; ;) {
    const began = performance.now();
    if (unlessItFails(() => machine.call("think", rounds))) break; // an error in an imagined game ends that playout alone
    const fitting = Math.floor((rounds * SLICE_MILLISECONDS) / (performance.now() - began + 0.1));
    rounds = Math.max(1, Math.min(4 * rounds, fitting));
    // If it is called off, the referee plays on the machine, and then it needs the trace.
    machine.memory[tables.layout.thinking] = 0n;
    await letThePageBreathe();
    if (signal.aborted) return null;
    machine.memory[tables.layout.thinking] = 1n;
  }
  return spell(tables, machine.slot(tables.layout.offer_numbers + machine.call("finish_thinking")));
}
