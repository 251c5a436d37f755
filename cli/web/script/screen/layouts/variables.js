// Lays out variables: as chips, as dice, as flaps, or on a score sheet.

import { capitalised, html, tappable } from "patamat/screen/dom.js";
import { dieDrawing, picture, seatPicture } from "patamat/screen/faces.js";

const MOST_BLANKS = 8; // places in a tray that are drawn while they have no die

/**
 * @param {Frame} frame
 * @param {string} per
 * @param {string} [only] the one owner to show
 */
export function valueChips({ scene, view, narrator }, per, only) {
  const shown = Object.entries(scene.variables).filter(
    ([, variable]) => variable.per === per && variable.show === "value",
  );
  return shown.flatMap(([name, { label, glyph }]) =>
    [...(view.values.get(name) ?? [])]
      .filter(
        ([owner, value]) => (only ?? owner) === owner && value !== null && value !== false && String(value) !== "",
      )
      .map(([owner, value]) => {
        const heading = [glyph, label === name ? narrator.name(name) : label, !only && owner && narrator.name(owner)];
        const text =
          value === true
            ? "✓"
            : [value]
                .flat()
                .map((one) => (one === null ? "?" : narrator.name(one)))
                .join(", ");
        return html("span", { class: "chip" }, `${heading.filter(Boolean).join(" ")}: `, html("b", {}, text));
      }),
  );
}

/**
 * @param {View} view
 * @param {string} name
 * @param {string} owner
 */
function membersOf(view, name, owner) {
  return [view.values.get(name)?.get(owner) ?? []].flat().map((value) => (value === null ? "?" : String(value)));
}

/**
 * The dice and the flaps of the game ("") or of a player. Each is drawn for the values that it holds.
 * @param {Frame} frame
 * @param {string} owner
 * @param {boolean} isAtHand whether they lie in the middle, where they can be tapped
 */
export function valueTrays(frame, owner, isAtHand) {
  const { scene, view } = frame;
  return Object.entries(scene.variables).flatMap(([name, { show, label, per, die, flaps, holds }]) => {
    if (!["dice", "flaps"].includes(show) || (per === "player") !== Boolean(owner)) return [];
    const members = membersOf(view, name, owner);
    const taps = isAtHand ? frame.taps.filter(({ steps: [step] }) => step.kind === "value") : [];
    /** @type {(value: string) => Attributes} Of like values, the first are those that have been picked. */
    const answering = (value) => {
      const [text, own] = [frame.narrator.word(value), taps.filter(({ steps: [step] }) => step.word === value)];
      const held = own.find((tap) => tap.isHeld);
      if (held) taps.splice(taps.indexOf(held), 1);
      return own.length ? tappable(held ?? own[0], text) : { role: "img", "aria-label": text };
    };
    const things = die
      ? members.map((value) => html("span", answering(value), picture(dieDrawing(scene, die, value))))
      : flaps.map((value) =>
          html("span", members.includes(value) ? answering(value) : { class: "shut" }, frame.narrator.word(value)),
        );
    const blanks = Array.from({ length: die && isAtHand ? Math.min(holds, MOST_BLANKS) - members.length : 0 }, () =>
      html("span", { class: "blank" }),
    );
    const attributes = { class: die ? "dice-tray" : "flaps", role: "group", "aria-label": label };
    return things.length + blanks.length ? html("div", attributes, things, blanks) : [];
  });
}

/**
 * The words that the dice, the flaps, the sheet and the ends of chains offer to the viewer's finger.
 * @param {Scene} scene
 * @param {View} view
 * @param {string} seat who is asked
 */
export function drawnValues(scene, view, seat) {
  return new Set([
    ...Object.entries(scene.variables).flatMap(([name, { show, per }]) =>
      ["dice", "flaps"].includes(show) ? membersOf(view, name, per === "player" ? seat : "") : [],
    ),
    ...scene.sheet.flat().map(({ word }) => word),
    ...Object.values(scene.zones).flatMap(({ ends }) => ends),
  ]);
}

/**
 * @param {Frame} frame
 * @param {string | null | undefined} acting
 */
export function scoreSheet({ scene, view, taps, say, narrator }, acting) {
  const seats = Object.keys(scene.seats);
  /** @type {(label: string, values: (Value | undefined)[], tap?: Tap) => HTMLElement} */
  const line = (label, values, tap) =>
    html(
      "tr",
      tap ? tappable(tap, label) : {},
      html("th", { scope: "row" }, capitalised(label)),
      values.map((value, at) => {
        const shown = [value ?? []].flat().filter((one) => one !== false);
        const text = shown.map((one) => (one === true ? "✓" : narrator.name(one))).join(" ");
        return html("td", { "aria-current": seats[at] === acting && "true" }, text);
      }),
    );
  const heads = () =>
    seats.map((seat) => html("th", { scope: "col", "aria-label": scene.seats[seat].label }, seatPicture(scene, seat)));
  const hasTotals = view.scores.some((score) => score !== undefined);
  const parts = scene.sheet.map((rows, index) =>
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("td"), heads())),
      html(
        "tbody",
        {},
        rows.map(({ label, word, variable, owners }) =>
          line(
            label,
            seats.map((seat) => view.values.get(variable)?.get(owners[seat])),
            taps.find(({ steps: [step] }) => step.kind === "value" && step.word === word),
          ),
        ),
      ),
      hasTotals && index === scene.sheet.length - 1 && html("tfoot", {}, line(scene.score_label ?? say("score"), view.scores)),
    ),
  );
  return parts.length > 0 && html("div", { class: "sheet" }, parts);
}
