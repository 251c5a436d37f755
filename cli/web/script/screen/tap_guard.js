// Forgives a finger: the second half of a double tap does nothing, and a tap that comes a little early is not lost.

import { html } from "patamat/screen/dom.js";

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 24; // the radius of `.shield`
const EARLY_MILLISECONDS = 1500;
const ON_THE_TABLE = "[data-tap]:not(button, [data-held], [data-aside])";

let last = { x: 0, y: 0, time: -Infinity };
/** @type {{words: string | null, box: DOMRect}[]} What could be tapped when the last prompt was answered. */
let offered = [];
/** @type {{words: string | null, time: number} | null} */
let early = null;

export function forgiveSlips() {
  const shield = html("div", { class: "shield" });
  let timer = 0;
  /** @param {MouseEvent} event */
  const cover = ({ clientX: x, clientY: y, timeStamp: time }) => {
    last = { x, y, time };
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
    document.body.append(shield);
    setTimeout(() => [...document.querySelectorAll("dialog[open]")].pop()?.append(shield));
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), DOUBLE_TAP_MILLISECONDS);
  };
  /** @param {MouseEvent} event */
  const tapped = (event) => {
    const { target, clientX: x, clientY: y, timeStamp: time } = event;
    if (!event.isTrusted || !event.detail || !(target instanceof Element)) return; // not a finger's or a mouse's
    const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    if (target === shield || (isNear && time - last.time < DOUBLE_TAP_MILLISECONDS)) {
      event.stopPropagation();
      return event.preventDefault();
    }
    if (target.closest("[data-prompt=wait]")) {
      const aim = offered.find(({ box }) => box.left < x && x < box.right && box.top < y && y < box.bottom);
      early = aim ? { words: aim.words, time } : null;
    } else {
      const taps = [...document.querySelectorAll(ON_THE_TABLE)];
      offered = taps.map((tap) => ({ words: tap.getAttribute("data-tap"), box: tap.getBoundingClientRect() }));
    }
    if (early || target.closest("[data-tap], button")?.matches(":not([data-repeats])")) cover(event);
  };
  let pressed = -Infinity;
  /** @param {KeyboardEvent} event */
  const keyed = (event) => {
    if (!["Enter", " "].includes(event.key) || !(event.target instanceof Element)) return;
    const isQuick = event.timeStamp - pressed < DOUBLE_TAP_MILLISECONDS;
    pressed = event.timeStamp;
    const isHeldDown = event.repeat && event.target.matches("[data-tap], button");
    if (!isHeldDown && !(isQuick && event.target.matches("[data-tap=pass], [data-tap=roll]"))) return;
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("click", tapped, true);
  addEventListener("keydown", keyed, true);
}

/**
 * Call it when a new prompt has been drawn.
 * @param {boolean} isSamePlayer the one who answered the last is asked to choose again
 */
export function takeEarlyTap(isSamePlayer) {
  const aim = early;
  early = null;
  if (!isSamePlayer) offered = [];
  if (!aim || !isSamePlayer || performance.now() - aim.time > EARLY_MILLISECONDS) return;
  const taps = [...document.querySelectorAll(ON_THE_TABLE)];
  taps.find((tap) => tap.getAttribute("data-tap") === aim.words)?.dispatchEvent(new MouseEvent("click"));
}
