// Narrows the legal moves tap by tap, until one is left.

import { byPicked, keyOf, without } from "patamat/screen/parts.js";
import { MOST_SPELT_OUT } from "patamat/screen/routes.js";
/** @import { Route } from "patamat/screen/routes.js" */

export class Choice {
  /**
   * @param {Route[]} routes
   * @param {(move: string) => void} chosen
   * @param {() => void} changed
   */
  constructor(routes, chosen, changed) {
    this.chosen = chosen;
    this.changed = changed;
    /** The moves that were left after each tap, how many of their steps lay behind, and the members picked. */
    this.stages = [withoutCommonSteps(routes, 0)];
    /** @type {string | null} */
    this.hint = null;
  }

  get stage() {
    return this.stages[this.stages.length - 1];
  }

  /** The steps that all the moves left begin with. */
  get taken() {
    return this.stage.routes[0].steps.slice(0, this.stage.depth);
  }

  /** How many more members each move needs, if some are being built here. */
  get lacking() {
    return byPicked(this.stage.routes, this.stage.depth, this.stage.picked).lacking;
  }

  get canGoBack() {
    return this.stages.length > 1;
  }

  back() {
    if (!this.canGoBack) return;
    this.stages.pop();
    this.changed();
  }

  /** @param {string} move */
  suggest(move) {
    this.hint = move;
    this.stages.length = 1;
    this.changed();
  }

  /** @returns {Tap[]} */
  taps() {
    const { routes, depth, picked } = this.stage;
    const { others, complete, additions } = byPicked(routes, depth, picked);
    const pick = (/** @type {Step[]} */ members) => () => {
      this.stages.length -= picked.length; // each member has a stage of its own
      this.stages.push(...members.map((_, at) => ({ routes, depth, picked: members.slice(0, at + 1) })));
      this.changed();
    };
    /** @type {Tap[]} */
    const taps = [
      ...additions.map(({ step, moves }) => ({
        steps: [{ ...step, adds: true }],
        moves,
        isHinted: moves.includes(this.hint ?? ""),
        act: pick([...picked, step]),
      })),
      ...picked.map((step) => ({
        steps: [{ ...step, adds: true }],
        moves: [],
        isHeld: true,
        act: pick(without(picked, [step])),
      })),
      ...this.onward([...others, ...complete], depth),
    ];
    const isFree = (/** @type {Step} */ step) => !taps.some((tap) => keyOf(tap.steps[0]) === keyOf(step));
    const lifted = new Set(routes.map((route) => route.from));
    const [from] = lifted;
    /** @type {Step[]} */
    const held = this.taken.filter((step) => step.kind !== "button" && step.word !== from);
    if (from && lifted.size === 1) held.push({ kind: "place", word: from });
    // A second tap on a piece makes its only move, or else puts it down.
    const again = () => (routes.length === 1 ? this.chosen(routes[0].move) : this.back());
    const moves = routes.map((route) => route.move);
    taps.push(
      ...held
        .filter(isFree)
        .map((step) => ({ steps: [{ kind: step.kind, word: step.word }], moves, isHeld: true, act: again })),
    );
    // A player may change their mind by tapping what they could have tapped first.
    const [first] = this.stages;
    const firsts = this.canGoBack ? this.onward(byPicked(first.routes, first.depth, []).others, first.depth, 1) : [];
    const asides = firsts.filter(({ steps: [step] }) => step.kind !== "button" && !step.lands && isFree(step));
    return [...taps, ...asides.map((tap) => ({ ...tap, isAside: true }))];
  }

  /**
   * @param {Route[]} routes
   * @param {number} depth
   * @param {number} keptStages
   * @returns {Tap[]}
   */
  onward(routes, depth, keptStages = this.stages.length) {
    const needsOnlyButtons = (/** @type {Route} */ route) =>
      route.steps.slice(depth).every((step) => step.kind === "button" && !step.members);
    const spellOut = routes.filter(needsOnlyButtons).length <= MOST_SPELT_OUT;
    /** @type {Map<unknown, Route[]>} */
    const groups = new Map();
    for (const route of routes) {
      const key = (!(spellOut && needsOnlyButtons(route)) && keyOf(route.steps[depth])) || route;
      if (!groups.get(key)?.push(route)) groups.set(key, [route]);
    }
    return [...groups.values()].map((group) => {
      const [{ move, steps: all }] = group;
      const rest = all.slice(depth);
      const isWhole = group.length === 1 && needsOnlyButtons(group[0]);
      /** @type {Step[]} */
      const whole = rest.length ? rest : [{ kind: "button", word: move, role: "verb" }];
      const step = group.map((route) => route.steps[depth]).find((each) => each?.lands) ?? rest[0];
      const isLast =
        isWhole || (group.length === 1 && step.kind !== "button" && !(step.lifts && rest[1]?.kind === "place"));
      const act = () => {
        if (isLast) return this.chosen(move);
        this.stages.splice(keptStages, Infinity, withoutCommonSteps(group, depth + 1));
        return this.changed();
      };
      const moves = group.map((route) => route.move);
      return { steps: isWhole ? whole : [step], moves, isHinted: moves.includes(this.hint ?? ""), act };
    });
  }
}

/**
 * A step that all the moves share is no choice, so it is taken for the player; but the last is theirs to take.
 * @param {Route[]} routes
 * @param {number} depth
 */
function withoutCommonSteps(routes, depth) {
  const isCommon = () => {
    const [step, next] = routes[0].steps.slice(depth);
    const isShared = routes.every(({ steps }) => steps.length > depth + 1 && keyOf(steps[depth]) === keyOf(step));
    return isShared && !step.members && (step.lifts ? next.kind === "place" : step.kind === "button" && routes.length > 1);
  };
  while (isCommon()) depth += 1;
  return { routes, depth, picked: /** @type {Step[]} */ ([]) };
}
