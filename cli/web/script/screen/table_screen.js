// The table's screen: puts the board, the panels, the tray and the log together for one viewer.

import { Board } from "patamat/screen/board.js";
import { Chronicle } from "patamat/screen/chronicle.js";
import { fill, html } from "patamat/screen/dom.js";
import { seatPicture } from "patamat/screen/faces.js";
import { zonePanel } from "patamat/screen/layouts/zones.js";
import { lookUp, Narrator } from "patamat/screen/narration.js";
import { commonPanels, seatPanel } from "patamat/screen/panels.js";
import { diceRow, promptParts } from "patamat/screen/tray.js";
/** @import { Prompt } from "patamat/screen/tray.js" */

export class TableScreen {
  /**
   * @param {Look} look
   * @param {Say} say
   * @param {Say} sayEvent
   */
  constructor(look, say, sayEvent) {
    this.say = say;
    this.look = look;
    this.narrator = new Narrator(look.vocabulary, sayEvent);
    this.board = this.look.board ? new Board(this.look) : null;
    /** @type {Frame["spots"]} */
    this.spots = new Map();
    this.common = html("div", { class: "common" });
    this.hands = html("div", { class: "hands" });
    this.seats = html("div", { class: "seats" });
    this.heading = html("h2", { "aria-live": "polite" });
    this.dice = html("div");
    this.chronicle = new Chronicle(this.narrator, look.scene, say);
    this.asking = html("div", { class: "asking" });
    this.tray = html(
      "section",
      { class: "tray" },
      this.chronicle.news,
      html("div", { class: "now" }, this.heading, this.dice),
      this.asking,
    );
    this.element = html(
      "main",
      { class: this.board ? "table" : "table boardless" },
      html("div", { class: "stage" }, this.board?.element, this.common, this.hands),
      html(
        "div",
        { class: "side" },
        this.seats,
        this.tray,
        html("section", { class: "log" }, html("h2", {}, say("log")), this.chronicle.log),
      ),
    );
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} players
   * @param {GameEvent[]} events the latest that the viewer has seen
   * @param {Prompt} prompt
   */
  draw(view, players, events, prompt) {
    const { look, narrator, say } = this;
    const { scene, unit } = look;
    const hands = lookUp(look.hands, view.seat) ?? [];
    const taps = prompt.kind === "choose" ? prompt.choice.taps() : [];
    this.spots = new Map();
    const question = narrator.question(events);
    /** @type {Frame} */
    const frame = { scene, unit, narrator, say, view, taps, question, hands, events, leastText: look.leastText, spots: this.spots };
    const acting = "seat" in prompt ? prompt.seat : undefined;
    const lastSent = events.findLast((event) => event.event === "send" && event.piece && lookUp(scene.cells, event.to));

    this.board?.draw(frame, [lastSent?.from ?? "", lastSent?.to ?? ""]);
    fill(this.common, commonPanels(frame, acting));
    const held = frame.hands.flatMap((label) => zonePanel(frame, label) ?? []);
    fill(this.hands, held.length > 0 && seatPicture(scene, view.seat ?? ""), held);
    fill(
      this.seats,
      Object.keys(scene.seats).map((seat) =>
        seatPanel(frame, { seat, isBot: players[seat] !== "human", isActing: seat === acting }),
      ),
    );
    const [heading, asking] = promptParts(frame, prompt);
    fill(this.heading, heading);
    fill(this.dice, prompt.kind !== "over" && diceRow(scene, events));
    fill(this.asking, asking);
    this.element.dataset.prompt = prompt.kind;
    this.tray.classList.toggle("narrowed", prompt.kind === "choose" && prompt.choice.canGoBack);
    this.element.style.setProperty("--seat", lookUp(scene.seats, acting)?.colour ?? "#8a8172");
    this.chronicle.draw(events);
    // Where the table is larger than its part of the screen, it is moved to what the choice is about.
    this.element.querySelector(".stage [data-tap]:not([data-aside], .board *)")?.scrollIntoView({ block: "nearest" });
  }
}
