// The offline page: the change between the lobby and the table, and the game that is kept.

import { Device } from "patamat/engine/device.js";
import { loadMachine, RulesFailure } from "patamat/engine/machine.js";
import { Referee } from "patamat/engine/referee.js";
import { BadSave, openSave, saveText } from "patamat/engine/saves.js";
import { KeptGame } from "patamat/kept_game.js";
import { agreed } from "patamat/screen/confirmation.js";
import { button, html, showDialog } from "patamat/screen/dom.js";
import { Lobby } from "patamat/screen/lobby.js";
import { pageData, Shell } from "patamat/shell.js";
import { download } from "patamat/storage.js";
import { lookOf } from "patamat/unpack.js";
/** @import { OfflineGame } from "patamat/engine/saves.js" */

/** @param {Referee} referee */
const movesOfPeople = ({ steps, humans }) =>
  steps.filter((it) => humans.includes(it.chooser ?? it.roller ?? "")).length;

class Page {
  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    this.shell = new Shell(data, this);
    this.kept = new KeptGame(data.key, () => this.giveWay());
    /** @type {OfflineGame | null} */
    this.game = null;
    /** @type {Lobby | null} While it is shown. */
    this.lobby = null;
  }

  /** Goes on with the kept game, if there is one. */
  async begin() {
    const text = (this.kept.known = this.kept.read());
    if (text) await this.explainingFaults(async () => this.sitDown(await openSave(this.data, text, this.data.watch)));
    if (!this.shell.table) await this.showLobby();
  }

  redraw() {
    return this.shell.table && this.game ? this.sitDown(this.game) : this.showLobby();
  }

  menu() {
    const { data, game, kept } = this;
    const [say, earlier] = [this.shell.say, kept.earlier];
    return [
      button(say("new-game"), () => this.showLobby()),
      earlier && button(say("earlier-game"), () => this.open(earlier, data.watch)),
      game && button(say("save"), () => download(`${data.name}.json`, saveText(data, game, data.images))),
      button(say("open"), () => this.openFile()),
    ];
  }

  /** Another tab has played on, so what this one shows is out of date. */
  giveWay() {
    const { shell, data } = this;
    if (!this.game) return;
    [this.game, this.lobby] = [null, null];
    const back = button(shell.say("play-here"), () => this.begin(), { class: "primary" });
    const form = html("div", { class: "form" }, html("p", {}, shell.say("elsewhere")), back);
    shell.frame(data.titles[shell.language], null, html("main", { class: "lobby" }, form));
  }

  /** @param {boolean} isRematch then the next player begins */
  async showLobby(isRematch = false) {
    const { shell, game, data } = this;
    const { language, say } = shell;
    const more = [
      game && !game.referee.over && button(say("go-on"), () => this.sitDown(game)),
      button(say("open"), () => this.openFile(), { class: "quiet" }),
      shell.languageButtons().filter((each) => each.ariaPressed === "false"),
    ];
    const host = { language, say, sayEvent: shell.speaker("events"), more, start: this.start.bind(this) };
    const lobby = new Lobby(data, host, game && { ...game, players: game.referee.players });
    const { setting, chosen, names } = this.lobby ?? lobby;
    this.lobby = Object.assign(lobby, { setting, chosen, names });
    if (isRematch) lobby.rotate(1);
    await lobby.draw();
    const rules = shell.rulesTool(data, () => lookOf(lobby.setting, language, data.images));
    shell.frame(data.titles[language], rules, lobby.element);
  }

  /**
   * @param {Setting} setting
   * @param {Record<string, string>} players
   * @param {Record<string, string>} names
   */
  async start(setting, players, names) {
    const [{ say }, last] = [this.shell, this.game?.referee];
    const isUnfinished = last ? !last.over && movesOfPeople(last) > 0 : this.kept.isStale;
    if (isUnfinished && !(await agreed(say, say("new-game"), say("unfinished"), say("begin-anyway")))) return;
    const seed = this.data.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    await this.explainingFaults(async () =>
      this.changeTo({ referee: new Referee(await loadMachine(setting), seed, players), setting, names }),
    );
  }

  /** @param {OfflineGame} game */
  changeTo(game) {
    if (!this.game || this.kept.isStale || movesOfPeople(this.game.referee) > 0) this.kept.setAside();
    return this.sitDown(game);
  }

  /** @param {OfflineGame} game */
  async sitDown(game) {
    const { shell, data } = this;
    const look = await lookOf(game.setting, shell.language, data.images);
    const device = new Device(game.referee, this.keeper(game));
    [this.game, this.lobby] = [game, null];
    const table = shell.showTable(device, {
      game: data,
      look,
      names: game.names,
      playAgain: () => this.showLobby(true),
    });
    void this.explainingFaults(() => table.run());
  }

  /**
   * What keeps a game after each change. One that has lost moves to changed rules stays whole until a person plays on.
   * @param {OfflineGame} game
   */
  keeper(game) {
    const { shell, kept, data } = this;
    const [{ referee }, made] = [game, movesOfPeople(game.referee)];
    const counts = { kept: referee.moves.length, all: referee.moves.length + (game.dropped ?? 0) };
    shell.notice.textContent = game.dropped ? shell.say("dropped", counts) : "";
    let version = game === this.game ? referee.version : -1;
    return () => {
      if (version === referee.version || (game.dropped && movesOfPeople(referee) === made)) return;
      if (kept.isStale) return this.giveWay();
      if (game.dropped) kept.setAside();
      [version, game.dropped] = [referee.version, 0];
      shell.notice.textContent = kept.write(saveText(data, game)) ? "" : shell.say("not-kept");
    };
  }

  openFile() {
    const input = html("input", { type: "file", accept: ".json,application/json" });
    input.addEventListener("change", async () => this.open((await input.files?.[0]?.text()) ?? ""));
    input.click();
  }

  /**
   * @param {string} text a save
   * @param {boolean} forgiving
   */
  open(text, forgiving = false) {
    return this.explainingFaults(async () => this.changeTo(await openSave(this.data, text, forgiving)));
  }

  /** @param {() => Promise<void>} attempt */
  async explainingFaults(attempt) {
    const { say } = this.shell;
    try {
      await attempt();
    } catch (error) {
      if (error instanceof BadSave) showDialog(say, say("open"), html("p", {}, say(error.message)));
      else if (error instanceof RulesFailure)
        showDialog(say, say("broken"), html("p", { class: "fault" }, error.message));
      else throw error;
    }
  }
}

await new Page(pageData()).begin();
