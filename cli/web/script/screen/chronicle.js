// Shows what has happened: in the tray all since the viewer last acted, and in the log what came before that too.

import { capitalised, fill, html, showDialog } from "patamat/screen/dom.js";
import { lookUp } from "patamat/screen/wording.js";
/** @import { Narrator } from "patamat/screen/narration.js" */

/** @typedef {{seat: string | null, lines: Line[]}} Turn */

/** @param {string} text */
export function asSentence(text) {
  return capitalised(/[.!?…]$/.test(text) ? text : `${text}.`);
}

export class Chronicle {
  /**
   * @param {Narrator} narrator
   * @param {Scene} scene
   * @param {Say} say
   */
  constructor(narrator, scene, say) {
    this.narrator = narrator;
    this.scene = scene;
    /** How many of the events the viewer had seen when they last acted. */
    this.old = 0;
    const readAll = () => showDialog(say, say("read-all"), html("div", { class: "chronicle" }, this.log.cloneNode(true)));
    this.news = html("div", { class: "news", "aria-live": "polite", title: say("read-all"), click: readAll });
    this.log = html("ol");
  }

  /** @param {GameEvent[]} events */
  draw(events) {
    /** @type {Turn[]} */
    const turns = [{ seat: null, lines: [] }];
    for (const line of this.narrator.tell(events, this.old)) {
      if (["turn", "skipped"].includes(line.kind)) turns.push({ seat: line.seat, lines: [] });
      if (line.kind !== "turn") turns[turns.length - 1].lines.push(line);
    }
    // A turn that is still going on is told from its start, for a roll that is yet to be spent.
    const isNew = (/** @type {Line} */ { at }) => at >= this.old;
    const latest = turns.filter(({ lines }) => lines.some(isNew));
    const news = latest.map(({ seat, lines }, at) => {
      const isGoingOn = at === latest.length - 1 && lines === turns[turns.length - 1].lines;
      return this.paragraph("p", { seat, lines: isGoingOn ? lines : lines.filter(isNew) });
    });
    // Left alone while it is the same, so that a screen reader does not say it again.
    if (this.news.textContent !== news.map((each) => each.textContent).join("")) fill(this.news, news);
    const isCrowded = this.news.scrollHeight > this.news.clientHeight;
    this.news.classList.toggle("pinned", isCrowded && 2 * (this.news.firstElementChild?.clientHeight ?? 0) < this.news.clientHeight);
    this.news.scrollTop = this.news.scrollHeight;
    const told = turns.filter(({ lines }) => lines.length).reverse();
    fill(this.log, told.map((turn) => this.paragraph("li", turn)));
  }

  /**
   * @param {"p" | "li"} name
   * @param {Turn} turn
   */
  paragraph(name, { seat, lines }) {
    const sentences = lines.map(({ text, stays }) => [html(stays ? "b" : "span", {}, asSentence(text)), " "]);
    return html(name, { "--seat": lookUp(this.scene.seats, seat)?.colour ?? "transparent" }, sentences);
  }
}

/**
 * The lines that must be seen, in runs that are acknowledged together.
 * @param {Line[]} lines
 */
export function noticesOf(lines) {
  /** @type {Line[][]} */
  const notices = [];
  lines.forEach((line, at) => {
    if (line.stays && !lines[at - 1]?.stays) notices.push([]);
    if (line.stays) notices[notices.length - 1].push(line);
  });
  return notices;
}
