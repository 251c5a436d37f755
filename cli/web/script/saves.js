// Saved games, in the format of docs/saves.md, and their keeping in the browser.

import { loadMachine } from "./machine.js";
import { Match } from "./match.js";

const PLAYER = /^(human|random|greedy|search(:[1-9][0-9]{0,6})?)$/;

/** Its message is the key of a phrase. */
export class BadSave extends Error {}

/**
 * @param {PageData} page
 * @param {Sitting} sitting
 */
export function saveText(page, { match, setting, players }) {
  const seats = Object.fromEntries(match.tables.seats.map((seat, index) => [seat, players[index]]));
  const { seed, moves } = match;
  const save = {
    ...page.saves,
    players: setting.seats.length,
    options: setting.options,
    seed,
    seats,
    moves,
    rules: page.rules,
  };
  return `${JSON.stringify(save)}\n`;
}

/**
 * @param {PageData} page
 * @param {string} text
 * @param {boolean} forgiving takes as many moves as still fit rules that have changed
 * @returns {Promise<Sitting>}
 */
export async function openSave(page, text, forgiving = false) {
  const save = parsedSave(page, text);
  const texts = (/** @type {PageData["rules"]} */ rules) => JSON.stringify(rules.files.map((file) => file?.text));
  if (!forgiving && texts(save.rules) !== texts(page.rules)) throw new BadSave("save-other-rules");
  const setting = page.settings.find(
    ({ seats, options }) =>
      seats.length === save.players &&
      page.options.every(
        ({ name, usual }) => options[name] === (Object.hasOwn(save.options, name) ? save.options[name] : usual),
      ),
  );
  if (!setting) throw new BadSave("save-other-setting");
  const players = setting.seats.map((seat) => save.seats[seat]);
  if (!players.every((player) => typeof player === "string" && PLAYER.test(player))) throw new BadSave("save-damaged");
  const match = new Match(await loadMachine(setting), save.seed);
  if (!save.moves.every((/** @type {string} */ move) => match.play(move)) && !forgiving)
    throw new BadSave("save-illegal");
  return { match, setting, players };
}

/**
 * @param {PageData} page
 * @param {string} text
 */
function parsedSave(page, text) {
  let save;
  try {
    save = JSON.parse(text);
  } catch {
    throw new BadSave(text.includes(page.saves.format) ? "save-damaged" : "save-foreign");
  }
  if (save?.format !== page.saves.format) throw new BadSave("save-foreign");
  if (save.version !== page.saves.version) throw new BadSave("save-version");
  const hasItsParts = save.options && save.seats && Array.isArray(save.moves) && Array.isArray(save.rules?.files);
  if (!hasItsParts || !Number.isSafeInteger(save.seed) || save.seed < 0) throw new BadSave("save-damaged");
  return save;
}

/**
 * What this browser has kept, or null. Private windows and some viewers keep nothing.
 * @param {string} key
 */
export function recall(key) {
  try {
    return localStorage.getItem(`patamat:${key}`);
  } catch {
    return null;
  }
}

/**
 * Gives whether it could be kept.
 * @param {string} key
 * @param {string} text
 */
export function remember(key, text) {
  try {
    localStorage.setItem(`patamat:${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
