// With `--watch`: shows the rules' faults, and reloads the page when its server has a newer one.

import { fill, html } from "patamat/screen/dom.js";
import { faultList } from "patamat/screen/faults.js";
import { speaker } from "patamat/screen/phrases.js";
import { languageOf, pageData } from "patamat/shell.js";

const WATCH_MILLISECONDS = 400;
/** @type {ShellData & {faults?: Fault[]}} */
const data = pageData();
const language = languageOf(data);
const say = speaker(language, data.phrases[language].shelf);
const [stopped, found] = [html("p", { class: "notice", role: "alert" }), html("div", { class: "notice" })];

/** @param {string} route */
const ask = (route) => fetch(route).catch(() => null);

async function watch() {
  const stamp = await (await ask("/stamp"))?.text();
  if (stamp === undefined) stopped.textContent = say("stopped");
  else if (stamp !== document.body.dataset.stamp) location.reload();
  else setTimeout(watch, WATCH_MILLISECONDS);
}

document.body.prepend(stopped, found);
void watch();
if (data.faults) {
  const parts = [html("h1", {}, say("has-fault")), faultList(data.faults), html("p", {}, say("mend"))];
  document.getElementById("page")?.replaceWith(html("main", { class: "faults" }, parts));
} else {
  const faults = await (await ask("/faults"))?.json();
  if (faults?.length)
    fill(found, html("details", { open: true }, html("summary", {}, say("check-found")), faultList(faults)));
}
