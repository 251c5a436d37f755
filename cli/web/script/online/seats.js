// Draws who sits where, the invitation, and the evening's standings.

import { button, capitalised, html, showDialog } from "patamat/screen/dom.js";
import { seatPicture } from "patamat/screen/faces.js";
import { nameField } from "patamat/screen/names.js";
import { recall, remember } from "patamat/storage.js";

/** Each robot, and its key in the catalogue. */
const ROBOTS = { random: "random", greedy: "greedy", "search:easy": "easy", search: "normal", "search:hard": "hard" };

export class Seats {
  /**
   * @param {TableMessage} table
   * @param {Scene} scene
   * @param {{say: Say, sayPage: Say, send: (request: object) => void}} host
   */
  constructor(table, scene, host) {
    this.table = table;
    this.scene = scene;
    this.host = host;
  }

  /** @param {string} seat */
  nameOf(seat) {
    return this.table.seats.find((each) => each.seat === seat)?.name || capitalised(this.scene.seats[seat].label);
  }

  get mine() {
    return this.table.seats.filter(({ is_mine, player }) => is_mine && player === "human");
  }

  list() {
    return html(
      "div",
      { class: "occupants" },
      this.table.seats.map((seat) => this.row(seat)),
    );
  }

  /** @param {SeatAtTable} occupant */
  row(occupant) {
    const { say, sayPage, send } = this.host;
    const { seat, player, is_mine, is_present, may_sit, may_give } = occupant;
    const robot = Object.entries(ROBOTS).find(([value]) => value === player)?.[1];
    const status = robot
      ? `🤖 ${sayPage(robot)}`
      : !player
        ? say("free")
        : is_mine
          ? say("here")
          : is_present
            ? "✓"
            : `📴 ${say("away")}`;
    const key = player ? "come-back" : this.mine.length ? "sit-too" : "sit";
    const isSeated = is_mine && player === "human";
    const sit = button(say(key), () => this.askName(occupant), { class: !this.mine.length && "inviting" });
    const own = [
      button("✎", () => this.askName(occupant), { "aria-label": say("rename") }),
      this.table.stage === "seating" &&
        button("✕", () => send({ type: "give", seat }), { "aria-label": say("stand-up") }),
    ];
    return html(
      "div",
      { class: "row", "data-seat": seat, "--seat": this.scene.seats[seat].colour },
      seatPicture(this.scene, seat),
      html("span", {}, html("b", {}, this.nameOf(seat)), html("small", {}, status)),
      isSeated ? own : may_sit && sit,
      may_give && !(isSeated && this.table.stage === "seating") && this.robotChoice(occupant),
    );
  }

  /** @param {SeatAtTable} occupant */
  robotChoice({ seat, player }) {
    const { say, sayPage, send } = this.host;
    const options = [
      html("option", { selected: true, hidden: true }, "🤖"),
      Object.entries(ROBOTS).map(([value, key]) => html("option", { value }, sayPage(key))),
      player && html("option", { value: "" }, say("stand-up")),
    ];
    const change = () => send({ type: "give", seat, robot: select.value || null });
    /** @type {HTMLSelectElement} */
    const select = html("select", { change, "aria-label": say("robot-for", { player: this.nameOf(seat) }) }, options);
    return select;
  }

  /** @param {SeatAtTable} occupant */
  askName({ seat, name }) {
    const { say, sayPage, send } = this.host;
    const isFirst = this.mine.every((each) => each.seat === seat);
    const field = nameField(
      sayPage,
      capitalised(this.scene.seats[seat].label),
      name || (isFirst && recall("name")) || "",
      () => {},
    );
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      if (isFirst) remember("name", field.value);
      send({ type: "sit", seat, name: field.value });
      dialog.close();
    };
    const form = html(
      "form",
      { class: "consent", submit },
      field,
      html("button", { class: "primary" }, say("sit-down")),
    );
    const dialog = showDialog(sayPage, say("your-name"), form);
    field.focus();
  }

  /** By wins, and then by places. Nothing before a game has ended. */
  standings() {
    const { say, send } = this.host;
    const games = this.table.seats[0].places.length;
    const totals = this.table.seats.map((it) => ({
      ...it,
      wins: it.places.filter((place) => place === 1).length,
      sum: it.places.reduce((sum, place) => sum + place, 0),
    }));
    const rows = totals
      .sort((one, other) => other.wins - one.wins || one.sum - other.sum)
      .map(({ seat, player, wins, places }) =>
        html(
          "li",
          {},
          seatPicture(this.scene, seat),
          html(
            "span",
            {},
            this.nameOf(seat),
            player !== "human" && " 🤖",
            html("small", {}, places.map((it) => `${it}.`).join(" ")),
          ),
          html("b", {}, say("wins", { count: wins })),
        ),
      );
    const saves = Array.from({ length: games }, (_, game) =>
      button(`💾 ${say("save-game", { number: game + 1 })}`, () => send({ type: "save", game }), { class: "quiet" }),
    );
    const parts = [html("ol", { class: "result" }, rows), html("div", { class: "choices" }, saves)];
    return games > 0 && html("fieldset", { class: "standings" }, html("legend", {}, say("standings")), parts);
  }
}

/**
 * @param {Invitation} invitation
 * @param {Say} say
 */
export function invitationParts({ base, link, code, qr, is_local }, say) {
  const field = html("input", { type: "text", value: link, readonly: true, "aria-label": say("share") });
  const copied = html("small", { role: "status" });
  const share = () => {
    if (navigator.share) return void navigator.share({ url: link }).catch(() => {});
    field.select();
    // The clipboard's own API is missing on a page that has no TLS.
    if (document.execCommand("copy")) copied.textContent = say("copied");
  };
  return html(
    "div",
    { class: "invitation" },
    html("h2", {}, say("scan")),
    html("img", { src: qr, alt: link }),
    html("p", {}, say("or-code", { address: base.replace(/^http:\/\/|\/$/g, "") })),
    html("b", { class: "code" }, `${code.slice(0, 4)}-${code.slice(4)}`),
    html("div", { class: "link-row" }, field, button(say("share"), share)),
    copied,
    is_local && html("p", { class: "notice" }, say("only-here")),
  );
}
