// Draws the tray: the dice, what just happened, and what the page asks of the player now.

import { amountsAmong, amountSlider } from "patamat/screen/amount.js";
import { asSentence } from "patamat/screen/chronicle.js";
import { button, capitalised, html, tappable } from "patamat/screen/dom.js";
import { blankDieDrawing, dieDrawing, itemPicture, picture, seatPicture } from "patamat/screen/faces.js";
import { lookUp } from "patamat/screen/narration.js";
import { medal } from "patamat/screen/panels.js";
import { plate } from "patamat/screen/shapes.js";
import { roadDrawing, tileAtHand } from "patamat/screen/tiles.js";
/** @import { Choice } from "patamat/screen/choice.js" */

/**
 * @typedef {{kind: "wait", seat: string | null}
 *   | {kind: "roll" | "pass", seat: string, act: () => void}
 *   | {kind: "choose", seat: string, choice: Choice}
 *   | {kind: "read", lines: Line[], act: () => void}
 *   | {kind: "over", act: () => void}
 *   | {kind: "broken", message: string}} Prompt
 */

const MOST_DICE = 3;

/**
 * The dice that were last rolled with no move between them. They fade once their turn is over.
 * @param {Scene} scene
 * @param {GameEvent[]} events
 */
export function diceRow(scene, events) {
  const isRoll = (/** @type {GameEvent} */ event) =>
    event.event === "roll" && lookUp(scene.dice, event.die)?.show !== "none";
  const [last, turn] = [events.findLastIndex(isRoll), events.findLastIndex((event) => event.event === "turn")];
  const begin = events.findLastIndex((event, index) => index < last && ["turn", "move"].includes(event.event));
  const rolls =
    begin < 0 && turn > last && events[0]?.event !== "turn" ? [] : events.slice(begin + 1, last + 1).filter(isRoll);
  const dice = rolls.slice(-MOST_DICE).map(({ die = "", move, player }) => {
    const words = (move ?? "?").split(" ");
    const value =
      words.findLast((word) => lookUp(lookUp(scene.dice, die)?.faces ?? {}, word)) ?? words[words.length - 1];
    const attributes = {
      class: "picture die",
      role: "img",
      "aria-label": value,
      "--seat": lookUp(scene.seats, player)?.colour,
    };
    return picture(dieDrawing(scene, die, value), attributes);
  });
  return dice.length > 0 && html("div", { class: turn > last ? "dice past" : "dice" }, dice);
}

/**
 * A heading, and what stands under it.
 * @param {Frame} frame
 * @param {Prompt} prompt
 * @returns {[Child, Child]}
 */
export function promptParts(frame, prompt) {
  const { scene, say } = frame;
  if (prompt.kind === "broken") return [say("broken"), html("p", { class: "fault" }, prompt.message)];
  if (prompt.kind === "over") return result(frame, prompt.act);
  if (prompt.kind === "read") {
    const texts = prompt.lines.map(({ text }) => html("span", {}, asSentence(text)));
    return [html("span", { class: "must-see" }, texts), button(say("read"), prompt.act, { class: "primary", "data-tap": "read" })];
  }
  if (!prompt.seat) return ["…", null];
  const player = scene.seats[prompt.seat].label;
  const heading = (/** @type {string} */ key) => [
    seatPicture(scene, prompt.seat ?? ""),
    capitalised(say(key, { player })),
  ];
  const question = frame.question && html("p", { class: "question" }, asSentence(frame.question));
  const big = { class: "primary", "data-tap": prompt.kind };
  switch (prompt.kind) {
    case "wait":
      return [heading("thinking"), null];
    case "roll":
      return [heading("your-turn"), [question, button([picture(blankDieDrawing()), say("roll")], prompt.act, big)]];
    case "pass":
      return [
        heading("pass-device"),
        [html("p", {}, `🙈 ${say("look-away")}`), button(say("it-is-me", { player }), prompt.act, big)],
      ];
    default:
      return [heading("your-turn"), prompt.kind === "choose" && [question, choosing(frame, prompt.choice)]];
  }
}

/**
 * @param {Frame} frame
 * @param {Choice} choice
 */
function choosing(frame, choice) {
  const { say, narrator } = frame;
  const open = frame.taps.filter((tap) => !tap.isHeld && !tap.isAside);
  const buttons = open.filter((tap) => tap.steps[0].kind === "button");
  const marked = open.filter((tap) => !buttons.includes(tap));
  const all = (/** @type {(step: Step) => unknown} */ test) => marked.every((tap) => test(tap.steps[0]));
  const isMoving = frame.taps.some((tap) => tap.isHeld) && all((step) => step.lands);
  const advice = all((step) => step.lifts)
    ? "tap-piece"
    : all((step) => step.kind === "card")
      ? narrator.vocabulary.counted.length
        ? "tap-marked"
        : "tap-card"
      : isMoving
        ? "tap-target"
        : "tap-place";
  const taken = choice.taken.filter((step) => step.kind === "button" && (choice.canGoBack || !frame.question)).map((step) => wordText(frame, step));
  const verbs = [...new Set(marked.flatMap((tap) => tap.moves.map((move) => narrator.move(move.split(" ")[0]))))];
  const topic = capitalised((taken.length ? taken : verbs.length <= 3 && !frame.question ? [verbs.join(" / ")] : []).join(" – "));
  const isAlone = open.length === 1 && !choice.canGoBack;
  const picked = frame.taps.filter((tap) => tap.isHeld && tap.steps[0].adds);
  const sentences = choice.lacking.size
    ? [pickingAdvice(say, choice.lacking, picked.length)]
    : marked.length
      ? [say(advice), buttons.length > 0 && say("or-button")]
      : [!isAlone && (choice.canGoBack || !frame.question) && say("choose")];
  const amounts = amountsAmong(buttons);
  const buttonFor = (/** @type {Tap} */ tap) => {
    const isWhole = tap.moves.length === 1 && tap.steps.some(({ role }) => role === "verb") && !choice.lacking.size;
    const offer = isWhole && narrator.offer(tap.moves[0]);
    const words = offer || tap.steps.map((step) => wordText(frame, step)).join(" ");
    const label = tap.isHeld ? say("put-back", { name: words }) : words;
    const isPrimary = !tap.isHeld && (isAlone || amounts.includes(tap) || tap.steps.some((step) => step.confirms));
    return html(
      "button",
      { type: "button", class: isPrimary && "primary", title: label, ...tappable(tap, label) },
      offer ? html("span", {}, offer) : tap.steps.map((step) => wordPicture(frame, step)),
      tap.moves.length > 1 && tap.steps[0].role === "verb" && "…",
    );
  };
  return [
    html(
      "div",
      { class: "advice" },
      html("p", {}, topic && html("b", {}, `${topic}. `), sentences.filter(Boolean).join(" ")),
      choice.canGoBack && button(`← ${say("back")}`, () => choice.back(), { class: "quiet" }),
    ),
    choice.hint && html("p", { class: "suggestion" }, `💡 ${say("suggestion", { move: narrator.move(choice.hint) })}`),
    html(
      "div",
      { class: "choices" },
      picked.filter((tap) => tap.steps[0].kind === "button").map(buttonFor),
      buttons.filter((tap) => !amounts.includes(tap)).map(buttonFor),
      amounts.length > 0 && amountSlider(amounts, say, buttonFor),
    ),
  ];
}

/**
 * @param {Say} say
 * @param {Set<number>} lacking
 * @param {number} picked
 */
function pickingAdvice(say, lacking, picked) {
  const [count] = lacking;
  if (lacking.size > 1) return say("pick-several");
  return say(count === 0 ? "confirm" : picked ? "pick-more" : "pick-count", { count });
}

/**
 * @param {Frame} frame
 * @param {Step} step
 */
function wordText({ narrator }, { word, role }) {
  return role === "verb" ? narrator.move(word) : narrator.word(word);
}

/**
 * @param {Frame} frame
 * @param {Step} step
 */
function wordPicture(frame, step) {
  const { scene } = frame;
  const [name, text] = [step.role === "name" ? step.word : null, html("span", {}, wordText(frame, step))];
  const [word, card] = [lookUp(scene.words, name), lookUp(scene.cards, name)];
  if (card) return [itemPicture(scene, { id: 0, card: name }), !card.caption && !card.halves && text];
  if (lookUp(scene.pieces, name)) return [itemPicture(scene, { id: 0, piece: name }), text];
  if (lookUp(scene.seats, name)) return [seatPicture(scene, step.word), text];
  const tile = name && scene.sides.includes(name) && tileAtHand(frame);
  if (tile) return itemPicture(scene, { id: 0, card: tile, values: { facing: name } });
  if (word?.joins.length) return picture([plate(98, 98, { fill: "#fffdf7", rx: 4 }), roadDrawing(word.joins)]);
  return [
    word?.glyph ? html("span", {}, word.glyph) : word?.colour && html("i", { class: "swatch", "--seat": word.colour }),
    text,
  ];
}

/**
 * @param {Frame} frame
 * @param {() => void} playAgain
 * @returns {[Child, Child]}
 */
function result({ scene, view, say }, playAgain) {
  const seats = Object.keys(scene.seats).map((seat, index) => ({
    seat,
    rank: view.ranks[index],
    score: view.scores[index],
  }));
  const winners = seats.filter(({ rank }) => rank === 1).map(({ seat }) => scene.seats[seat].label);
  const isDraw = seats.length > 1 && winners.length === seats.length;
  const key = isDraw ? "draw" : winners.length > 1 ? "share-win" : winners.length ? "wins" : "game-over";
  const rows = seats
    .sort((one, other) => one.rank - other.rank)
    .map(({ seat, rank, score }) =>
      html(
        "li",
        {},
        medal(rank),
        seatPicture(scene, seat),
        capitalised(scene.seats[seat].label),
        score !== undefined && html("b", {}, String(score)),
      ),
    );
  return [
    `${isDraw ? "🤝" : "🏆"} ${capitalised(say(key, { player: winners.join(", ") }))}`,
    [html("ol", { class: "result" }, rows), button(say("play-again"), playAgain, { class: "primary" })],
  ];
}
