// The first screen: how many play, who they are, and with which options.

import { coverPicture } from "patamat/screen/cover.js";
import { button, capitalised, fill, html } from "patamat/screen/dom.js";
import { seatPicture } from "patamat/screen/faces.js";
import { nameField } from "patamat/screen/names.js";
import { lookUp, Narrator } from "patamat/screen/narration.js";
import { lookOf } from "patamat/unpack.js";

export class Lobby {
  /**
   * @param {PageData} page
   * @param {{language: string, say: Say, sayEvent: Say, start: (setting: Setting, players: Record<string, string>, names: Record<string, string>) => void, more: Child}} host
   * @param {{setting: Setting, players: Record<string, string>, names: Record<string, string>} | null} last the game whose choices are offered again
   */
  constructor(page, host, last) {
    this.page = page;
    this.host = host;
    this.setting = last?.setting ?? page.settings[0];
    /** @type {Record<string, string>} */
    this.chosen = { ...(last?.players ?? page.seats) };
    /** @type {Record<string, string>} */
    this.names = { ...(last?.names ?? page.names) };
    this.hasDrawnLots = false;
    this.element = html("main", { class: "lobby" });
  }

  /** The first seat is a person's, unless somebody has been seated already. */
  players() {
    const { seats } = this.setting;
    const isOpen = !Object.keys(this.page.seats).length;
    const usual = (/** @type {number} */ index) => (index === 0 && isOpen ? "human" : "search");
    return Object.fromEntries(seats.map((seat, index) => [seat, lookUp(this.chosen, seat) ?? usual(index)]));
  }

  /**
   * Everybody moves so many seats towards the first, so neighbours and partners stay as they were.
   * @param {number} steps
   */
  rotate(steps) {
    const [{ seats }, players, names] = [this.setting, this.players(), this.names];
    const from = (/** @type {number} */ index) => seats[(index + steps) % seats.length];
    this.chosen = Object.fromEntries(seats.map((seat, index) => [seat, players[from(index)]]));
    this.names = Object.fromEntries(seats.map((seat, index) => [seat, lookUp(names, from(index)) ?? ""]));
  }

  drawLots() {
    this.rotate(Math.floor(Math.random() * this.setting.seats.length));
    this.hasDrawnLots = true;
    return this.change((other) => other === this.setting, "lots");
  }

  /**
   * Changes to the setting that passes the test and is most like the present one.
   * @param {(setting: Setting) => boolean} test
   * @param {string} field the control that keeps the focus
   */
  async change(test, field) {
    const { options } = this.setting;
    const distance = (/** @type {Setting} */ other) =>
      Object.keys(options).filter((name) => options[name] !== other.options[name]).length;
    [this.setting] = this.page.settings.filter(test).sort((one, other) => distance(one) - distance(other));
    await this.draw();
    [...this.element.querySelectorAll("button, input, select")]
      .map((each) => /** @type {HTMLElement} */ (each))
      .find((each) => each.dataset.field === field)
      ?.focus();
  }

  async draw() {
    const { page, setting, host } = this;
    const { language, say } = host;
    const look = await lookOf(setting, language, this.page.images);
    if (setting !== this.setting) return;
    const counts = [...new Set(page.settings.map(({ seats }) => seats.length))].sort((one, other) => one - other);
    const count = (/** @type {number} */ number) =>
      button(String(number), () => this.change(({ seats }) => seats.length === number, String(number)), {
        "aria-pressed": String(number === setting.seats.length),
        "data-field": number,
      });
    /** @type {(key: string, content: Child) => HTMLElement} */
    const group = (key, content) => html("fieldset", {}, html("legend", {}, say(key)), content);
    const about = look.rules.find(({ section }) => section === "game")?.text.split(/\n|(?<=[^\d\s][.!?])\s/)[0];
    fill(
      this.element,
      html("div", { class: "cover" }, coverPicture(look), about && html("p", {}, about)),
      html(
        "div",
        { class: "form" },
        counts.length > 1 && group("how-many", html("div", { class: "choices" }, counts.map(count))),
        group("who-plays", [
          Object.entries(this.players()).map(([seat, player]) => this.seatRow(look.scene, seat, player)),
          setting.seats.length > 1 && button(`🎲 ${say("lots")}`, () => this.drawLots(), { "data-field": "lots" }),
          this.hasDrawnLots && html("small", { role: "status" }, say("lots-drawn")),
        ]),
        page.options.length > 0 &&
          group(
            "options",
            page.options.map((option) => this.optionRow(option, new Narrator(look.vocabulary, host.sayEvent))),
          ),
        page.houseRules.length > 0 &&
          group(
            "house-rules",
            html(
              "ul",
              {},
              page.houseRules.map((title) => html("li", {}, title[language])),
            ),
          ),
        button(say("start"), () => host.start(this.setting, this.players(), this.names), { class: "primary" }),
        html("div", { class: "choices" }, host.more),
      ),
    );
  }

  /**
   * @param {Scene} scene
   * @param {string} seat
   * @param {string} player
   */
  seatRow(scene, seat, player) {
    const { say } = this.host;
    const levels = Object.entries(this.page.levels).map(([level, rounds]) => [
      level === "normal" ? "search" : player === `search:${level}` ? player : `search:${rounds}`,
      level,
    ]);
    const kinds = new Map(
      [["human", "human"], ["random", "random"], ["greedy", "greedy"], ...levels].map(([value, key]) => [
        value,
        say(key),
      ]),
    );
    if (!kinds.has(player)) kinds.set(player, `${say("robot")}: ${player}`);
    const options = [...kinds].map(([value, text]) =>
      html("option", { value, selected: value === player }, `${value === "human" ? "🙂" : "🤖"} ${text}`),
    );
    const select = html("select", { name: seat, change: () => void (this.chosen[seat] = select.value) }, options);
    const label = capitalised(scene.seats[seat].label);
    const name = nameField(say, label, lookUp(this.names, seat) ?? "", (typed) => (this.names[seat] = typed));
    select.ariaLabel = label;
    return html("div", { class: "row" }, seatPicture(scene, seat), name, select);
  }

  /**
   * @param {PageData["options"][number]} option
   * @param {Narrator} narrator
   */
  optionRow({ name, usual, title, text }, narrator) {
    const { language } = this.host;
    const fits = (/** @type {Setting} */ other) => other.seats.length === this.setting.seats.length;
    const values = [...new Set(this.page.settings.filter(fits).map(({ options }) => options[name]))];
    values.sort((one, other) => (typeof one === "number" ? one - Number(other) : 0));
    const choose = (/** @type {Plain} */ value) =>
      this.change((other) => fits(other) && other.options[name] === value, name);
    const [now, common] = [this.setting.options[name], { name, "data-field": name, disabled: values.length < 2 }];
    /** @type {HTMLSelectElement} */
    const select = html(
      "select",
      { ...common, change: () => choose(values[select.selectedIndex]) },
      values.map((value) => html("option", { selected: value === now }, narrator.name(value))),
    );
    const control =
      typeof usual === "boolean"
        ? html("input", { ...common, type: "checkbox", checked: now === true, change: () => choose(!now) })
        : select;
    const heading = capitalised(title[language] ?? text[language] ?? name.replace(/[-_]/g, " "));
    return html(
      "label",
      { class: "row" },
      html("span", {}, heading, title[language] && text[language] && html("small", {}, text[language])),
      control,
    );
  }
}
