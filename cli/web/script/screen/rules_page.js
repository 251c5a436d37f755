// The rules, to be read in the page.

import { capitalised, html } from "patamat/screen/dom.js";
import { itemPicture } from "patamat/screen/faces.js";

/**
 * @param {GameData} page
 * @param {Look} look
 * @param {Say} say
 * @returns {Child}
 */
export function rulesToRead(page, { rules, scene }, say) {
  const passages = rules.map(({ section, name, title, text }) => {
    const card = section === "cards" && Object.keys(scene.cards).find((each) => scene.cards[each].family === name);
    const heading = section === "house" ? `${say("house-rules")}: ${title ?? name}` : section !== "game" && title;
    const paragraphs = text
      .split(/\n\s*\n/)
      .map((paragraph, index) =>
        html("p", {}, !index && heading && html("b", {}, `${capitalised(heading)}. `), paragraph),
      );
    return html("div", { class: "passage" }, card && itemPicture(scene, { id: 0, card }), html("div", {}, paragraphs));
  });
  const legend = scene.legend.map(({ glyph, colour, ink, label, text }) =>
    html(
      "div",
      { class: "passage" },
      html("i", { class: "swatch", "--seat": colour ?? "#fffdf7", "--ink": ink }, glyph),
      html("p", {}, html("b", {}, capitalised(label)), text && `: ${text}`),
    ),
  );
  const files = page.rules.files.map(({ name, text }) =>
    html(
      "details",
      { open: !rules.length },
      html("summary", {}, `${say("rules-file")}: ${name}`),
      html("pre", {}, text),
    ),
  );
  return [passages, legend.length > 0 && html("h3", {}, say("legend")), legend, files];
}
