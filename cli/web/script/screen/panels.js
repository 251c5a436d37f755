// Draws what lies beside the board: the players, the zones and the variables.

import { capitalised, html } from "patamat/screen/dom.js";
import { seatPicture } from "patamat/screen/faces.js";
import { scoreSheet, valueChips, valueTrays } from "patamat/screen/layouts/variables.js";
import { trickPanels, zonePanel } from "patamat/screen/layouts/zones.js";
import { lookUp } from "patamat/screen/narration.js";

/**
 * @param {Frame} frame
 * @param {{seat: string, isBot: boolean, isActing: boolean}} player
 */
export function seatPanel(frame, { seat, isBot, isActing }) {
  const { scene, view, say } = frame;
  const index = Object.keys(scene.seats).indexOf(seat);
  const [score, rank] = [view.scores[index], view.ranks[index]];
  const zones = Object.keys(scene.zones).filter(
    (label) => scene.zones[label].owner === seat && !frame.hands.includes(label),
  );
  const heading = html(
    "h2",
    {},
    seatPicture(scene, seat),
    html("span", { class: "name" }, capitalised(scene.seats[seat].label)),
    isBot && html("small", { role: "img", "aria-label": say("robot") }, "🤖"),
    rank > 0 && html("span", { class: "rank" }, medal(rank)),
    score !== undefined &&
      html("span", { class: "score" }, html("small", {}, scene.score_label ?? say("score")), ` ${score}`),
  );
  frame.spots.set(seat, heading);
  return html(
    "section",
    { class: "seat", "--seat": scene.seats[seat].colour, "aria-current": isActing && "true" },
    heading,
    html(
      "div",
      { class: "belongings" },
      view.again.includes(seat) && html("span", { class: "chip" }, say("plays-again")),
      view.missing.includes(seat) && html("span", { class: "chip" }, `💤 ${say("misses")}`),
      valueChips(frame, "player", seat),
      !isActing && valueTrays(frame, seat, false),
      zonePanel(frame, "supply", (item) => item.owner === seat),
      zones.map((label) => zonePanel(frame, label)),
    ),
  );
}

/** @param {number} rank */
export function medal(rank) {
  return ["🥇", "🥈", "🥉"][rank - 1] ?? `${rank}.`;
}

/**
 * The middle of the table: the zones and variables that are nobody's, and what the player who acts has to hand.
 * @param {Frame} frame
 * @param {string | null | undefined} acting
 */
export function commonPanels(frame, acting) {
  const { zones, seats } = frame.scene;
  const common = Object.keys(zones).filter((label) => !lookUp(seats, zones[label].owner));
  const chips = [...valueChips(frame, "game"), ...valueChips(frame, "other")];
  const families = [...new Set(common.map((label) => zones[label].family))].map((family) =>
    common
      .filter((label) => zones[label].family === family)
      .flatMap((label) => zonePanel(frame, label, (item) => label !== "supply" || !item.owner) ?? []),
  );
  // Zones of one kind stay side by side, so the largest family decides how large all the cards can be.
  const across = Math.max(0, ...families.map((panels) => panels.length));
  const grouped = () => families.map((panels) => panels.length > 0 && html("div", { class: "family" }, panels));
  return [
    across > 1 ? html("div", { class: "families", "--across": across }, grouped()) : families,
    trickPanels(frame),
    scoreSheet(frame, acting),
    valueTrays(frame, "", true),
    acting && valueTrays(frame, acting, true),
    chips.length > 0 && html("div", { class: "chips" }, chips),
  ];
}
