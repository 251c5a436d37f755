// Shows what a move brought about, one beat at a time: dice roll, pieces travel, cards turn.

import { html } from "patamat/screen/dom.js";
import { faceOf, itemPicture } from "patamat/screen/faces.js";
import { lookUp } from "patamat/screen/narration.js";
import { applyEvent, withIds } from "patamat/screen/tabletop.js";
/** @import { TableScreen } from "patamat/screen/table_screen.js" */

/** How long things take at each speed, as a multiple of the times below. */
export const SPEEDS = { slow: 1.7, steady: 1, fast: 0.45, instant: 0 };
const MILLISECONDS = {
  roll: 450,
  readRoll: 350,
  travel: 480,
  hop: 170,
  turn: 260,
  remember: 1100,
  read: 1500,
  value: 170,
  move: 550,
};
const MOST_BEATS = 40; // the rest of a long chain is not acted out
const MOST_HOPS = 24;

export class Motion {
  /**
   * @param {TableScreen} screen
   * @param {number} pace
   * @param {AbortSignal} signal
   */
  constructor(screen, pace, signal) {
    this.screen = screen;
    this.pace = pace;
    this.signal = signal;
    this.isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** @param {number} milliseconds */
  async pause(milliseconds) {
    if (this.pace && !this.signal.aborted)
      await new Promise((resolve) => setTimeout(resolve, milliseconds * this.pace));
  }

  /**
   * @param {Element | null | undefined} element
   * @param {Keyframe[]} keyframes
   * @param {number} milliseconds
   */
  animate(element, keyframes, milliseconds) {
    if (!this.isStill) element?.animate(keyframes, { duration: milliseconds * this.pace, easing: "ease-in-out" });
    return this.pause(milliseconds);
  }

  /**
   * @param {View} view as it was before the events; it is changed
   * @param {SeatView} after
   * @param {GameEvent[]} earlier
   * @param {GameEvent[]} events
   * @param {(events: GameEvent[]) => void} draw
   */
  async show(view, after, earlier, events, draw) {
    const { screen } = this;
    const seen = [...earlier];
    const beats = this.pace ? beatsOf(withIds(view, events, after)).slice(0, MOST_BEATS) : [];
    for (const [index, beat] of beats.entries()) {
      const [event] = beat;
      const isTrickTaken = event.event === "send" && lookUp(screen.look.scene.zones, event.from)?.show === "trick";
      if (event.event === "hide" || isTrickTaken) await this.pause(MILLISECONDS.remember);
      if (this.signal.aborted) return;
      const starts = beat.map((each) => this.rectangle(each, each.from));
      for (const each of beat) applyEvent(view, each);
      seen.push(...beat);
      if (["turn", "value", "asked"].includes(event.event)) continue;
      draw(seen);
      if (event.event === "roll" && lookUp(screen.look.scene.dice, event.die)?.show !== "none") {
        const keyframes = [
          { transform: "translateY(-1.5rem) rotate(-400deg) scale(.5)" },
          { transform: "scale(1.25)", offset: 0.8 },
          {},
        ];
        await this.animate(screen.dice.querySelector(".die:last-child"), keyframes, MILLISECONDS.roll);
        await this.pause(MILLISECONDS.readRoll);
      } else if (event.event === "send") {
        const rolled = seen
          .findLast((each) => each.event === "roll")
          ?.move?.split(" ")
          .pop();
        await Promise.all(beat.map((each, at) => this.travel(each, starts[at], Number(rolled))));
      } else if (event.event === "show" || event.event === "hide") {
        const turning = [{ transform: "scaleX(0)" }, {}];
        await Promise.all(beat.map(({ id = 0 }) => this.animate(screen.spots.get(id), turning, MILLISECONDS.turn)));
        const isRead = lookUp(screen.look.vocabulary.texts, event.card); // it stays in the tray until it has been
        if (event.event === "show" && beat.length === 1 && lookUp(screen.look.scene.zones, event.at) && !isRead)
          await this.holdUp(event);
        else if (event.event === "show" && beats[index + 1]?.[0].event === "send")
          await this.pause(MILLISECONDS.remember / 2);
      } else if (event.event === "append" && lookUp(screen.look.scene.variables, event.variable)?.die) {
        const die = [...screen.common.querySelectorAll(".dice-tray .picture")].pop();
        await this.animate(die, [{ transform: "rotate(-300deg) scale(.4)" }, {}], MILLISECONDS.turn);
      } else if (event.event === "set" && lookUp(screen.look.scene.cells, event.of)) {
        await this.pause(MILLISECONDS.value);
      } else if (["skipped", "miss", "again", "pass"].includes(event.event)) {
        await this.pause(MILLISECONDS.move);
      }
    }
  }

  /**
   * Bots are not quicker than the eye.
   * @param {number} thought the milliseconds that have passed already
   */
  beforeABotMoves(thought) {
    return this.pause(Math.max(0, MILLISECONDS.move - thought / this.pace));
  }

  /**
   * Where an item is drawn; or else its place, or its owner.
   * @param {ShownEvent} event
   * @param {string | null | undefined} place
   */
  rectangle({ id = 0, owner }, place) {
    const { spots, look } = this.screen;
    const holder = lookUp(look.scene.zones, place)?.owner ?? owner;
    return (spots.get(id) ?? spots.get(place ?? "") ?? spots.get(holder ?? ""))?.getBoundingClientRect();
  }

  /**
   * @param {ShownEvent} event
   * @param {DOMRect | undefined} start
   * @param {number} rolled
   */
  async travel(event, start, rolled) {
    const { spots, look } = this.screen;
    const [end, real] = [this.rectangle(event, event.to), spots.get(event.id ?? 0)];
    if (!start || !end || event.from === event.to) return;
    if (this.isStill) return this.pause(MILLISECONDS.travel);
    const size = Math.min(end.width, end.height) || 40;
    const isOnBoard = Boolean(lookUp(look.scene.cells, event.to));
    const flyer = itemPicture(
      look.scene,
      { ...event, id: 0 },
      { class: "picture flyer", "--size": `${size}px` },
      { square: isOnBoard },
    );
    const passed = event.piece ? cellsBetween(look.scene, event.from ?? "", event.to ?? "", rolled) : [];
    const stops = [start, ...passed.map((cell) => spots.get(cell)?.getBoundingClientRect() ?? end), end];
    /** @type {(from: DOMRect, to: DOMRect, lift: number) => Keyframe} */
    const between = (from, to, lift) => {
      const [x, y] = [
        (from.left + from.right + to.left + to.right) / 4,
        (from.top + from.bottom + to.top + to.bottom) / 4,
      ];
      return { transform: `translate(${x}px, ${y - lift * size}px) translate(-50%, -50%) scale(${1 + lift / 2})` };
    };
    const keyframes = stops.flatMap((stop, at) => [
      ...(at ? [between(stops[at - 1], stop, 0.45)] : []),
      between(stop, stop, 0),
    ]);
    const milliseconds = passed.length ? MILLISECONDS.hop * (passed.length + 1) : MILLISECONDS.travel;
    const isAlone = [...spots.values()].filter((spot) => spot === real).length === 1;
    document.body.append(flyer);
    flyer.animate(keyframes, { duration: milliseconds * this.pace, fill: "forwards" });
    if (isAlone) real?.classList.add("travelling");
    await this.pause(milliseconds);
    real?.classList.remove("travelling");
    flyer.remove();
  }

  /**
   * Holds a card up for all to read.
   * @param {ShownEvent} event
   */
  async holdUp(event) {
    const { scene, rules } = this.screen.look;
    const face = faceOf(scene, { ...event, id: 0 });
    const text = rules.find(({ section, name }) => section === "cards" && name === face?.family)?.text;
    const card = html(
      "div",
      { class: "held-up" },
      itemPicture(scene, { ...event, id: 0 }),
      html("b", {}, face?.label),
      text && html("p", {}, text),
    );
    document.body.append(card);
    await this.pause(text ? MILLISECONDS.read + Math.min(20 * text.length, 2000) : MILLISECONDS.remember);
    card.remove();
  }
}

/**
 * Events that are shown at once: like ones with one cause, each about another item.
 * @param {ShownEvent[]} events
 */
function beatsOf(events) {
  /** @type {ShownEvent[][]} */
  const beats = [];
  for (const event of events) {
    const beat = beats.at(-1);
    const joins =
      beat && event.id && beat[0].event === event.event && beat[0].by === event.by && beat[0].owner === event.owner;
    if (joins && beat.every(({ id }) => id !== event.id)) beat.push(event);
    else beats.push([event]);
  }
  return beats;
}

/**
 * The cells that a piece hops over, if the shortest track between its two cells is as long as the die says.
 * @param {Scene} scene
 * @param {string} from
 * @param {string} to
 * @param {number} steps
 */
function cellsBetween(scene, from, to, steps) {
  const tracks = scene.edges.filter((edge) => edge.kind !== "jump");
  const paths = new Map([[from, /** @type {string[]} */ ([])]]);
  for (const [cell, path] of paths) {
    if (!(path.length < Math.min(steps, MOST_HOPS))) break;
    for (const edge of tracks) {
      const next = edge.from === cell ? edge.to : edge.to === cell ? edge.from : from;
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  const path = paths.get(to);
  return path?.length === steps ? path.slice(0, -1) : [];
}
