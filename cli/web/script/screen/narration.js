// Tells events in words. It mirrors cli/presentation/narration/narrator.py, and a test holds the two together.

import { newsOf } from "patamat/screen/news.js";
import { lookUp, Words } from "patamat/screen/wording.js";

export { lookUp };

const MOST_LISTED = 8; // beyond this, things are counted
const MOST_PLACES = 4;

export class Narrator extends Words {
  /**
   * Like events that follow each other share a line.
   * @param {GameEvent[]} events
   */
  tell(events, old = 0) {
    /** @type {News[][]} */
    const groups = [];
    /** @type {Map<string, News[]>} */
    const alike = new Map();
    newsOf(events, this.vocabulary, old)
      .filter(({ event }) => event !== "asked")
      .forEach((event, index, all) => {
        if (event.event !== all[index - 1]?.event || event.by !== all[index - 1]?.by) alike.clear();
        const likeness = JSON.stringify(this.likeness(event) ?? index);
        if (!alike.has(likeness)) alike.set(likeness, groups[groups.push([]) - 1]);
        alike.get(likeness)?.push(event);
      });
    return groups.map((group) => this.line(group)).filter(({ text }) => text);
  }

  /**
   * What the file asks of whoever is to move after these events.
   * @param {GameEvent[]} events
   */
  question(events) {
    const last = events.at(-1);
    if (last?.event !== "asked") return null;
    return this.ownSentence(newsOf(events.slice(-1 - (last.members ?? 0)), this.vocabulary)[0]);
  }

  /**
   * @param {News[]} group
   * @returns {Line}
   */
  line(group) {
    const [event] = group;
    const { sentences, texts, reasons, endings } = this.vocabulary;
    const [kind, seat, at] = [event.event, event.player ?? event.owner ?? null, event.index];
    if (kind === "told") return { kind, text: this.ownSentence(event), seat, stays: sentences[event.sentence ?? 0].stays, at };
    const says = kind === "show" && group.length === 1 && this.zone(event.at) && lookUp(texts, event.card);
    if (says) return { kind, text: this.say("card-says", { card: this.word(event.card ?? ""), text: says }), seat, stays: true, at };
    const reason = lookUp(reasons, event.by) || (["rank", "end", "round"].includes(kind) && lookUp(endings, event.by));
    const text = reason ? this.say("because", { event: this.sentence(group), reason }) : this.sentence(group);
    const scores = event.results?.map(({ player, score }) => `${this.name(player)}: ${score ?? "?"}`).join(", ");
    return { kind, text: scores ? `${text} (${scores})` : text, seat, stays: kind === "round", at };
  }

  /** @param {News} event */
  ownSentence({ sentence = 0, gaps = [] }) {
    return this.filled(this.vocabulary.sentences[sentence].template, gaps);
  }

  /** @param {News} event */
  likeness(event) {
    if (event.event === "roll") return [event.player, event.die, event.move === null];
    if (!["send", "show", "hide"].includes(event.event)) return null;
    const zones = [event.from, event.to, event.at].map((end) => (this.zone(end) ? end : null));
    return "card" in event || zones.some(Boolean) ? [event.piece, event.owner, !event.card, ...zones] : null;
  }

  /** @param {News[]} group */
  sentence(group) {
    const [event] = group;
    const [kind, player] = [event.event, this.name(event.player)];
    if (kind === "move") {
      const key = event.move ? "move" : "secret-move";
      return this.say(key, { player, move: this.move(event.move ?? "") });
    }
    if (kind === "roll") return this.rolls(group, player);
    if (["send", "bounce", "show", "hide"].includes(kind)) {
      const [from, to, at] = /** @type {const} */ (["from", "to", "at"]).map((end) => this.places(group, end));
      return this.say(kind === "send" ? this.journey(group) : kind, { ...this.items(group), from, to, at });
    }
    if (kind === "barred") return this.say(kind, { player, rule: this.vocabulary.house_rules[event.by ?? ""] });
    if (kind === "shuffle") return this.say(kind, { zone: this.name(event.at) });
    if (event.players) {
      const key = (event.place === 1 ? "first" : "rank") + (event.players.length > 1 ? "-many" : "");
      return this.say(key, { player: this.listed(event.players), place: event.place });
    }
    if (event.variable) {
      const value = (event.value ?? null) === null && kind !== "set" ? this.say("unknown") : this.name(event.value);
      return this.say(kind === "shown" ? "set" : kind, { variable: this.owned(event.variable, event.of), value });
    }
    return this.say(kind, { player });
  }

  /**
   * @param {News[]} group
   * @param {string} player
   */
  rolls(group, player) {
    if (!group[0].move) return this.say("secret-roll", { player });
    const [words, { die }] = [group.map((event) => (event.move ?? "").split(" ")), group[0]];
    const face = (/** @type {string} */ word) => lookUp(lookUp(this.vocabulary.faces, die) ?? {}, word) ?? this.word(word);
    const faces = words.map((each) => (each.length > 1 ? each.slice(1) : each).map(face).join(" ")).join(", ");
    const isNumber = words.every((each) => /^\d+$/.test(each[each.length - 1]));
    const key = words[0][0] !== "roll" ? "roll-other" : isNumber ? "roll" : "roll-word";
    const count = group.length;
    return this.say(count > MOST_LISTED ? "roll-many" : key, { player, faces, die: this.name(die), count });
  }

  /** @param {News[]} group */
  journey([event, ...more]) {
    const zone = this.zone(event.to);
    if (zone?.home && zone.owner === event.owner && !more.length) return "go-home";
    const isOff = (/** @type {string | null | undefined} */ end) => !end || end === "supply";
    return isOff(event.from) ? "arrive" : isOff(event.to) ? "leave" : "go";
  }

  /** @param {News[]} group */
  items(group) {
    const [event, count, { counted }] = [group[0], group.length, this.vocabulary];
    if (event.piece) {
      const item = this.owned(event.piece, event.owner);
      return { item: count > 1 ? this.say("pieces", { item, count }) : item, count };
    }
    if (event.card && count <= MOST_LISTED) {
      const cards = group.map(({ card }) => card ?? "");
      return { item: cards.map((card) => this.word(card)).join(", "), count: this.agreeing(cards, ["", "several"]) ? 2 : 1 };
    }
    return { item: counted.length ? `${count} ${this.agreeing([count], counted)}` : this.say("cards", { count }), count };
  }

  /**
   * @param {News[]} group
   * @param {"from" | "to" | "at"} end
   */
  places(group, end) {
    const labels = [...new Set(group.map((event) => event[end]))];
    const isVague = labels.length > MOST_PLACES || !labels.every(Boolean);
    return isVague ? this.say(end, { kind: "board", name: "" }) : this.listed(labels, end);
  }
}
