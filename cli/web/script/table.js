// Runs a game: asks people, lets bots and chance move, and decides whose eyes the screen is for.

import { botMove, letThePageBreathe } from "./bots.js";
import { Choice } from "./choice.js";
import { eventsOf } from "./events.js";
import { focusNextTap } from "./keyboard.js";
import { RulesFailure } from "./machine.js";
import { Motion } from "./motion.js";
import { TableScreen } from "./screen.js";
import { routesOf } from "./steps.js";
import { ONLOOKER, viewOf } from "./view.js";
/** @import { Prompt } from "./tray.js" */

const REMEMBERED_MOVES = 40; // of which the log tells

/**
 * @typedef {object} Host what the table needs of the page around it
 * @property {string} language
 * @property {Say} say
 * @property {() => number} pace
 * @property {() => void} changed called after every move, and whenever the prompt changes
 * @property {() => void} playAgain
 */

export class Table {
  /**
   * @param {Sitting} sitting
   * @param {Host} host
   */
  constructor(sitting, host) {
    this.sitting = sitting;
    this.host = host;
    this.screen = new TableScreen(sitting, host.language, host.say);
    this.humans = sitting.players.flatMap((player, index) => (player === "human" ? [index + 1] : []));
    /** Several people share the screen, and each has something to hide. */
    this.isPassed = this.humans.length > 1 && sitting.match.tables.hasOwnSecrets;
    this.viewer = this.humans.length === 1 ? this.humans[0] : ONLOOKER;
    this.running = new AbortController();
    this.hinting = new AbortController();
    /** @type {Prompt} */
    this.prompt = { kind: "wait", seat: undefined };
  }

  get match() {
    return this.sitting.match;
  }

  stop() {
    this.running.abort();
    this.hinting.abort();
  }

  async run() {
    this.stop();
    this.running = new AbortController();
    const { signal } = this.running;
    try {
      while (!this.match.over && !signal.aborted) {
        const motion = new Motion(this.screen, this.host.pace(), signal);
        const move = await this.nextMove(motion, signal);
        this.hinting.abort();
        if (move === null || signal.aborted) return;
        await this.play(move, motion);
      }
      if (signal.aborted) return;
      if (this.isPassed) this.viewer = ONLOOKER;
      this.ask({ kind: "over", act: this.host.playAgain });
    } catch (error) {
      if (!(error instanceof RulesFailure)) throw error;
      this.ask({ kind: "broken", message: error.message });
    }
  }

  /**
   * @param {Motion} motion
   * @param {AbortSignal} signal
   * @returns {Promise<string | null>}
   */
  async nextMove(motion, signal) {
    const { match } = this;
    const number = match.actor || match.roller;
    const [seat, player] = [match.tables.seats[number - 1], this.sitting.players[number - 1]];
    if (!number || this.wasRollAskedFor()) return match.chanceMove();
    if (player !== "human") {
      const hasToThink = match.actor && match.position.offers.length > 1;
      if (motion.pace || hasToThink || match.past.length % 20 === 0) this.ask({ kind: "wait", seat });
      await letThePageBreathe();
      if (signal.aborted) return null;
      const [move] = await Promise.all([
        match.actor ? botMove(match, player, signal) : match.chanceMove(),
        motion.beforeABotMoves(),
      ]);
      return move;
    }
    if (this.isPassed && this.viewer !== number) {
      this.viewer = ONLOOKER;
      await new Promise((resolve) => this.ask({ kind: "pass", seat, act: () => resolve(null) }));
      this.viewer = number;
    }
    return new Promise((resolve) => {
      if (!match.actor) return this.ask({ kind: "roll", seat, act: () => resolve(match.chanceMove()) });
      const routes = routesOf(match, this.screen.look.scene, viewOf(match, this.viewer));
      const choice = new Choice(routes, resolve, () => this.ask(this.prompt));
      return this.ask({ kind: "choose", seat, choice });
    });
  }

  /** A move such as `roll` does nothing but lead to the die, which then needs no second tap. */
  wasRollAskedFor() {
    const { past, roller, tables } = this.match;
    const { actor, trace } = past[past.length - 1];
    return roller > 0 && actor === roller && eventsOf(tables, trace, roller).length === 1;
  }

  /**
   * @param {string} move
   * @param {Motion} motion
   */
  async play(move, motion) {
    const { match, viewer } = this;
    const isShuffling = () => !match.over && !match.actor && !match.roller;
    const wasShuffling = isShuffling();
    const seat = match.tables.seats[(match.actor || match.roller) - 1];
    const [view, earlier] = [viewOf(match, viewer), wasShuffling ? [] : this.recentEvents()];
    match.play(move);
    if (match.past.length % 500 === 0) await letThePageBreathe(); // chance alone may go on for ever
    const events = eventsOf(match.tables, match.past[match.past.length - 1].trace, viewer);
    if (wasShuffling && isShuffling() && (match.read("in_setup") || !events.length)) return;
    this.prompt = { kind: "wait", seat };
    this.screen.element.dataset.prompt = "wait";
    this.host.changed();
    const acted = wasShuffling ? events.filter((event) => event.event !== "roll") : events;
    if (motion.pace) this.screen.draw(view, viewer, earlier, this.prompt);
    await motion.show(view, earlier, acted, (seen) => this.screen.draw(view, viewer, seen, this.prompt));
  }

  recentEvents() {
    const { past, tables } = this.match;
    return past.slice(-REMEMBERED_MOVES).flatMap(({ trace }) => eventsOf(tables, trace, this.viewer));
  }

  /** @param {Prompt} prompt */
  ask(prompt) {
    this.prompt = prompt;
    this.screen.draw(viewOf(this.match, this.viewer), this.viewer, this.recentEvents(), prompt);
    focusNextTap();
    this.host.changed();
  }

  /** How many moves were made before a person's last choice; or, in a game of dice alone, before their last roll. */
  undoPoint() {
    const { past } = this.match;
    const choice = past.findLastIndex(({ actor }) => this.humans.includes(actor));
    return (choice > 0 ? choice : past.findLastIndex(({ roller }) => this.humans.includes(roller))) - 1;
  }

  undo() {
    if (this.undoPoint() < 0) return;
    this.stop();
    this.sitting.match = this.match.rewound(this.undoPoint());
    this.run();
  }

  async hint() {
    const { prompt } = this;
    if (prompt.kind !== "choose") return;
    this.hinting.abort();
    this.hinting = new AbortController();
    const move = await botMove(this.match, "search", this.hinting.signal);
    if (move !== null && this.prompt === prompt) prompt.choice.suggest(move);
  }
}
