// The rules, to be read in the page.

import { capitalised, html } from "patamat/screen/dom.js";
import { itemPicture } from "patamat/screen/faces.js";

/**
 * @param {GameData} page
 * @param {Look} look
 * @param {Say} say
 * @returns {Child}
 */
export function rulesToRead(page, { rules, chapters, scene }, say) {
  const told = Object.entries(chapters).map(([name, heading]) => {
    const passages = rules.filter(({ chapter }) => chapter === name);
    return passages.length > 0 && [html("h3", {}, heading), passages.map((each) => passageOf(each, scene))];
  });
  const files = page.rules.files.map(({ name, text }) =>
    html("details", {}, html("summary", {}, `${say("rules-file")}: ${name}`), html("pre", {}, text)),
  );
  return [told, files];
}

/**
 * @param {Passage} passage
 * @param {Scene} scene
 */
function passageOf(passage, scene) {
  const { title, text, rulings, code, notices, stale, nested } = passage;
  const hasWords = text || rulings.length > 0;
  const heading = title && html("b", {}, capitalised(title), hasWords && !/[.!?:]$/.test(title) ? ": " : " ");
  const paragraphs = text.split(/\n\s*\n/).map((words, index) => html("p", {}, !index && heading, words));
  const said = html(
    "div",
    { class: stale ? "said stale" : "said" },
    (title || text) && paragraphs,
    code && html("pre", {}, code),
    rulings.map((words) => html("p", { class: "ruling" }, words)),
  );
  const changes = notices.map(({ lead, text, before, after }) => [
    html("p", { class: "change" }, html("b", {}, lead), " ", text),
    before && html("pre", {}, html("del", {}, before)),
    after && html("pre", {}, after),
  ]);
  const marks = ["passage", notices.length > 0 && "amended", nested && "nested"].filter(Boolean).join(" ");
  return html("div", { class: marks }, pictureOf(passage, scene), html("div", {}, said, changes));
}

/**
 * @param {Passage} passage
 * @param {Scene} scene
 */
function pictureOf({ section, name }, scene) {
  if (section === "legend") {
    const { glyph, colour, ink } = scene.legend[Number(name)];
    return html("i", { class: "swatch", "--seat": colour ?? "#fffdf7", "--ink": ink }, glyph);
  }
  const card = section === "cards" && Object.keys(scene.cards).find((each) => scene.cards[each].family === name);
  return card && itemPicture(scene, { id: 0, card });
}
