// Shows the faults of a rules file, each at its line.

import { html } from "patamat/screen/dom.js";

/** @param {Fault[]} faults */
export function faultList(faults) {
  return faults.map(({ where, line: [before, marked, after], message }) =>
    html(
      "section",
      { class: "located", lang: "en" },
      html("b", {}, where),
      (before || marked || after) && html("pre", {}, before, html("mark", {}, marked), after),
      html("p", {}, message),
    ),
  );
}
