// The page: its header and menu, and the change between the lobby and the table.

import { Device } from "patamat/engine/device.js";
import { loadMachine, RulesFailure } from "patamat/engine/machine.js";
import { Referee } from "patamat/engine/referee.js";
import { BadSave, openSave, saveText } from "patamat/engine/saves.js";
import { button, fill, html, showDialog } from "patamat/screen/dom.js";
import { listenToKeyboard } from "patamat/screen/keyboard.js";
import { Lobby } from "patamat/screen/lobby.js";
import { SPEEDS } from "patamat/screen/motion.js";
import { lookUp } from "patamat/screen/narration.js";
import { speaker } from "patamat/screen/phrases.js";
import { rulesToRead } from "patamat/screen/rules_page.js";
import { Table } from "patamat/screen/table.js";
import { download, recall, remember } from "patamat/storage.js";
import { lookOf } from "patamat/unpack.js";
/** @import { OfflineGame } from "patamat/engine/saves.js" */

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
    /** @type {OfflineGame | null} */
    this.game = null;
    /** @type {Table | Lobby | null} */
    this.shown = null;
    this.notice = html("p", { class: "notice", role: "status" });
    listenToKeyboard(() => {
      if (this.shown instanceof Table && this.shown.prompt.kind === "choose") this.shown.prompt.choice.back();
    });
  }

  get say() {
    return speaker(this.language, this.data.phrases[this.language].page);
  }

  get sayEvent() {
    return speaker(this.language, this.data.phrases[this.language].events);
  }

  async begin() {
    const kept = recall(`game:${this.data.key}`);
    const game = kept && (await openSave(this.data, kept, this.data.watch).catch(() => null));
    await (game ? this.sitDown(game) : this.showLobby());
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
    const { language, say, sayEvent, game } = this;
    if (this.shown instanceof Table) this.shown.stop();
    const more = [
      game && !game.referee.over && button(say("go-on"), () => this.sitDown(game)),
      button(say("open"), () => this.openFile(), { class: "quiet" }),
      this.languageButtons().filter((each) => each.ariaPressed === "false"),
    ];
    const lobby = new Lobby(
      this.data,
      { language, say, sayEvent, more, start: (setting, players) => this.start(setting, players) },
      game && { setting: game.setting, players: game.referee.players },
    );
    if (this.shown instanceof Lobby) Object.assign(lobby, { setting: this.shown.setting, chosen: this.shown.chosen });
    this.shown = lobby;
    await lobby.draw();
    this.frame(null, lobby.element);
  }

  /**
   * @param {Setting} setting
   * @param {Record<string, string>} players
   */
  async start(setting, players) {
    const seed = this.data.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    await this.explainingFaults(async () =>
      this.sitDown({ referee: new Referee(await loadMachine(setting), seed, players), setting }),
    );
  }

  /** @param {OfflineGame} game */
  async sitDown(game) {
    const { say, sayEvent, data } = this;
    const look = await lookOf(game.setting, this.language);
    if (this.shown instanceof Table) this.shown.stop();
    const undo = this.tool("↩", "undo", () => table.send("undo"));
    const hint = this.tool("💡", "hint", () => table.send("hint"));
    const changed = () => {
      undo.disabled = !table.update?.can_undo;
      hint.disabled = table.prompt.kind !== "choose";
    };
    let kept = game === this.game ? game.referee.version : -1;
    const keep = () => {
      if (kept === game.referee.version) return;
      kept = game.referee.version;
      this.notice.textContent = remember(`game:${data.key}`, saveText(data, game)) ? "" : say("not-kept");
    };
    const host = { look, say, sayEvent, changed, pace: () => this.pace, playAgain: () => this.showLobby() };
    const table = new Table(new Device(game.referee, keep), host);
    this.game = game;
    this.shown = table;
    this.frame([undo, hint], table.screen.element);
    scrollTo(0, 0);
    void this.explainingFaults(() => table.run());
  }

  languageButtons() {
    return Object.entries(this.data.phrases).map(([language, phrases]) => {
      const choose = () => {
        this.language = language;
        remember(`language:${this.data.key}`, language);
        return this.shown instanceof Table && this.game ? this.sitDown(this.game) : this.showLobby();
      };
      return button(String(phrases.page.language), choose, { lang: language, "aria-pressed": String(language === this.language) });
    });
  }

  showMenu() {
    const { say, data, game } = this;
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
      game && button(say("save"), () => download(`${data.name}.json`, saveText(data, game))),
      button(say("open"), () => this.openFile()),
      html("fieldset", {}, html("legend", {}, say("speed")), html("div", { class: "choices" }, speeds)),
      html("div", { class: "choices" }, this.languageButtons()),
    );
    const dialog = showDialog(say, say("menu"), menu);
  }

  async showRules() {
    const { shown, say, data } = this;
    const setting = (shown instanceof Lobby ? shown : this.game)?.setting ?? data.settings[0];
    showDialog(say, say("rules"), rulesToRead(data, await lookOf(setting, this.language), say));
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
