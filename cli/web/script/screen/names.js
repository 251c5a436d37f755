// The players' own names.

import { html } from "patamat/screen/dom.js";

const LONGEST_NAME = 24;

/**
 * As `tidy_name` in interpreter/play/saves.py.
 * @param {string} typed
 */
function tidyName(typed) {
  const line = typed.trim().replace(/\s+/g, " ");
  return [...line.replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, "")].slice(0, LONGEST_NAME).join("").trim();
}

/**
 * A look in which each seat with a name is called by it.
 * @param {Look} look
 * @param {Record<string, string>} names
 */
export function withNames(look, names) {
  const named = structuredClone(look);
  for (const [seat, typed] of Object.entries(names)) {
    const name = tidyName(typed);
    if (!name || !Object.hasOwn(named.scene.seats, seat)) continue;
    named.scene.seats[seat].label = named.vocabulary.names[seat] = name;
  }
  return named;
}

/**
 * @param {Say} say
 * @param {string} player what they are called until they give a name
 * @param {string} value
 * @param {(typed: string) => void} changed
 */
export function nameField(say, player, value, changed) {
  const attributes = { type: "text", value, placeholder: player, maxlength: LONGEST_NAME, autocomplete: "off" };
  const field = html("input", { ...attributes, "aria-label": say("name-of", { player }) });
  field.addEventListener("input", () => changed(field.value));
  return field;
}
