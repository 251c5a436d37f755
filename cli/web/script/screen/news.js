// Picks the news out of a seat's events, as cli/presentation/narration/news.py does.

import { lookUp } from "patamat/screen/wording.js";

const ALWAYS_TOLD = ["turn", "move", "roll", "rank", "round", "told", "asked"];
const LEG = 0;

/**
 * @param {GameEvent[]} events
 * @param {Vocabulary} vocabulary
 */
export function newsOf(events, vocabulary, old = 0) {
  /** @type {News[]} */
  const news = [];
  /** @type {News[]} */
  let legs = [];
  /** @type {Map<string | undefined, number>} */
  const covered = new Map();
  /** @type {Map<unknown, News>} */
  const shown = new Map();
  let rolled = 0;
  for (const [index, seen] of events.entries()) {
    /** @type {News} */
    const event = { ...seen, index };
    const [kind, last] = [event.event, news.at(-1)];
    if (kind === "roll") rolled = (last?.event === "roll" ? rolled : 0) + Number(/(?: |^)(\d+)$/.exec(event.move ?? "")?.[1] ?? 0);
    if (["turn", "move", "roll"].includes(kind)) legs = [];
    if (kind === "show") shown.set(event.at, event);
    if (kind === "hide" && "card" in event && !lookUp(vocabulary.zones, event.at)) {
      const showing = shown.get(event.at) ?? event;
      event.card = null;
      if (showing.index < old) showing.card = null;
    }
    if (kind === "turn" && last?.event === "turn") news.push({ ...last, event: "idle" });
    const isAttempt = last?.event !== "roll" && vocabulary.attempts.includes((last?.move ?? "").split(" ")[0]);
    if (kind === "turn" && isAttempt && last?.index === index - 1) news.push({ event: "in-vain", index: index - 1 });

    if (kind === "told" || kind === "asked") {
      const { members = 0, covers = 0, sentence = 0, by } = event;
      if (members > index) continue;
      event.gaps = [];
      for (const { gap = 0, value = null } of events.slice(index - members, index)) (event.gaps[gap] ??= []).push(value);
      if (sentence === LEG) {
        legs.push(...event.gaps.map(([to]) => ({ ...event, to: String(to) })));
        continue;
      }
      covered.set(by, Math.max(covered.get(by) ?? -1, index + covers));
      const move = vocabulary.sentences[sentence].is_move ? news.findLastIndex((each) => each.event === "move") : -1;
      if (move >= 0) event.move = news.splice(move, 1)[0].move;
    }
    if (kind === "result" && last?.event === "round") (last.results ??= []).push(event);
    else if (!ALWAYS_TOLD.includes(kind) && index <= (covered.get(event.by) ?? -1)) legs = [];
    else if (kind === "send" && event.piece) {
      news.push(...journeys(event, legs.at(-1)?.by === event.by ? legs : [], rolled, vocabulary));
      legs = [];
    } else if (isNews(event, last, vocabulary)) news.push(event);
  }
  return news;
}

/**
 * @param {News} send
 * @param {News[]} legs
 * @param {number} rolled
 * @param {Vocabulary} vocabulary
 * @returns {News[]}
 */
function journeys(send, legs, rolled, { ends }) {
  const stops = [send.from, ...legs.map((leg) => leg.to), send.to];
  return (legs.length ? [undefined, ...legs.map((leg) => leg.by)] : [send.by]).flatMap((by, at) => {
    const [from, to] = stops.slice(at);
    const [[goal, before], [other, after]] = [from, to].map((cell) => lookUp(ends, cell) ?? /** @type {const} */ (["", 0]));
    const bounces = goal && goal === other && after > 0 && before + after === rolled;
    if (bounces && !/^(rule|card) /.test(by ?? "")) return { ...send, event: "bounce", from, to, at: goal, by };
    return from === to ? [] : { ...send, from, to, by };
  });
}

/**
 * @param {News} event
 * @param {News | undefined} last
 * @param {Vocabulary} vocabulary
 */
function isNews({ event, variable, from, to }, last, { told, zones }) {
  if (variable) return told.includes(variable);
  if (event === "send") return from !== to && !(from === "supply" && lookUp(zones, to)?.owner === null);
  return !["value", "result"].includes(event) && !(event === "end" && last?.event === "rank");
}
