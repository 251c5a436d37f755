// A game's picture, for the first screen and the shelf: its board, or else some of its cards, dice or pieces.

import { Board } from "patamat/screen/board.js";
import { html } from "patamat/screen/dom.js";
import { dieDrawing, itemPicture, picture, seatPicture } from "patamat/screen/faces.js";

const MOST_IN_A_FAN = 4;

/**
 * @template T
 * @param {T[]} all
 */
const spread = (all) => all.filter((_, index) => index % Math.ceil(all.length / MOST_IN_A_FAN) === 0);

/** @param {Cover} look */
export function coverPicture(look) {
  const { scene } = look;
  if (look.board) return new Board(look).element;
  const cards = spread(Object.keys(scene.cards)).map((card) => itemPicture(scene, { id: 0, card }));
  const [die = "", { faces = {} } = {}] = Object.entries(scene.dice)[0] ?? [];
  const dice = spread(Object.keys(faces)).map((face) => picture(dieDrawing(scene, die, face)));
  const seats = Object.keys(scene.seats).map((seat) => seatPicture(scene, seat));
  return html(
    "div",
    { class: "fan" },
    [cards, dice, seats].find((things) => things.length),
  );
}
