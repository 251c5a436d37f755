// Says what a choice does to a game's length and fairness.

import { capitalised, html } from "patamat/screen/dom.js";

/** @param {number} share */
const percent = (share) => Math.round(100 * Math.abs(share));

/**
 * @param {Forecast} forecast
 * @param {Say} say
 * @param {string} language
 */
export function forecastParts({ chosen, usual, length, seats }, say, language) {
  const { shares, fairness, unfinished } = chosen;
  const best = seats[shares.indexOf(Math.max(...shares))]?.[language];
  const change =
    length &&
    say(length.finding === "unclear" ? "length-unclear" : length.finding, { percent: percent(length.change ?? 0) });
  const { format } = new Intl.NumberFormat(language, { style: "percent" });
  const bars = shares.map((share, at) => [
    html("span", {}, capitalised(seats[at][language])),
    html("meter", { value: share }),
    html(
      "span",
      {},
      format(share),
      usual?.shares[at] !== undefined && html("small", {}, say("usually", { value: format(usual.shares[at]) })),
    ),
  ]);
  return [
    html("p", {}, `⏱ ${say("moves", { count: Math.round(chosen.moves) })} `, change && html("b", {}, change)),
    unfinished > 0 && html("p", {}, say("unfinished", { percent: percent(unfinished) })),
    fairness && html("p", {}, `⚖️ ${say(fairness, { seat: best })}`),
    html("div", { class: "shares" }, bars),
    html("small", {}, say("by-robots", { count: chosen.games.toLocaleString(language) })),
  ];
}
