// Asks before something is done that may not have been meant.

import { button, html, showDialog } from "patamat/screen/dom.js";

/**
 * Closing the dialog in any other way is a no.
 * @param {Say} say
 * @param {string} title
 * @param {string} question
 * @param {string} yes
 * @param {AbortSignal} [signal] takes the question back
 * @returns {Promise<boolean>}
 */
export function agreed(say, title, question, yes, signal) {
  const answers = [
    button(yes, () => dialog.close("yes"), { class: "primary" }),
    button(say("cancel"), () => dialog.close()),
  ];
  const dialog = showDialog(say, title, html("div", { class: "consent" }, html("p", {}, question), answers));
  signal?.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
