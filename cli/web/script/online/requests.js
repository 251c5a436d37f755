// Asks the server over HTTP, and keeps the tokens that it gives.

import { recall, remember } from "patamat/storage.js";

const MOST_REMEMBERED = 50;

/** Its message is a key of the catalogue's `refusals`. */
export class Refusal extends Error {
  /** @param {{reason: string, faults?: Fault[]}} answer */
  constructor({ reason, faults = [] }) {
    super(reason);
    this.faults = faults;
  }
}

/**
 * @param {string} route
 * @param {unknown} [body]
 */
export async function ask(route, body) {
  let response, answer;
  try {
    response = await fetch(route, body ? { method: "POST", body: JSON.stringify(body) } : {});
    answer = await response.json();
  } catch {
    throw new Refusal({ reason: "unreachable" });
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** @typedef {{table: string, device: string, titles?: Translated, time?: number}} Visit */

/** @returns {Visit[]} the latest first */
export function visits() {
  return JSON.parse(recall("tables") ?? "[]");
}

/** @param {Visit} visit */
export function noteVisit(visit) {
  const others = visits().filter(({ table }) => table !== visit.table);
  return remember("tables", JSON.stringify([{ ...visit, time: Date.now() }, ...others].slice(0, MOST_REMEMBERED)));
}
