// Shows a referee's messages, and sends it what is tapped. It does not know where the referee is.

import { Choice } from "patamat/screen/choice.js";
import { noticesOf } from "patamat/screen/chronicle.js";
import { agreed } from "patamat/screen/confirmation.js";
import { focusNextTap } from "patamat/screen/keyboard.js";
import { Motion } from "patamat/screen/motion.js";
import { routesOf } from "patamat/screen/routes.js";
import { takeEarlyTap } from "patamat/screen/tap_guard.js";
import { TableScreen } from "patamat/screen/table_screen.js";
import { applyEvent, laidOut, withIds } from "patamat/screen/tabletop.js";
/** @import { Prompt } from "patamat/screen/tray.js" */

const REMEMBERED_EVENTS = 600; // of those before the viewer last acted
const MILLISECONDS_TO_READ = 2500; // where only bots play
const LEAST_MILLISECONDS_BETWEEN_PICTURES = 50; // while nobody is asked, and nothing is acted out

/**
 * @typedef {object} Host what the table needs of the page around it
 * @property {Look} look
 * @property {Say} say
 * @property {Say} sayEvent
 * @property {() => number} pace
 * @property {() => void} changed called whenever the prompt changes
 * @property {() => void} playAgain
 * @property {() => boolean} [hasSeat] where people may be at other screens
 */

export class Table {
  /**
   * @param {Connection} connection
   * @param {Host} host
   */
  constructor(connection, host) {
    this.connection = connection;
    this.host = host;
    this.screen = new TableScreen(host.look, host.say, host.sayEvent);
    /** @type {Update | null} The last that has arrived. */
    this.update = null;
    /** @type {GameEvent[]} The latest that the viewer has seen. */
    this.events = [];
    /** @type {Prompt} */
    this.prompt = { kind: "wait", seat: null };
    this.acting = new AbortController();
    this.askedAt = -Infinity;
  }

  /**
   * Whether somebody at this screen plays, and so will say that they have read a line that stays.
   * @param {Update} update
   */
  isAttended({ players }) {
    return this.host.hasSeat?.() ?? Object.values(players).includes("human");
  }

  stop() {
    this.acting.abort();
    this.connection.close();
  }

  async run() {
    for await (const message of this.connection.messages()) {
      if (message.type === "update") await this.show(message);
      else if (message.type === "refused" && this.update) this.ask(this.promptFor(this.update), this.update);
      else if (message.type === "long-undo") void this.confirmUndo(message);
      else if (message.type === "hint" && message.version === this.update?.version && this.prompt.kind === "choose")
        this.prompt.choice.suggest(message.move);
    }
  }

  /** @param {{version: number, turns: number}} warning */
  async confirmUndo({ version, turns }) {
    const { say } = this.host;
    if (await agreed(say, say("undo"), say("long-undo", { turns }), say("undo-anyway")))
      this.connection.send({ type: "undo", version, sure: true });
  }

  /**
   * @param {string} type
   * @param {string} [move]
   */
  send(type, move) {
    if (type === "undo") this.acting.abort();
    this.connection.send({ type, version: this.update?.version, move });
  }

  /** @param {Update} update */
  async show(update) {
    const before = this.update;
    this.acting = new AbortController();
    const motion = new Motion(this.screen, this.host.pace(), this.acting.signal);
    const { chronicle } = this.screen;
    const known = update.recap ?? this.events;
    const old = update.recap || !this.isAttended(update) ? known.length : chronicle.old;
    const earlier = known.slice(Math.max(0, old - REMEMBERED_EVENTS));
    this.update = update;
    this.events = [...earlier, ...update.events];
    chronicle.old = Math.min(old, REMEMBERED_EVENTS);
    if (before && update.version !== before.version) await this.actOut(motion, before, earlier, update);
    const { kind, seat } = update.prompt;
    const isPassing = kind === "wait" && !motion.pace && update.view.actor === "chance";
    if (isPassing && performance.now() - this.askedAt < LEAST_MILLISECONDS_BETWEEN_PICTURES) return this.wait(seat);
    this.askedAt = performance.now();
    this.ask(this.promptFor(update), update);
    takeEarlyTap(kind === "choose" && seat === before?.prompt.seat && !update.recap);
  }

  /**
   * @param {Motion} motion
   * @param {Update} before
   * @param {GameEvent[]} earlier
   * @param {Update} update
   */
  async actOut(motion, { view, prompt, players }, earlier, update) {
    const { events, recap } = update;
    const isActedOut = motion.pace && !recap;
    if (isActedOut) this.wait(prompt.seat);
    if (isActedOut && prompt.seat && players[prompt.seat] !== "human")
      await motion.beforeABotMoves(performance.now() - this.askedAt);
    /** The table as it was after so many of the events. */
    const after = (/** @type {number} */ count) => {
      const shown = laidOut(recap ? update.view : view, this.host.look);
      for (const event of recap ? [] : withIds(shown, events.slice(0, count), update.view)) applyEvent(shown, event);
      return shown;
    };
    let done = 0;
    for (const lines of [...noticesOf(this.screen.narrator.tell(events)), []]) {
      const end = (lines.at(-1)?.at ?? events.length - 1) + 1;
      if (isActedOut) {
        const [shown, seen, waiting] = [after(done), [...earlier, ...events.slice(0, done)], this.wait(prompt.seat)];
        const draw = (/** @type {GameEvent[]} */ told) => this.screen.draw(shown, players, told, waiting);
        draw(seen);
        const acted = events.slice(done, end).filter(({ event }) => prompt.seat || event !== "roll");
        await motion.show(shown, update.view, seen, acted, draw);
      }
      if (lines.length && !motion.signal.aborted) {
        const seen = [...earlier, ...events.slice(0, (done = end))];
        const read = new Promise((resolve) => {
          motion.signal.addEventListener("abort", resolve);
          this.prompt = { kind: "read", lines, act: () => resolve(null) };
          this.screen.draw(after(end), players, seen, this.prompt);
        });
        focusNextTap();
        this.host.changed();
        await (this.isAttended(update) ? read : motion.pause(MILLISECONDS_TO_READ));
        this.wait(prompt.seat);
      }
    }
  }

  /** @param {string | null} seat */
  wait(seat) {
    this.prompt = { kind: "wait", seat };
    this.screen.element.dataset.prompt = "wait";
    this.host.changed();
    return this.prompt;
  }

  /**
   * @param {Update} update
   * @returns {Prompt}
   */
  promptFor(update) {
    const { kind, seat, choices = [], fault = "" } = update.prompt;
    /** @type {(type: string, move?: string) => void} A prompt is answered once, however often it is tapped. */
    const answer = (type, move) => {
      if (this.update !== update || this.prompt.kind === "wait") return;
      if (type !== "ready") this.screen.chronicle.old = this.events.length;
      this.wait(seat);
      this.send(type, move);
    };
    if (kind === "broken") return { kind, message: fault };
    if (kind === "over") return { kind, act: this.host.playAgain };
    if (kind === "wait" || !seat) return { kind: "wait", seat };
    if (kind !== "choose") return { kind, seat, act: () => answer(kind === "pass" ? "ready" : "roll") };
    const routes = routesOf(choices, this.host.look, laidOut(update.view, this.host.look));
    const redraw = () => this.ask(this.prompt, update);
    return { kind, seat, choice: new Choice(routes, (move) => answer("move", move), redraw) };
  }

  /**
   * @param {Prompt} prompt
   * @param {Update} update
   */
  ask(prompt, { view, players }) {
    this.prompt = prompt;
    this.screen.draw(laidOut(view, this.host.look), players, this.events, prompt);
    focusNextTap();
    this.host.changed();
  }
}
