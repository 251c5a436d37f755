// The game's WebAssembly module, and the positions that are read from its memory.

import { unpack } from "patamat/unpack.js";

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
      throw new RulesFailure(this.tables.faults[this.slot(this.tables.layout.error)] ?? error.message);
    }
  }

  /** @param {number} address */
  slot(address) {
    return Number(this.memory[address]);
  }

  /** @param {Position} position */
  restore(position) {
    this.memory.set(position.slots);
  }

  /** @returns {Position} */
  position() {
    const { layout } = this.tables;
    const count = this.slot(layout.over) ? 0 : this.slot(layout.offers);
    const offers = Array.from({ length: count }, (_, index) => {
      const number = this.slot(layout.offer_numbers + index);
      const weight = this.slot(layout.offer_weights + index);
      return { number, weight, payload: this.memory[layout.offer_payloads + index], text: spell(this.tables, number) };
    });
    offers.sort((one, other) => one.number - other.number);
    return { slots: this.memory.slice(0, this.slot(layout.stack_pointer)), offers };
  }

  /** What has happened since the last move. */
  trace() {
    const { trace, trace_length } = this.tables.layout;
    return this.memory.slice(trace, trace + this.slot(trace_length));
  }
}

/**
 * A move's number is a mixed radix, with one digit for each word.
 * @param {Tables} tables
 * @param {number} number
 */
export function spell(tables, number) {
  const shape = shapeOf(tables, number);
  const words = [];
  let rest = number - shape.first;
  for (const texts of [...shape.texts].reverse()) {
    words.unshift(textAt(texts, rest % texts.count));
    rest = Math.floor(rest / texts.count);
  }
  return words.join(" ");
}

/**
 * As interpreter/abi/texts.py and combinations.py.
 * @param {Texts} texts
 * @param {number} index
 */
function textAt({ listed, parts, lowest }, index) {
  if (index < listed.length) return listed[index];
  const counted = index - listed.length;
  if (!parts) return String(lowest + counted);
  const length = parts.ends.findIndex((end) => end > counted);
  const names = [];
  for (let left = length, rank = 0, later = parts.ends[length] - 1 - counted; left > 0; left--) {
    while (parts.ways[left][rank + 1] > later) rank++;
    later -= parts.ways[left][rank + 1];
    names.push(parts.names[rank]);
  }
  return names.join("+") || "none";
}

/**
 * @param {Tables} tables
 * @param {number} number of a move
 */
export function shapeOf({ shapes }, number) {
  return shapes.findLast((shape) => shape.first <= number) ?? shapes[0];
}

/**
 * @template T
 * @param {() => T} attempt
 */
export function unlessItFails(attempt) {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof RulesFailure) return undefined;
    throw error;
  }
}

/** @param {Setting} setting */
export async function loadMachine(setting) {
  const { instance } = await WebAssembly.instantiate(await unpack(setting.module).arrayBuffer());
  return new Machine(await unpack(setting.tables).json(), instance);
}
