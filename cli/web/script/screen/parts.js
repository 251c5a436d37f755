// A word of several values is built by tapping its members in any order, and then confirmed.

/** @import { Route } from "patamat/screen/routes.js" */

/** @param {Step | undefined} step */
export const keyOf = (step) => step && `${step.kind} ${step.word}`;

/**
 * Sorts the moves by how they stand to the members that are picked. Those that lack one of these are left out.
 * @param {Route[]} routes
 * @param {number} depth
 * @param {Step[]} picked
 */
export function byPicked(routes, depth, picked) {
  const memberKeys = new Set(routes.flatMap(({ steps }) => steps[depth]?.members ?? []).map(keyOf));
  /** @type {Route[]} The moves that are not built here. */
  const others = [];
  /** @type {Route[]} Those that have just the picked ones. What is left of their steps confirms them. */
  const complete = [];
  /** @type {Map<unknown, {step: Step, moves: string[]}>} */
  const additions = new Map();
  /** @type {Set<number>} How many more each move needs. */
  const lacking = new Set();
  for (const route of routes) {
    const step = route.steps[depth];
    // A move with one card begins with the same tap as a move with that card and more.
    const members = step?.members ?? (memberKeys.has(keyOf(step)) && !step.lifts && !step.lands ? [step] : null);
    if (!members) {
      if (!picked.length) others.push(route);
      continue;
    }
    const rest = without(members, picked);
    if (rest.length !== members.length - picked.length) continue;
    lacking.add(rest.length);
    if (!rest.length) {
      /** @type {Step[]} The picked ones are in sight, so the word is named only for want of anything else. */
      const word = picked.length && route.steps[depth + 1] ? [] : [{ kind: "button", word: step.word, role: "text" }];
      const steps = [...route.steps.toSpliced(depth, 1), ...word];
      complete.push({ ...route, steps: steps.map((each) => ({ ...each, confirms: picked.length > 0 })) });
    }
    for (const [key, member] of new Map(rest.map((each) => [keyOf(each), each]))) {
      if (!additions.get(key)?.moves.push(route.move)) additions.set(key, { step: member, moves: [route.move] });
    }
  }
  return { others, complete, additions: [...additions.values()], lacking };
}

/**
 * Takes out one copy for each.
 * @param {Step[]} steps
 * @param {Step[]} taken
 */
export function without(steps, taken) {
  const rest = [...steps];
  for (const step of taken) {
    const at = rest.findIndex((each) => keyOf(each) === keyOf(step));
    if (at >= 0) rest.splice(at, 1);
  }
  return rest;
}
