// A table at the server: its seats before a game, and then the game.

import { Feed } from "patamat/online/message_queue.js";
import { Line } from "patamat/online/socket.js";
import { noteVisit, visits } from "patamat/online/requests.js";
import { invitationParts, Seats } from "patamat/online/seats.js";
import { agreed } from "patamat/screen/confirmation.js";
import { button, fill, html, showDialog } from "patamat/screen/dom.js";
import { pageData, Shell } from "patamat/shell.js";
import { download } from "patamat/storage.js";

const FLASH_MILLISECONDS = 4000;

class TablePage {
  constructor() {
    const [table, device] = location.hash.slice(1).split("/");
    history.replaceState(null, "", `#${table}`);
    this.shell = new Shell(pageData(), this);
    /** @type {{game: GameData, looks: Translated<Look>} | null} */
    this.rules = null;
    /** @type {TableMessage | null} */
    this.table = null;
    /** @type {Invitation | null} */
    this.invitation = null;
    /** @type {Update | null} The last that has arrived. */
    this.update = null;
    /** @type {Feed | null} While a game is shown. */
    this.feed = null;
    /** What the game's screen was made for. */
    this.shownFor = "";
    this.isOffline = false;
    /** A passing remark, such as why something was refused. */
    this.remark = "";
    /** @type {AbortController | null} Takes back the question whether this device agrees to an undo. */
    this.question = null;
    this.people = html("div", { class: "people" });
    this.wantsSeats = false;
    this.shell.frame("Patamat", null, html("main", { class: "shelf" }, this.say("loading")));
    this.line = new Line({ table, device: device ?? visits().find((visit) => visit.table === table)?.device }, this);
  }

  get say() {
    return this.shell.speaker("shelf");
  }

  get seats() {
    const { table, rules, say, shell } = this;
    const host = { say, sayPage: shell.say, send: (/** @type {object} */ request) => this.line.send(request) };
    return table && rules && new Seats(table, rules.looks[shell.language].scene, host);
  }

  /** @param {ServerMessage} message */
  received(message) {
    const { line } = this;
    if (message.type === "welcome") {
      this.isOffline = false;
      if (!this.invitation) line.send({ type: "invite" });
    } else if (message.type === "game") {
      this.rules = message;
      for (const look of Object.values(message.looks)) look.scene.images = message.game.images;
      noteVisit({ table: line.tokens.table, device: line.tokens.device ?? "", titles: message.game.titles });
    } else if (message.type === "table") this.tableChanged(message);
    else if (message.type === "invite") {
      this.invitation = message;
      this.draw();
    } else if (message.type === "save") download(`${this.rules?.game.name}.json`, message.text);
    else if (message.type !== "pong") {
      if (message.type === "update") this.update = message;
      if (message.type === "refused" && message.reason !== "stale")
        this.flash(this.shell.speaker("refusals")(message.reason));
      this.feed?.push(message);
    }
    this.drawNotice();
  }

  /** @param {string | null} reason */
  lost(reason) {
    const { shell } = this;
    this.isOffline = !reason;
    if (reason) {
      [this.table, this.feed, this.shownFor] = [null, null, ""];
      const again = button(this.say("try-again"), () => this.line.socket || this.line.connect(), { class: "primary" });
      const form = html("div", { class: "form" }, html("p", {}, shell.speaker("refusals")(reason)), again);
      shell.frame("Patamat", shell.shelfTool("."), html("main", { class: "lobby" }, form));
    }
    this.drawNotice();
  }

  /** @param {TableMessage} table */
  tableChanged(table) {
    const [before, version] = [this.table, this.update?.version];
    this.table = table;
    // An undo that is agreed to is followed by an update.
    if (before?.undo && !table.undo)
      setTimeout(() => this.update?.version === version && this.flash(this.say("undo-refused")), 500);
    this.draw();
    void this.askAboutUndo();
  }

  async askAboutUndo() {
    const [{ seats, say, shell }, undo] = [this, this.table?.undo];
    const isAsked = seats?.mine.some(({ seat }) => undo?.waiting.includes(seat));
    if (!(isAsked && undo && seats)) {
      this.question?.abort();
      this.question = null;
    } else if (!this.question) {
      const { signal } = (this.question = new AbortController());
      const text = say("undo-asked", { player: seats.nameOf(undo.seat), turns: Math.max(undo.turns, 1) });
      const yes = await agreed(shell.say, shell.say("undo"), text, say("agree"), signal);
      if (!signal.aborted) this.line.send({ type: "agree", version: this.update?.version, yes });
    }
  }

  /** @param {string} remark */
  flash(remark) {
    this.remark = remark;
    this.drawNotice();
    setTimeout(() => this.remark === remark && remark && this.flash(""), FLASH_MILLISECONDS);
  }

  menu() {
    const shelf = button(this.shell.say("shelf"), () => location.assign("."));
    return [this.feed && button(this.say("people"), () => this.showPeople()), shelf];
  }

  showPeople() {
    showDialog(this.shell.say, this.say("people"), this.people);
  }

  redraw() {
    this.draw();
    this.drawNotice();
  }

  draw() {
    const { table, seats, rules, shell, invitation, say } = this;
    if (!(table && seats && rules)) return;
    document.documentElement.classList.toggle("onlooker", !seats.mine.length);
    document.documentElement.classList.toggle("host", table.is_host);
    fill(this.people, seats.standings(), seats.list(), invitation && invitationParts(invitation, say));
    if (table.stage === "seating") {
      // Somebody else's wish for a rematch does not take the result from under a player's eyes.
      if (!(this.feed && seats.mine.length) || this.wantsSeats) this.showSeats(seats, rules.game);
      return;
    }
    const names = Object.fromEntries(table.seats.map(({ seat, name }) => [seat, name]));
    const wanted = JSON.stringify([table.game, names, shell.language]);
    if (wanted === this.shownFor) return;
    if (this.feed && JSON.parse(this.shownFor)[0] === table.game) this.line.send({ type: "refresh" });
    [this.shownFor, this.wantsSeats, this.feed] = [wanted, false, new Feed((request) => this.line.send(request))];
    const details = { game: rules.game, look: rules.looks[shell.language], names };
    const hasSeat = () => Boolean(this.seats?.mine.length);
    void shell.showTable(this.feed, { ...details, hasSeat, playAgain: () => this.playAgain() }).run();
  }

  playAgain() {
    this.wantsSeats = true;
    if (this.table?.stage === "seating") this.redraw();
    else this.line.send({ type: "rematch" });
  }

  /**
   * @param {Seats} seats
   * @param {GameData} game
   */
  showSeats(seats, game) {
    const [{ shell, say, invitation, line }, { table }] = [this, seats];
    [this.feed, this.shownFor, this.update] = [null, "", null];
    const isFull = table.seats.every(({ player }) => player) && table.seats.some(({ player }) => player === "human");
    const houseRules = game.houseRules.map((title) => title[shell.language]).join(", ");
    const form = html(
      "div",
      { class: "form" },
      html("fieldset", {}, html("legend", {}, say("seats")), seats.list()),
      table.is_host && table.seats.length > 1 && button(`🎲 ${shell.say("lots")}`, () => line.send({ type: "lots" })),
      houseRules && html("p", {}, html("b", {}, `${shell.say("house-rules")}: `), houseRules),
      seats.standings(),
      !seats.mine.length && html("small", {}, say("may-watch")),
      !table.may_start && html("p", { role: "status" }, say(isFull ? "wait-for-host" : "fill-seats")),
      (table.is_host || table.may_start) &&
        button(shell.say("start"), () => line.send({ type: "start" }), {
          class: "primary",
          disabled: !table.may_start,
        }),
    );
    const tools = [
      shell.shelfTool("."),
      shell.rulesTool(game, () => /** @type {Look} */ (this.rules?.looks[shell.language])),
    ];
    const main = html("main", { class: "lobby seating" }, form, invitation && invitationParts(invitation, say));
    shell.frame(game.titles[shell.language], tools, main);
  }

  drawNotice() {
    const { notice } = this.shell;
    const drawn = html("span", {}, this.noticeParts());
    if (drawn.textContent !== notice.textContent) fill(notice, [...drawn.childNodes]);
  }

  /** @returns {Child} */
  noticeParts() {
    const { table, seats, say, line } = this;
    if (this.isOffline) return say("reconnecting");
    if (this.remark || !(table && seats && this.feed)) return this.remark;
    if (table.stage === "too-long") return say("too-long");
    if (table.undo)
      return say("undo-waits", { players: table.undo.waiting.map((seat) => seats.nameOf(seat)).join(", ") });
    if (table.stage !== "playing") return null;
    const awaited = table.seats.find(({ seat }) => seat === this.update?.prompt.seat);
    const open = table.seats.find(({ may_sit, player }) => may_sit && player !== "human");
    if (open) return [say("seat-is-free"), button(say(open.player ? "come-back" : "sit"), () => seats.askName(open))];
    if (!awaited || awaited.is_present || ![null, "human"].includes(awaited.player)) return null;
    const robot = () => line.send({ type: "give", seat: awaited.seat, robot: "search" });
    return [
      say("waiting-for", { player: seats.nameOf(awaited.seat) }),
      awaited.may_give && button(say("let-robot"), robot),
    ];
  }
}

addEventListener("hashchange", () => location.reload());
new TablePage();
