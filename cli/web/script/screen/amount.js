// A long run of numbers is chosen with a slider, where each would otherwise have a button.

import { button, fill, html } from "patamat/screen/dom.js";

const MOST_BUTTONS = 24;

/**
 * The taps that a slider stands for, lowest first; or none.
 * @param {Tap[]} buttons
 */
export function amountsAmong(buttons) {
  const amounts = buttons.filter(({ steps: [step] }) => !step.adds && /^-?\d+$/.test(step.word));
  amounts.sort((one, other) => Number(one.steps[0].word) - Number(other.steps[0].word));
  return amounts.length > MOST_BUTTONS ? amounts : [];
}

/**
 * @param {Tap[]} amounts
 * @param {Say} say
 * @param {(tap: Tap) => Child} buttonFor makes the move
 */
export function amountSlider(amounts, say, buttonFor) {
  const chosen = html("span");
  const slider = html("input", { type: "range", min: 0, max: amounts.length - 1, "aria-label": say("amount") });
  const show = (/** @type {number} */ at) => {
    slider.valueAsNumber = at; // which keeps it within its ends
    const tap = amounts[slider.valueAsNumber];
    slider.ariaValueText = tap.steps[0].word;
    fill(chosen, buttonFor(tap));
  };
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  slider.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
  const hinted = amounts.findIndex((tap) => tap.isHinted);
  show(Math.max(hinted, 0));
  return html(
    "div",
    { class: "amount" },
    button("−", () => show(slider.valueAsNumber - 1), { "aria-label": say("less"), "data-repeats": true }),
    slider,
    button("+", () => show(slider.valueAsNumber + 1), { "aria-label": say("more-of"), "data-repeats": true }),
    chosen,
  );
}
