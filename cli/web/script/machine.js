// The game's WebAssembly module, and the positions that are read from its memory.

/** The rules reached a `fail`. The message is written for their author. */
export class RulesFailure extends Error {}

export class Machine {
  /**
   * @param {Tables} tables
   * @param {WebAssembly.Instance} instance
   */
  constructor(tables, instance) {
    this.tables = tables;
    this.exports = instance.exports;
    this.memory = new BigInt64Array(/** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer);
  }

  /**
   * @param {string} name
   * @param {...(number | bigint)} values
   */
  call(name, ...values) {
    const entry = /** @type {(...values: bigint[]) => bigint} */ (this.exports[name]);
    try {
      return Number(entry(...values.map(BigInt)));
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      throw new RulesFailure(this.tables.sites[this.word(this.tables.layout.error)]?.error ?? error.message);
    }
  }

  /** @param {number} address */
  word(address) {
    return Number(this.memory[address]);
  }

  /** @param {Position} position */
  restore(position) {
    this.memory.set(position.words);
  }

  /** @returns {Position} */
  position() {
    const { layout } = this.tables;
    const count = this.word(layout.over) ? 0 : this.word(layout.offers);
    const offers = Array.from({ length: count }, (_, index) => {
      const number = this.word(layout.offer_numbers + index);
      const weight = this.word(layout.offer_weights + index);
      return { number, weight, payload: this.memory[layout.offer_payloads + index], text: spell(this.tables, number) };
    });
    offers.sort((one, other) => one.number - other.number);
    return { words: this.memory.slice(0, this.word(layout.stack_pointer)), offers };
  }

  /** What has happened since the last move. */
  trace() {
    const { trace, trace_length } = this.tables.layout;
    return Array.from(this.memory.subarray(trace, trace + this.word(trace_length)), Number);
  }
}

/**
 * A move's number is a mixed radix, with one digit for each word.
 * @param {Tables} tables
 * @param {number} number
 */
export function spell(tables, number) {
  const shape = tables.shapes.findLast((each) => each.first <= number) ?? tables.shapes[0];
  const words = [];
  let rest = number - shape.first;
  for (const texts of [...shape.texts].reverse()) {
    words.unshift(texts[rest % texts.length]);
    rest = Math.floor(rest / texts.length);
  }
  return words.join(" ");
}

/** @param {string} packed zlib's format, in base 64 */
function inflate(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** @param {Setting} setting */
export async function loadMachine(setting) {
  const { instance } = await WebAssembly.instantiate(await inflate(setting.module).arrayBuffer());
  return new Machine(await inflate(setting.tables).json(), instance);
}
