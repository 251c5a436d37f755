// The shelf: each game as a box with its picture.

import { coverPicture } from "patamat/screen/cover.js";
import { capitalised, fill, html } from "patamat/screen/dom.js";
import { faultList } from "patamat/screen/faults.js";

const GROUPS = ["own", "games", "classics", "examples", "variants", "adults"];

export class Shelf {
  /** @param {(game: ShelfGame) => Promise<Cover | null>} load */
  constructor(load) {
    this.load = load;
    /** @type {Map<string, Promise<Cover | null>>} */
    this.covers = new Map();
    /** One picture is asked for at a time, so that a game which is chosen meanwhile need not wait for them all. */
    this.drawing = Promise.resolve();
  }

  /**
   * @param {HTMLElement} element
   * @param {ShelfGame} game
   */
  async draw(element, game) {
    if (!this.covers.has(game.name))
      this.covers.set(
        game.name,
        this.load(game).catch(() => null),
      );
    const cover = await this.covers.get(game.name);
    if (cover) fill(element, coverPicture(cover));
  }

  /**
   * @param {ShelfGame[]} games
   * @param {string} language
   * @param {Say} say
   * @param {(game: ShelfGame) => string} link
   */
  sections(games, language, say, link) {
    /** @type {Map<Element, () => Promise<void>>} */
    const undrawn = new Map();
    const observer = new IntersectionObserver((changes) => {
      for (const { target } of changes.filter((change) => change.isIntersecting)) {
        observer.unobserve(target);
        this.drawing = this.drawing.then(() => (target.isConnected ? undrawn.get(target)?.() : undefined));
      }
    });
    /** @param {ShelfGame} game */
    const box = (game) => {
      const picture = html("div", { class: "lid", "aria-hidden": "true" });
      undrawn.set(picture, () => this.draw(picture, game));
      observer.observe(picture);
      const words = [
        html("h3", {}, capitalised(game.title[language])),
        html("small", {}, playerCounts(say, game.counts)),
      ];
      return html("a", { class: "box", href: link(game) }, picture, words);
    };
    const order = new Intl.Collator(language).compare;
    const sorted = [...games].sort((one, other) => order(one.title[language], other.title[language]));
    const shelves = GROUPS.map((group) => {
      const boxes = sorted.filter((game) => game.group === group).map(box);
      const [heading, row] = [html("h2", {}, say(group)), html("div", { class: "boxes" }, boxes)];
      if (!boxes.length) return null;
      return group === "adults"
        ? html("details", {}, html("summary", {}, heading), row)
        : html("section", {}, heading, row);
    });
    const faulty = sorted
      .filter((game) => game.faults.length)
      .map((game) => html("details", {}, html("summary", {}, `⚠️ ${game.name}`), faultList(game.faults)));
    return [faulty.length > 0 && html("section", { class: "notice" }, html("h2", {}, say("faulty")), faulty), shelves];
  }
}

/**
 * @param {Say} say
 * @param {number[]} counts
 */
function playerCounts(say, counts) {
  const [least, most] = [counts[0], counts[counts.length - 1]];
  const isRange = counts.length > 1 && most - least === counts.length - 1;
  return say("players", { counts: isRange ? `${least}–${most}` : counts.join(", "), most });
}
