// Sets one game up for a table: how many play, its house rules, its options and its numbers.

import { ask, Refusal } from "patamat/online/requests.js";
import { button, capitalised, fill, html } from "patamat/screen/dom.js";
import { faultList } from "patamat/screen/faults.js";
import { forecastParts } from "patamat/shelf/forecast.js";
import { download } from "patamat/storage.js";
/** @import { Shell } from "patamat/shell.js" */

export class Chooser {
  /**
   * @param {ShelfGame} game
   * @param {Shell} shell
   * @param {(tokens: {table: string, device: string}) => void} opened
   */
  constructor(game, shell, opened) {
    this.game = game;
    this.shell = shell;
    this.opened = opened;
    /** @type {Picked} */
    this.picked = { house: [], players: null, options: {}, numbers: {} };
    /** @type {Described | null} Of the last choice that could be played. */
    this.described = null;
    /** @type {Refusal | null} */
    this.refusal = null;
    /** @type {Forecast | null} */
    this.forecast = null;
    /** @type {string | null} What the server has been asked, and has not yet answered. */
    this.asking = null;
    /** The field that was changed last. A fault is shown beside it. */
    this.field = "";
    this.areNumbersOpen = false;
    this.element = html("div", { class: "form" });
    void this.change("", () => {});
  }

  /**
   * Gives nothing if the choice has changed meanwhile, or the server refuses it.
   * @param {string} action
   */
  async request(action) {
    const [route, asked] = [`shelf/${encodeURIComponent(this.game.name)}/${action}`, JSON.stringify(this.picked)];
    this.asking = action;
    this.draw();
    const answer = await ask(route, this.picked).catch((/** @type {Refusal} */ error) => error);
    this.asking = null;
    if (asked !== JSON.stringify(this.picked)) return void this.change(this.field, () => {});
    this.refusal = answer instanceof Refusal ? answer : null;
    return this.refusal ? undefined : answer;
  }

  /**
   * @param {string} field
   * @param {(picked: Picked) => unknown} change
   */
  async change(field, change) {
    change(this.picked);
    [this.field, this.forecast] = [field, null];
    if (!this.asking) this.described = (await this.request("choice")) ?? this.described;
    this.draw();
  }

  async foresee() {
    this.field = "forecast";
    this.forecast = await this.request("forecast");
    this.draw();
    this.element.querySelector(".forecast")?.scrollIntoView({ block: "center" });
  }

  async open() {
    this.field = "";
    const tokens = await this.request("table");
    this.draw();
    if (tokens) this.opened(tokens);
  }

  draw() {
    const { game, picked, described, shell, refusal, forecast } = this;
    const [say, sayPage] = [shell.speaker("shelf"), shell.say];
    const focused = document.activeElement?.getAttribute("data-field");
    const [counts, file] = [described?.counts ?? game.counts, described?.file];
    const players = picked.players && counts.includes(picked.players) ? picked.players : counts[0];
    const count = (/** @type {number} */ number) =>
      button(String(number), () => this.change("", () => (picked.players = number)), {
        "aria-pressed": String(number === players),
        "data-field": `players ${number}`,
      });
    /** @type {(key: string, rows: Child[]) => Child} */
    const group = (key, rows) => rows.length > 0 && html("fieldset", {}, html("legend", {}, sayPage(key)), rows);
    const [numbers, disabled] = [described?.numbers ?? [], Boolean(this.asking || refusal?.faults.length)];
    const toggle = (/** @type {Event} */ { target }) =>
      (this.areNumbersOpen = target instanceof HTMLDetailsElement && target.open);
    fill(
      this.element,
      counts.length > 1 && group("how-many", [html("div", { class: "choices" }, counts.map(count))]),
      group(
        "house-rules",
        game.house.map((rule) => this.houseRuleRow(rule)),
      ),
      group(
        "options",
        (described?.options ?? []).map((option) => this.optionRow(option)),
      ),
      numbers.length > 0 &&
        html(
          "details",
          { open: this.areNumbersOpen, toggle },
          html("summary", {}, say("numbers")),
          html(
            "fieldset",
            {},
            numbers.map((number) => this.numberRow(number)),
          ),
        ),
      html(
        "div",
        { class: "choices wide" },
        button(`⚖️ ${say(this.asking === "forecast" ? "playing" : "forecast")}`, () => this.foresee(), { disabled }),
        file && button(`💾 ${say("take-away")}`, () => download(file.name, file.text), { disabled }),
      ),
      forecast && html("div", { class: "forecast", role: "status" }, forecastParts(forecast, say, shell.language)),
    );
    if (!this.element.querySelector(".trouble")) this.element.append(this.trouble(this.field) || "");
    const isWaiting = this.asking && this.asking !== "forecast";
    this.element.append(
      button(say(isWaiting ? "loading" : "open-table"), () => this.open(), { class: "primary", disabled }),
    );
    const fields = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("[data-field]")]);
    fields.find((each) => each.dataset.field === focused)?.focus({ preventScroll: true });
  }

  /** @param {string} field */
  trouble(field) {
    const { refusal, shell } = this;
    const [say, faults] = [shell.speaker("shelf"), refusal?.faults ?? this.described?.warnings ?? []];
    if (field !== this.field || this.asking || !(refusal || faults.length)) return null;
    const isClash = field.startsWith("house ") && this.picked.house.length > 1;
    const key = !refusal ? "dropped" : isClash ? "clash" : "misfit";
    const heading = refusal && !faults.length ? shell.speaker("refusals")(refusal.message) : say(key);
    return html("div", { class: "trouble", role: "alert" }, html("h3", {}, heading), faultList(faults.slice(0, 2)));
  }

  /**
   * @param {string} field
   * @param {"label" | "div"} kind
   * @param {{title: Translated<string | null>, text: Translated<string | null>, name: string}} about
   * @param {Child} control
   */
  row(field, kind, { title, text, name }, control) {
    const { language } = this.shell;
    const words = [capitalised(title[language] ?? name.replace(/[-_]/g, " ")), html("small", {}, text[language])];
    return [html(kind, { class: "row" }, html("span", {}, words), control), this.trouble(field)];
  }

  /** @param {ShelfEntry} rule */
  houseRuleRow(rule) {
    const [field, checked] = [`house ${rule.name}`, this.picked.house.includes(rule.name)];
    const change = () =>
      this.change(
        field,
        (it) => (it.house = checked ? it.house.filter((name) => name !== rule.name) : [...it.house, rule.name]),
      );
    return this.row(field, "label", rule, html("input", { type: "checkbox", checked, change, "data-field": field }));
  }

  /** @param {Described["options"][number]} option */
  optionRow(option) {
    const [{ name, choices }, field, { options }] = [option, `option ${option.name}`, this.picked];
    const now = Object.hasOwn(options, name) ? options[name] : option.value;
    const choose = (/** @type {Plain} */ value) => this.change(field, () => (options[name] = value));
    /** @type {HTMLSelectElement} */
    const select = html(
      "select",
      { "data-field": field, change: () => choose(choices[select.selectedIndex].value) },
      choices.map(({ value, title }) => html("option", { selected: value === now }, title[this.shell.language])),
    );
    const box = html("input", {
      type: "checkbox",
      checked: now === true,
      "data-field": field,
      change: () => choose(!now),
    });
    return this.row(field, "label", option, typeof option.usual === "boolean" ? box : select);
  }

  /** @param {Described["numbers"][number]} number */
  numberRow(number) {
    const [{ name, least, most, usual }, field, { numbers }] = [number, `number ${number.name}`, this.picked];
    const [say, title] = [this.shell.speaker("shelf"), number.title[this.shell.language]];
    const now = Object.hasOwn(numbers, name) ? numbers[name] : usual;
    const set = (/** @type {number} */ value) =>
      this.change(field, () => (numbers[name] = Math.max(least, Math.min(most, Math.round(value) || 0))));
    /** @type {(key: string, sign: string, value: number) => HTMLElement} */
    const step = (key, sign, value) =>
      button(sign, () => set(value), {
        "aria-label": say(key, { title }),
        "data-field": `${key} ${field}`,
        "data-repeats": true,
        disabled: value < least || value > most,
      });
    const attributes = { type: "number", value: now, min: least, max: most, "aria-label": title };
    /** @type {HTMLInputElement} */
    const input = html("input", {
      ...attributes,
      "data-changed": now !== usual,
      change: () => void setTimeout(set, 0, input.valueAsNumber),
    });
    return this.row(
      field,
      "div",
      number,
      html("div", { class: "stepper" }, step("less", "−", now - 1), input, step("more", "+", now + 1)),
    );
  }
}
