// What every page has around its content: the header, the menu, the language and the speed.

import { button, fill, html, showDialog } from "patamat/screen/dom.js";
import { listenToKeyboard } from "patamat/screen/keyboard.js";
import { SPEEDS } from "patamat/screen/motion.js";
import { withNames } from "patamat/screen/names.js";
import { lookUp } from "patamat/screen/narration.js";
import { speaker } from "patamat/screen/phrases.js";
import { rulesToRead } from "patamat/screen/rules_page.js";
import { forgiveSlips } from "patamat/screen/tap_guard.js";
import { Table } from "patamat/screen/table.js";
import { recall, remember } from "patamat/storage.js";

/**
 * @typedef {object} Owner what the shell needs of its page
 * @property {() => void} redraw in another language
 * @property {() => Child} menu the page's own entries
 */

export function pageData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/** @param {ShellData} data */
export function languageOf(data) {
  const wishes = [recall(`language:${data.key}`), data.language, ...navigator.languages.map((it) => it.slice(0, 2))];
  return wishes.find((wish) => lookUp(data.phrases, wish)) ?? "en";
}

export class Shell {
  /**
   * @param {ShellData} data
   * @param {Owner} owner
   */
  constructor(data, owner) {
    this.data = data;
    this.owner = owner;
    this.language = languageOf(data);
    this.pace = lookUp(SPEEDS, recall("speed")) ?? SPEEDS.steady;
    /** @type {Table | null} */
    this.table = null;
    this.notice = html("p", { class: "notice", role: "status" });
    forgiveSlips();
    listenToKeyboard(() => {
      if (this.table?.prompt.kind === "choose") this.table.prompt.choice.back();
    });
  }

  /** @param {string} section of the catalogue */
  speaker(section) {
    return speaker(this.language, this.data.phrases[this.language][section]);
  }

  get say() {
    return this.speaker("page");
  }

  /**
   * Shows something else in place of all that was there.
   * @param {string} title
   * @param {Child} tools
   * @param {Child} content
   */
  frame(title, tools, content, subtitle = "") {
    this.table?.stop();
    this.table = null;
    document.documentElement.lang = this.language;
    document.title = title;
    const menu = this.tool("☰", "menu", () => this.showMenu());
    const heading = subtitle ? [html("span", {}, title), html("small", { title: subtitle }, subtitle)] : title;
    const header = html("header", {}, html("h1", {}, heading), html("nav", {}, tools, menu));
    fill(document.getElementById("page") ?? document.body, header, this.notice, content);
  }

  /**
   * @param {string} sign
   * @param {string} key
   * @param {() => void} act
   */
  tool(sign, key, act) {
    const content = [html("span", { "aria-hidden": "true" }, sign), html("small", {}, this.say(key))];
    return button(content, act, { class: "tool", "data-tool": key });
  }

  /** @param {string} address */
  shelfTool(address) {
    return this.tool("📚", "shelf", () => location.assign(address));
  }

  /**
   * @param {GameData} game
   * @param {() => Look | Promise<Look>} look
   */
  rulesTool(game, look) {
    const { say } = this;
    return this.tool("📖", "rules", async () => showDialog(say, say("rules"), rulesToRead(game, await look(), say)));
  }

  /**
   * Shows a game in progress. The table that it gives is yet to be run.
   * @param {Connection} connection
   * @param {{game: GameData, look: Look, names: Record<string, string>, playAgain: () => void, hasSeat?: () => boolean}} details
   */
  showTable(connection, { game, look, names, ...more }) {
    const [say, sayEvent] = [this.say, this.speaker("events")];
    const redo = this.tool("↪", "redo", () => table.send("redo"));
    const undo = this.tool("↩", "undo", () => table.send("undo"));
    const hint = this.tool("💡", "hint", () => table.send("hint"));
    const changed = () => {
      redo.hidden = !table.update?.can_redo;
      undo.disabled = !table.update?.can_undo;
      hint.disabled = table.prompt.kind !== "choose";
    };
    const host = { look: withNames(look, names), say, sayEvent, changed, pace: () => this.pace, ...more };
    const table = new Table(connection, host);
    changed();
    // Redo comes first, so that no other tool moves when it appears.
    const tools = [redo, undo, hint, this.rulesTool(game, () => look)];
    const houseRules = game.houseRules.map((title) => `+ ${title[this.language]}`).join(" ");
    this.frame(game.titles[this.language], tools, table.screen.element, houseRules);
    this.table = table;
    scrollTo(0, 0);
    return table;
  }

  languageButtons() {
    return Object.entries(this.data.phrases).map(([language, phrases]) => {
      const choose = () => {
        this.language = language;
        remember(`language:${this.data.key}`, language);
        this.owner.redraw();
      };
      const attributes = { lang: language, "aria-pressed": String(language === this.language) };
      return button(String(phrases.page.language), choose, attributes);
    });
  }

  showMenu() {
    const { say } = this;
    const speeds = Object.entries(SPEEDS).map(([name, pace]) => {
      const choose = () => {
        this.pace = pace;
        remember("speed", name);
      };
      return button(say(name), choose, { "aria-pressed": String(pace === this.pace) });
    });
    const menu = html(
      "div",
      { class: "menu", click: ({ target }) => target instanceof HTMLButtonElement && dialog.close() },
      this.owner.menu(),
      html("fieldset", {}, html("legend", {}, say("speed")), html("div", { class: "choices" }, speeds)),
      html("div", { class: "choices" }, this.languageButtons()),
    );
    const dialog = showDialog(say, say("menu"), menu);
  }
}
