// Saved games, in the format of docs/saves.md.

import { roundsOf } from "patamat/engine/bots.js";
import { loadMachine } from "patamat/engine/machine.js";
import { Referee } from "patamat/engine/referee.js";

/** @typedef {{referee: Referee, setting: Setting, names: Record<string, string>, dropped?: number}} OfflineGame
 * `dropped` counts the save's last moves, which rules that have changed no longer allow. */

/** Its message is the key of a phrase. */
export class BadSave extends Error {}

/**
 * @param {PageData} page
 * @param {OfflineGame} game
 * @param {PageData["images"]} images for a file; what the browser keeps is opened by this page, which has them
 */
export function saveText(page, { referee: { seed, moves, players: seats }, setting, names }, images = {}) {
  const save = {
    ...page.saves,
    players: setting.seats.length,
    options: setting.options,
    seed,
    seats,
    names,
    moves,
    rules: page.rules,
    ...(Object.keys(images).length && { images }),
  };
  return `${JSON.stringify(save)}\n`;
}

/**
 * @param {PageData} page
 * @param {string} text
 * @param {boolean} forgiving takes as many moves as still fit rules that have changed
 * @returns {Promise<OfflineGame>}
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
  const machine = await loadMachine(setting);
  // The page cannot solve a game, so its strongest robot takes the perfect one's seat.
  const player = (/** @type {string} */ seat) => (save.seats[seat] === "perfect" ? "search:hard" : save.seats[seat]);
  const players = Object.fromEntries(setting.seats.map((seat) => [seat, player(seat)]));
  const canPlay = (/** @type {unknown} */ it) => it === "human" || (typeof it === "string" && roundsOf(machine.tables, it));
  if (!Object.values(players).every(canPlay)) throw new BadSave("save-damaged");
  const referee = new Referee(machine, save.seed, players);
  const tidied = (/** @type {unknown} */ move) => typeof move === "string" && move.normalize().trim().replace(/\s+/g, " ");
  const isPlayed = (/** @type {unknown} */ move) => referee.play(tidied(move)) && !referee.fault;
  if (!save.moves.every(isPlayed) && !forgiving) throw new BadSave("save-illegal");
  const named = setting.seats.filter((seat) => typeof save.names?.[seat] === "string");
  const names = Object.fromEntries(named.map((seat) => [seat, save.names[seat]]));
  return { referee, setting, names, dropped: save.moves.length - referee.moves.length };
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
