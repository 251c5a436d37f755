// One game in progress: its position, and the moves that led there.

/** @import { Machine } from "./machine.js" */

export class Match {
  /**
   * @param {Machine} machine
   * @param {number} seed
   */
  constructor(machine, seed) {
    this.machine = machine;
    this.tables = machine.tables;
    this.seed = seed;
    machine.call("start", 0);
    this.position = machine.position();
    /** @type {Played[]} The first has no move: it is what happened before anybody moved. */
    this.past = [{ move: "", actor: 0, roller: 0, trace: machine.trace() }];
    this.chanceMoves = 0;
  }

  /** @param {keyof Layout} register */
  read(register) {
    return Number(this.position.words[this.tables.layout[register]]);
  }

  get over() {
    return this.read("over") !== 0;
  }

  /** The seat that is to move, counted from 1; 0 for chance, and when the game is over. */
  get actor() {
    return this.over ? 0 : this.read("actor");
  }

  /** The seat for which a die is about to be rolled in play, or 0. */
  get roller() {
    if (this.over || this.actor || this.read("in_setup")) return 0;
    return this.position.offers[0].text.startsWith("shuffle ") ? 0 : this.read("paused_for");
  }

  get moves() {
    return this.past.slice(1).map((played) => played.move);
  }

  /**
   * Gives false, and changes nothing, if the move is not legal.
   * @param {string} move
   */
  play(move) {
    const { machine, actor, roller } = this;
    const offer = this.position.offers.find((each) => each.text === move);
    if (!offer) return false;
    machine.restore(this.position);
    machine.call("play", offer.payload);
    this.position = machine.position();
    this.past.push({ move, actor, roller, trace: machine.trace() });
    if (!actor) this.chanceMoves += 1;
    return true;
  }

  /** It depends only on the seed and on how many chance moves came before, so undoing does not roll anew. */
  chanceMove() {
    const { offers } = this.position;
    const total = offers.reduce((sum, offer) => sum + offer.weight, 0);
    let drawn = this.machine.call("draw", this.seed, this.chanceMoves, total);
    return (offers.find((offer) => (drawn -= offer.weight) < 0) ?? offers[0]).text;
  }

  /** In seat order; null in a game with no score. */
  scores() {
    const { machine, tables } = this;
    if (!tables.hasScore) return null;
    machine.restore(this.position);
    const scores = tables.seats.map((_, index) => machine.call("score_of", index + 1));
    if (scores.every((score) => score === tables.noNumber)) return null;
    return scores.map((score) => (score === tables.noNumber ? 0 : score));
  }

  /**
   * The same game as it was after so many moves.
   * @param {number} count
   */
  rewound(count) {
    const match = new Match(this.machine, this.seed);
    for (const move of this.moves.slice(0, count)) match.play(move);
    return match;
  }
}
