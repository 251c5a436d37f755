// The offline referee's one device, which all the people share: the source of the screen's messages.

import { botMove, letThePageBreathe } from "patamat/engine/bots.js";
import { choicesOf } from "patamat/engine/choices.js";
/** @import { Referee } from "patamat/engine/referee.js" */

/** Each request that answers a prompt, and the kind of that prompt. */
const ANSWERS = new Map(Object.entries({ move: "choose", hint: "choose", roll: "roll", ready: "pass" }));
const MOST_UNTOLD_MOVES = 500; // chance alone may go on for ever

/** @type {(reason: string) => Message} */
const refused = (reason) => ({ type: "refused", reason });

/** @implements {Connection} */
export class Device {
  /**
   * @param {Referee} referee
   * @param {() => void} keep called after each change, before the screen is told
   */
  constructor(referee, keep) {
    this.referee = referee;
    this.keep = keep;
    /** @type {string | null} Who has said that they alone can see the screen. */
    this.holder = null;
    const made = referee.steps.length > 1 ? referee.steps.length : 0;
    /** For each viewer, the steps that had been made when they last acted. */
    this.seen = new Map([null, ...referee.humans].map((seat) => [seat, made]));
    /** The viewer and the count of undos at the last update, and the steps that it told. */
    this.shown = "";
    this.told = 0;
    /** @type {RefereeRequest[]} */
    this.requests = [];
    /** A request, or closing, calls off whatever the device is waiting for. */
    this.waiting = new AbortController();
    this.isClosed = false;
  }

  /** @param {RefereeRequest} request */
  send(request) {
    this.requests.push(request);
    this.waiting.abort();
  }

  close() {
    this.isClosed = true;
    this.waiting.abort();
  }

  async *messages() {
    /** @type {Message | null | undefined} Null stands for an update. */
    let message = null;
    for (; !this.isClosed; message = await this.next()) {
      if (message === null) this.keep();
      if (message !== undefined) yield message ?? this.update();
    }
  }

  /** Answers one request, or makes one move. Undefined means that there is nothing to tell. */
  async next() {
    const { referee } = this;
    await letThePageBreathe();
    if (this.isClosed) return undefined;
    const { signal } = (this.waiting = new AbortController());
    const request = this.requests.shift();
    if (request) return this.answer(request, signal);
    if (!referee.movesByItself) return void (await new Promise((resolve) => (signal.onabort = resolve)));
    const { chooser } = referee;
    const move = chooser ? await botMove(referee, referee.players[chooser], signal) : referee.chanceMove();
    if (move === null) return undefined;
    // The picks of a shuffle, and the rolls of the set-up, are told together.
    const isNobodys = () => referee.movesByItself && !referee.chooser && !referee.roller;
    const wasNobodys = isNobodys();
    referee.play(move);
    for (let count = 1; wasNobodys && isNobodys() && count < MOST_UNTOLD_MOVES; count++)
      referee.play(referee.chanceMove());
    return null;
  }

  viewer() {
    const { humans, over, awaited } = this.referee;
    if (humans.length === 1) return humans[0];
    if (over || (awaited && awaited !== this.holder)) this.holder = null;
    return this.holder;
  }

  /** @returns {RefereePrompt} */
  prompt() {
    const { fault, over, chooser, roller, awaited, humans, machine } = this.referee;
    if (fault) return { kind: "broken", seat: null, fault };
    if (over) return { kind: "over", seat: null };
    const seat = chooser ?? roller;
    if (!awaited) return { kind: "wait", seat };
    if (humans.length > 1 && machine.tables.hasPrivateSecrets && this.viewer() !== seat) return { kind: "pass", seat };
    return { kind: chooser ? "choose" : "roll", seat };
  }

  /** @returns {Update} */
  update() {
    const { referee } = this;
    const [viewer, prompt, steps] = [this.viewer(), this.prompt(), referee.steps.length];
    let recap = null;
    if (this.shown !== `${viewer ?? ""} ${referee.undos}`) {
      for (const [seat, seen] of this.seen) this.seen.set(seat, Math.min(seen, steps));
      [this.shown, this.told] = [`${viewer ?? ""} ${referee.undos}`, this.seen.get(viewer) ?? 0];
      recap = referee.events(viewer, Math.max(this.told - referee.machine.tables.limits.recapped, 0), this.told);
    }
    const events = referee.events(viewer, this.told);
    this.told = steps;
    if (prompt.kind === "choose") prompt.choices = choicesOf(referee);
    const { version, players } = referee;
    const view = referee.view(viewer);
    const [can_undo, can_redo] = [referee.undoPoint() >= 0, referee.undone.length > 0];
    return { type: "update", version, players, view, recap, events, prompt, can_undo, can_redo };
  }

  /**
   * @param {boolean} isSure
   * @returns {Message | null}
   */
  undo(isSure) {
    const { referee } = this;
    const point = referee.undoPoint();
    if (point < 0) return refused("not-now");
    const [turns, seats] = [referee.turnsSince(point), Object.keys(referee.players).length];
    if (!isSure && turns > seats + 1) return { type: "long-undo", version: referee.version, turns };
    referee.rewind(point);
    return null;
  }

  redo() {
    if (!this.referee.undone.length) return refused("not-now");
    this.referee.redo();
    return null;
  }

  /**
   * @param {RefereeRequest} request
   * @param {AbortSignal} signal
   * @returns {Promise<Message | null | undefined>}
   */
  async answer({ type, version, move, sure }, signal) {
    const { referee } = this;
    if (type === "log") return { type, events: referee.events(this.viewer()) };
    if (type !== "undo" && type !== "redo" && !ANSWERS.has(type)) return refused("malformed");
    if (version !== referee.version) return refused("stale");
    if (type === "undo") return this.undo(sure === true);
    if (type === "redo") return this.redo();
    const [prompt, steps, viewer] = [this.prompt(), referee.steps.length, this.viewer()];
    if (prompt.kind !== ANSWERS.get(type)) return refused("not-now");
    if (type === "hint") {
      const best = await botMove(referee, "search", signal);
      return best === null ? undefined : { type, version, move: best };
    }
    if (type === "ready") this.holder = prompt.seat;
    else if (referee.play(type === "move" ? move : referee.chanceMove())) this.seen.set(viewer, steps).set(null, steps);
    else return refused("illegal");
    return null;
  }
}
