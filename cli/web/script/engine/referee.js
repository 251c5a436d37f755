// The referee of a game with no server. A test holds it against interpreter/play/referee/, message by message.

import { RulesFailure } from "patamat/engine/machine.js";
import { eventsOf, viewOf } from "patamat/engine/records.js";
/** @import { Machine } from "patamat/engine/machine.js" */

export class Referee {
  /**
   * @param {Machine} machine
   * @param {number} seed
   * @param {Record<string, string>} players
   */
  constructor(machine, seed, players) {
    this.machine = machine;
    this.seed = seed;
    this.players = players;
    this.humans = machine.tables.seats.filter((seat) => players[seat] === "human");
    this.version = 0;
    this.undos = 0;
    /** @type {string[][]} The moves that each undo took back, until another move is made. */
    this.undone = [];
    /** @type {string | null} The rules' fault that the last move ran into. */
    this.fault = null;
    machine.call("start", 0);
    this.position = this.firstPosition = machine.position();
    /** @type {GameStep[]} */
    this.steps = [{ move: "", number: 0, trace: machine.trace(), chooser: null, roller: null }];
  }

  /** @param {Register} register */
  read(register) {
    return Number(this.position.slots[this.machine.tables.layout[register]]);
  }

  get over() {
    return this.read("over") !== 0;
  }

  get moves() {
    return this.steps.slice(1).map(({ move }) => move);
  }

  /** @returns {string | null} */
  get chooser() {
    return this.over ? null : (this.machine.tables.seats[this.read("actor") - 1] ?? null);
  }

  get roller() {
    if (this.over || this.chooser || this.read("in_setup") || this.position.offers[0].text.startsWith("shuffle "))
      return null;
    return this.machine.tables.seats[this.read("paused_for") - 1];
  }

  /** The person who must choose, or throw, before the game can go on. */
  get awaited() {
    const [seat, last] = [this.chooser ?? this.roller, this.steps[this.steps.length - 1]];
    if (this.fault || !seat || !this.humans.includes(seat)) return null;
    if (this.chooser || ![last.chooser, last.roller].includes(seat)) return seat;
    const quiet = ["move", "roll", ...this.machine.tables.legend.asides];
    const isThrowing = this.events(seat, -1).every((it) => quiet.includes(it.event) || "variable" in it);
    return isThrowing ? null : seat;
  }

  get movesByItself() {
    return !(this.over || this.fault || this.awaited);
  }

  /** It depends only on the seed and on how many chance moves came before, so undoing does not roll anew. */
  chanceMove() {
    const { offers } = this.position;
    const total = offers.reduce((sum, offer) => sum + offer.weight, 0);
    const before = this.steps.filter(({ chooser }) => !chooser).length - 1;
    let drawn = this.machine.call("draw", this.seed, before, total);
    return (offers.find((offer) => (drawn -= offer.weight) < 0) ?? offers[0]).text;
  }

  /**
   * Gives false, and changes nothing, if the move is not legal. A fault is kept in `fault`.
   * @param {unknown} move
   */
  play(move) {
    const { machine, chooser, roller } = this;
    const offer = this.position.offers.find(({ text }) => text === move);
    if (!offer) return false;
    [this.version, this.undone] = [this.version + 1, []];
    machine.restore(this.position);
    try {
      machine.call("play", offer.payload);
      this.position = machine.position();
      this.steps.push({ move: offer.text, number: offer.number, trace: machine.trace(), chooser, roller });
    } catch (error) {
      if (!(error instanceof RulesFailure)) throw error;
      this.fault = error.message;
    }
    return true;
  }

  /** How many moves came before a person's last choice; negative if there is none. */
  undoPoint() {
    if (this.fault && this.humans.includes(this.chooser ?? "")) return this.steps.length - 1;
    return this.steps.findLastIndex(({ chooser }) => this.humans.includes(chooser ?? "")) - 1;
  }

  /** @param {number} count of moves */
  turnsSince(count) {
    return this.events(null, count + 1).filter(({ event }) => event === "turn").length;
  }

  /** @param {number} count */
  rewind(count) {
    const { moves } = this;
    if (count < moves.length) this.undone.push(moves.slice(count));
    this.jump(moves.slice(0, count));
  }

  redo() {
    this.jump([...this.moves, ...(this.undone.pop() ?? [])]);
  }

  /** @param {string[]} moves */
  jump(moves) {
    const { version, undone } = this;
    [this.position, this.steps.length, this.fault] = [this.firstPosition, 1, null];
    for (const move of moves) this.play(move);
    [this.version, this.undos, this.undone] = [version + 1, this.undos + 1, undone];
  }

  /** @param {string | null} seat */
  view(seat) {
    this.machine.restore(this.position);
    return viewOf(this.machine, seat);
  }

  /**
   * @param {string | null} seat
   * @param {number} [start]
   * @param {number} [end]
   */
  events(seat, start, end) {
    return this.steps.slice(start, end).flatMap(({ trace }) => eventsOf(this.machine, trace, seat));
  }
}
