// The page: its header and menu, and the change between the lobby and the table.

import { button, fill, html, showDialog } from "./dom.js";
import { listenToKeyboard } from "./keyboard.js";
import { Lobby } from "./lobby.js";
import { loadMachine, RulesFailure } from "./machine.js";
import { Match } from "./match.js";
import { SPEEDS } from "./motion.js";
import { filled, lookUp } from "./narration.js";
import { rulesToRead } from "./reading.js";
import { BadSave, download, openSave, recall, remember, saveText } from "./saves.js";
import { Table } from "./table.js";

class Page {
  /**
   * @param {PageData} data
   * @param {HTMLElement} element
   */
  constructor(data, element) {
    this.data = data;
    this.element = element;
    const wishes = [
      recall(`language:${data.key}`),
      data.language,
      ...navigator.languages.map((each) => each.slice(0, 2)),
    ];
    this.language = wishes.find((wish) => lookUp(data.phrases, wish)) ?? "en";
    this.pace = lookUp(SPEEDS, recall("speed")) ?? SPEEDS.steady;
    /** @type {Say} */
    this.say = (key, gaps = {}) => filled(data.phrases[this.language][key], gaps);
    /** @type {Sitting | null} */
    this.sitting = null;
    /** @type {Table | Lobby | null} */
    this.shown = null;
    this.keptPosition = /** @type {Position | null} */ (null);
    this.notice = html("p", { class: "notice", role: "status" });
    listenToKeyboard(() => {
      if (this.shown instanceof Table && this.shown.prompt.kind === "choose") this.shown.prompt.choice.back();
    });
  }

  async begin() {
    const kept = recall(`game:${this.data.key}`);
    const sitting = kept && (await openSave(this.data, kept, this.data.watch).catch(() => null));
    await (sitting ? this.sitDown(sitting) : this.showLobby());
  }

  /**
   * @param {Child} tools
   * @param {Element} content
   */
  frame(tools, content) {
    const { language, data } = this;
    document.documentElement.lang = language;
    document.title = data.titles[language];
    const always = [this.tool("📖", "rules", () => this.showRules()), this.tool("☰", "menu", () => this.showMenu())];
    fill(
      this.element,
      html("header", {}, html("h1", {}, document.title), html("nav", {}, tools, always)),
      this.notice,
      content,
    );
  }

  /**
   * @param {string} sign
   * @param {string} key
   * @param {() => void} act
   */
  tool(sign, key, act) {
    return button([html("span", { "aria-hidden": "true" }, sign), html("small", {}, this.say(key))], act, {
      class: "tool",
    });
  }

  async showLobby() {
    const { language, say, sitting } = this;
    if (this.shown instanceof Table) this.shown.stop();
    const more = [
      sitting && !sitting.match.over && button(say("go-on"), () => this.sitDown(sitting)),
      button(say("open"), () => this.openFile(), { class: "quiet" }),
      this.languageButtons().filter((each) => each.ariaPressed === "false"),
    ];
    const lobby = new Lobby(
      this.data,
      { language, say, more, start: (setting, players) => this.start(setting, players) },
      sitting,
    );
    if (this.shown instanceof Lobby) Object.assign(lobby, { setting: this.shown.setting, chosen: this.shown.chosen });
    this.shown = lobby;
    await lobby.draw();
    this.frame(null, lobby.element);
  }

  /**
   * @param {Setting} setting
   * @param {string[]} players
   */
  async start(setting, players) {
    const seed = this.data.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    await this.explainingFaults(async () =>
      this.sitDown({ match: new Match(await loadMachine(setting), seed), setting, players }),
    );
  }

  /** @param {Sitting} sitting */
  sitDown(sitting) {
    const { language, say } = this;
    if (this.shown instanceof Table) this.shown.stop();
    const [undo, hint] = [this.tool("↩", "undo", () => table.undo()), this.tool("💡", "hint", () => table.hint())];
    const changed = () => {
      undo.disabled = table.undoPoint() < 0;
      hint.disabled = table.prompt.kind !== "choose";
      if (this.keptPosition === sitting.match.position) return;
      this.keptPosition = sitting.match.position;
      this.notice.textContent = remember(`game:${this.data.key}`, saveText(this.data, sitting)) ? "" : say("not-kept");
    };
    const table = new Table(sitting, {
      language,
      say,
      changed,
      pace: () => this.pace,
      playAgain: () => this.showLobby(),
    });
    this.sitting = sitting;
    this.shown = table;
    this.frame([undo, hint], table.screen.element);
    scrollTo(0, 0);
    table.run();
  }

  languageButtons() {
    return Object.entries(this.data.phrases).map(([language, phrases]) => {
      const choose = () => {
        this.language = language;
        remember(`language:${this.data.key}`, language);
        return this.shown instanceof Table ? this.sitDown(this.shown.sitting) : this.showLobby();
      };
      return button(phrases.language, choose, { lang: language, "aria-pressed": String(language === this.language) });
    });
  }

  showMenu() {
    const { say, data, sitting } = this;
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
      button(say("new-game"), () => this.showLobby()),
      sitting && button(say("save"), () => download(`${data.name}.json`, saveText(data, sitting))),
      button(say("open"), () => this.openFile()),
      html("fieldset", {}, html("legend", {}, say("speed")), html("div", { class: "choices" }, speeds)),
      html("div", { class: "choices" }, this.languageButtons()),
    );
    const dialog = showDialog(say, say("menu"), menu);
  }

  async showRules() {
    const { shown, say, data } = this;
    const tables =
      shown instanceof Table ? shown.match.tables : (await loadMachine(shown?.setting ?? data.settings[0])).tables;
    showDialog(say, say("rules"), rulesToRead(data, tables.looks[this.language], say));
  }

  openFile() {
    const input = html("input", { type: "file", accept: ".json,application/json" });
    input.addEventListener("change", () =>
      this.explainingFaults(async () =>
        this.sitDown(await openSave(this.data, (await input.files?.[0]?.text()) ?? "")),
      ),
    );
    input.click();
  }

  /** @param {() => Promise<void>} attempt */
  async explainingFaults(attempt) {
    try {
      await attempt();
    } catch (error) {
      if (error instanceof BadSave) showDialog(this.say, this.say("open"), html("p", {}, this.say(error.message)));
      else if (error instanceof RulesFailure)
        showDialog(this.say, this.say("broken"), html("p", { class: "fault" }, error.message));
      else throw error;
    }
  }
}

const pageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
await new Page(pageData, document.getElementById("page") ?? document.body).begin();
