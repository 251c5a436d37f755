// Puts a game's things, places and moves into words, as cli/presentation/narration/wording.py does.

import { capitalised } from "patamat/screen/dom.js";

const DIRECTIONS = ["from", "to", "at"];
const GENDERS = ["masculine", "feminine", "neuter"];
const PLAIN = "nominative";

/**
 * Looks a stranger's name up, which may well be `constructor`.
 * @template T
 * @param {Record<string, T>} record
 * @param {string | null | undefined} key
 */
export function lookUp(record, key) {
  return typeof key === "string" && Object.hasOwn(record, key) ? record[key] : undefined;
}

export class Words {
  /**
   * @param {Vocabulary} vocabulary
   * @param {Say} say the catalogue's `events`
   */
  constructor(vocabulary, say) {
    this.vocabulary = vocabulary;
    this.say = say;
  }

  /**
   * Any value of a view or an event: `red`, `pawn of red`, 3, true.
   * @param {Plain | undefined} value
   * @returns {string}
   */
  name(value, form = PLAIN) {
    const [thing, ...rest] = String(value ?? "none").split(" of ");
    const owner = rest.join(" of ");
    if (!DIRECTIONS.includes(form) || form in this.forms(thing)) return this.owned(thing, owner, form);
    const name = this.owned(thing, owner);
    const kind = this.zone(String(value)) ? (owner ? "own" : "zone") : name.includes(" ") ? "titled" : "cell";
    return this.say(form, { name, kind });
  }

  /**
   * @param {string} thing
   * @param {string | null | undefined} owner
   */
  owned(thing, owner, form = PLAIN) {
    const [name, { seats }] = [this.title(thing), this.vocabulary];
    const shown = this.forms(thing)[form] || (seats.includes(thing) ? this.say("seat", { name, form }) : name);
    if (!owner || owner.toLowerCase() === thing.toLowerCase()) return shown;
    if (!seats.includes(owner)) return `${shown} (${this.name(owner)})`;
    return this.say("owned", { thing: shown, owner: this.name(owner, "genitive") });
  }

  /** @param {string} thing */
  title(thing) {
    return lookUp(this.vocabulary.names, thing) ?? thing;
  }

  /** @param {string} thing */
  forms(thing) {
    return lookUp(this.vocabulary.forms, this.title(thing)) ?? {};
  }

  /** @param {string | null | undefined} label */
  zone(label) {
    return lookUp(this.vocabulary.zones, label);
  }

  /**
   * The file's own words for a whole move, if it has any.
   * @param {string} spelling
   */
  offer(spelling) {
    const spelt = spelling.split(" ");
    const found = this.vocabulary.offers.find(
      ({ words }) => words.length === spelt.length && words.every((word, at) => (word ?? spelt[at]) === spelt[at]),
    );
    const values = spelt.map((word) => word.split("+").map((it) => (/^\d+$/.test(it) ? Number(it) : it)));
    return found && this.filled(found.template, values);
  }

  /** @param {string} spelling */
  move(spelling) {
    const [verb, ...rest] = spelling.split(" ");
    const words = [lookUp(this.vocabulary.verbs, verb) || this.word(verb), ...rest.map((word) => this.word(word))];
    return this.offer(spelling) ?? words.join(" ");
  }

  /** @param {string} word of a move, or a card's face */
  word(word) {
    const shown = (/** @type {string} */ each) => lookUp(this.vocabulary.cards, each) || this.name(each);
    return word.split("+").map(shown).join("+");
  }

  /** @param {(Plain | undefined)[]} values */
  listed(values, form = PLAIN) {
    const names = values.map((value) => this.name(value, form));
    const last = names.pop() ?? this.name(null);
    return names.length ? this.say("and", { first: names.join(", "), last }) : last;
  }

  /**
   * @param {(Plain | undefined)[]} values
   * @param {string[]} words
   */
  agreeing([value, ...more], words) {
    const last = words.length - 1;
    if (value === undefined || more.length) return words[last];
    if (typeof value !== "string") return words[Math.min(Number(this.say("plural", { count: Number(value) })), last)];
    const gender = this.forms(value.split(" of ")[0]).gender ?? GENDERS[0];
    return words[gender === "plural" ? last : Math.min(GENDERS.indexOf(gender), last - 1)];
  }

  /**
   * @param {Template} template
   * @param {Plain[][]} values
   */
  filled(template, values) {
    const whole = template.reduce((/** @type {string} */ text, piece) => {
      if (typeof piece === "string") return text + piece;
      const value = values[piece.gap] ?? [];
      const words = piece.words ? this.agreeing(value, piece.words) : this.listed(value, piece.form);
      return text + (/[.!?] $/.test(text) ? capitalised(words) : words);
    }, "");
    return whole.trim();
  }
}
