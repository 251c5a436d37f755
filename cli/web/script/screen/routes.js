// Finds on the screen what each of a move's taps is: a place, a card that lies open, or a button; and orders them.

import { drawnValues } from "patamat/screen/layouts/variables.js";
import { lookUp } from "patamat/screen/narration.js";

export const MOST_SPELT_OUT = 8; // so many moves get a button each, instead of a button for their next word

/** @typedef {{move: string, steps: Step[], from?: string}} Route `from` is the place of the piece that it moves */

/**
 * @param {OfferedMove[]} choices
 * @param {Look} look
 * @param {View} view
 * @returns {Route[]}
 */
export function routesOf(choices, { scene, lines }, view) {
  const isDrawn = (/** @type {string} */ label) =>
    label !== "supply" &&
    (Object.hasOwn(scene.cells, label) || (lookUp(scene.zones, label)?.show ?? "none") !== "none");
  const openCards = new Set(
    [...view.places].flatMap(([label, items]) => {
      const isOnTopOnly = Object.hasOwn(scene.cells, label) || lookUp(scene.zones, label)?.show === "pile";
      const drawn = isOnTopOnly
        ? items.filter((item) => "card" in item).slice(0, 1)
        : lookUp(scene.zones, label)?.box && items.length > 16
          ? []
          : items;
      return isDrawn(label) ? drawn.map((item) => item.card) : [];
    }),
  );
  const values = drawnValues(scene, view, view.seat ?? "");
  const origins = new Set(choices.map(({ lands }) => lands?.from ?? "").filter(isDrawn));

  /** @type {(word: string, journey: Landing | null) => Step} */
  const stepFor = (word, journey) => {
    const area = lookUp(lines, word);
    if (isDrawn(word)) return { kind: "place", word };
    if (area && journey && area.includes(journey.to)) return { kind: "place", word: journey.to, area };
    if (!journey && values.has(word)) return { kind: "value", word };
    return openCards.has(word) ? { kind: "card", word } : { kind: "button", word, role: "name" };
  };

  /** @type {(word: string, kind: TapKind, journey: Landing | null) => Step} */
  const stepOf = (word, kind, journey) =>
    kind === "name" ? stepFor(word, journey) : { kind: "button", word, role: kind };
  /** @type {(word: string, kind: TapKind) => Step} A number on its own may be a count, but a member is a die or a flap. */
  const memberOf = (word, kind) => (values.has(word) ? { kind: "value", word } : stepOf(word, kind, null));
  // A few words of several values get a button each, unless their members can be tapped where they lie.
  const parts = choices.flatMap(({ taps }) => taps.filter(({ members }) => members));
  const lie = parts.some(({ kind, members = [] }) => members.some((it) => memberOf(it, kind).kind !== "button"));
  const areBuilt = lie || new Set(parts.map(({ word }) => word)).size > MOST_SPELT_OUT;

  /** @type {Route[]} */
  const routes = choices.map(({ move, taps, lands }) => {
    // A tap on a piece must not give it up: a move that takes one off the board without naming it is a button.
    const isNamed = taps.some(({ word, kind }) => kind === "name" && [lands?.from, lands?.to].includes(word));
    const journey = isNamed || lookUp(scene.cells, lands?.to) ? lands : null;
    /** @type {Step[]} */
    const spelt = taps.map(({ word, kind, members }) =>
      members && areBuilt
        ? { kind: lie ? "card" : "button", word, members: members.map((member) => memberOf(member, kind)) }
        : stepOf(word, kind, journey),
    );
    const [onTable, buttons] = [
      spelt.filter((step) => step.kind !== "button"),
      spelt.filter((step) => step.kind === "button"),
    ];
    if (!journey) {
      // The verb can wait until the table has been tapped; a choice among buttons that comes first in the move cannot.
      const comesFirst = spelt.find((step) => step.role !== "verb")?.kind === "button";
      return { move, steps: comesFirst ? spelt : [...onTable, ...buttons] };
    }
    const [from, to] = [journey.from ?? "", journey.to];
    const item = { id: 0, piece: journey.piece, owner: journey.owner ?? undefined };
    const at = (/** @type {string} */ label) => onTable.find((step) => step.kind === "place" && step.word === label);
    /** @type {Step[]} Where only one piece can move, it need not be picked up. */
    const first = isDrawn(from) && (origins.size > 1 || at(from)) ? [{ kind: "place", word: from, lifts: true }] : [];
    /** @type {Step[]} */
    const last = isDrawn(to) ? [{ ...at(to), kind: "place", word: to, lands: item }] : [];
    // A wall may be spelt by a cell beside it, but it is tapped where it goes.
    const beside = (lookUp(scene.cells, to)?.touches ?? []).map(at);
    const between = onTable.filter((step) => ![at(from), at(to), ...beside].includes(step));
    return { move, from: isDrawn(from) ? from : undefined, steps: [...first, ...between, ...last, ...buttons] };
  });
  return withOneTapLandings(routes);
}

/**
 * A tap on a marked target puts the piece there, even if another kind of move could begin on that cell.
 * Moves of that other kind can then also be made by a button for their verb.
 * @param {Route[]} routes
 */
function withOneTapLandings(routes) {
  const landing = routes.filter(({ steps }) => steps[0].lands);
  const targets = new Map(landing.map(({ move, steps }) => [steps[0].word, move.split(" ")[0]]));
  const verbOf = (/** @type {Route} */ { steps }) =>
    steps[0].kind === "place" && !steps.some((step) => step.lands)
      ? steps.find(({ role }) => role === "verb")
      : undefined;
  const isInTheWay = (/** @type {Route} */ route) => {
    const [verb, other] = [verbOf(route), targets.get(route.steps[0].word)];
    return verb && other && verb.word !== other;
  };
  const verbs = new Set(routes.filter(isInTheWay).map((route) => verbOf(route)?.word));
  return routes.flatMap((route) => {
    const verb = verbOf(route);
    if (!verb || !verbs.has(verb.word)) return route;
    const byVerb = { ...route, steps: [verb, ...route.steps.filter((step) => step !== verb)] };
    return isInTheWay(route) ? byVerb : [route, byVerb];
  });
}
