// Tells events in words. It mirrors cli/presentation/narration/narrator.py, and a test holds the two together.

const MOST_LISTED = 8; // beyond this, things are counted
const MOST_PLACES = 4;

/**
 * Looks a stranger's name up, which may well be `constructor`.
 * @template T
 * @param {Record<string, T>} record
 * @param {string | null | undefined} key
 */
export function lookUp(record, key) {
  return typeof key === "string" && Object.hasOwn(record, key) ? record[key] : undefined;
}

export class Narrator {
  /**
   * @param {Vocabulary} vocabulary
   * @param {Say} say the catalogue's `events`
   */
  constructor(vocabulary, say) {
    this.vocabulary = vocabulary;
    this.say = say;
  }

  /**
   * Like events that follow each other share a line.
   * @param {GameEvent[]} events
   * @returns {Line[]}
   */
  tell(events) {
    /** @type {GameEvent[][]} */
    const groups = [];
    /** @type {Map<string, GameEvent[]>} */
    const alike = new Map();
    events
      .filter((event) => this.isNews(event))
      .forEach((event, index, all) => {
        if (event.event !== all[index - 1]?.event || event.by !== all[index - 1]?.by) alike.clear();
        const likeness = JSON.stringify(this.likeness(event) ?? index);
        if (!alike.has(likeness)) alike.set(likeness, groups[groups.push([]) - 1]);
        alike.get(likeness)?.push(event);
      });
    return groups.map((group) => {
      const [first] = group;
      const [event, reason] = [this.sentence(group), lookUp(this.vocabulary.reasons, first.by)];
      const text = reason ? this.say("because", { event, reason }) : event;
      return { kind: first.event, text, seat: first.player ?? first.owner ?? null };
    });
  }

  /**
   * Any value of a view or an event: `red`, `pawn of red`, 3, true.
   * @param {Plain | undefined} value
   * @returns {string}
   */
  name(value) {
    const [thing, ...owner] = String(value ?? "none").split(" of ");
    return this.owned(thing, owner.join(" of "));
  }

  /**
   * @param {string} thing
   * @param {string | null | undefined} owner
   */
  owned(thing, owner) {
    const shown = lookUp(this.vocabulary.names, thing) ?? thing;
    if (!owner || owner.toLowerCase() === thing.toLowerCase()) return shown;
    const whose = lookUp(this.vocabulary.owners, owner);
    return whose ? this.say("owned", { thing: shown, owner: whose }) : `${shown} (${this.name(owner)})`;
  }

  /** @param {string} spelling */
  move(spelling) {
    const [verb, ...rest] = spelling.split(" ");
    return [lookUp(this.vocabulary.verbs, verb) || this.word(verb), ...rest.map((word) => this.word(word))].join(" ");
  }

  /** @param {string} word of a move, or a card's face */
  word(word) {
    const shown = (/** @type {string} */ each) => lookUp(this.vocabulary.cards, each) || this.name(each);
    return word.split("+").map(shown).join("+");
  }

  /** @param {string | null | undefined} label */
  zone(label) {
    return lookUp(this.vocabulary.zones, label);
  }

  /** @param {GameEvent} event */
  isNews(event) {
    if (event.variable) return this.vocabulary.told.includes(event.variable);
    if (event.event !== "send") return true;
    const isUnpacked = "card" in event && event.from === "supply" && this.zone(event.to)?.owner === null;
    return event.from !== event.to && !isUnpacked;
  }

  /** @param {GameEvent} event */
  likeness(event) {
    if (event.event === "roll") return [event.player, event.die, event.move === null];
    if (!["send", "show", "hide"].includes(event.event)) return null;
    const zones = [event.from, event.to, event.at].map((end) => (this.zone(end) ? end : null));
    return "card" in event || zones.some(Boolean) ? [event.piece, event.owner, !event.card, ...zones] : null;
  }

  /** @param {GameEvent[]} group */
  sentence(group) {
    const [event] = group;
    const [kind, many, player] = [event.event, group.length > 1 ? "-many" : "", this.name(event.player)];
    if (kind === "move")
      return this.say(event.move ? "move" : "secret-move", { player, move: this.move(event.move ?? "") });
    if (kind === "roll") return this.rolls(group, player);
    if (kind === "send") return this.journey(group, many);
    if (kind === "show" || kind === "hide")
      return this.say(kind + many, { item: this.items(group), at: this.places(group, "at") });
    if (kind === "shuffle") return this.say(kind, { at: this.places(group, "at") });
    if (event.players) {
      const key = (event.place === 1 ? "first" : "rank") + (event.players.length > 1 ? "-many" : "");
      return this.say(key, { player: event.players.map((each) => this.name(each)).join(", "), place: event.place });
    }
    if (event.variable) {
      const value = (event.value ?? null) === null && kind !== "set" ? this.say("unknown") : this.name(event.value);
      return this.say(kind === "shown" ? "set" : kind, { variable: this.owned(event.variable, event.of), value });
    }
    return this.say(kind, { player });
  }

  /**
   * @param {GameEvent[]} group
   * @param {string} player
   */
  rolls(group, player) {
    if (!group[0].move) return this.say("secret-roll", { player });
    const words = group.map((event) => (event.move ?? "").split(" "));
    const faces = words.map((each) =>
      each
        .slice(each.length > 1 ? 1 : 0)
        .map((word) => this.name(word))
        .join(" "),
    );
    const key = group.length > MOST_LISTED ? "roll-many" : words[0][0] === "roll" ? "roll" : "roll-other";
    return this.say(key, { player, faces: faces.join(", "), die: this.name(group[0].die), count: group.length });
  }

  /**
   * @param {GameEvent[]} group
   * @param {string} many
   */
  journey(group, many) {
    const [event] = group;
    const [item, zone] = [this.items(group), this.zone(event.to)];
    if (zone?.home && zone.owner === event.owner && !many)
      return this.say("go-home", { item, zone: this.name(zone.name) });
    const isOff = (/** @type {string | null | undefined} */ end) => !end || end === "supply";
    const key = isOff(event.from) ? "arrive" : isOff(event.to) ? "leave" : "go";
    return this.say(key + many, { item, from: this.places(group, "from"), to: this.places(group, "to") });
  }

  /** @param {GameEvent[]} group */
  items(group) {
    const [event, count] = [group[0], group.length];
    if (event.piece) {
      const item = this.owned(event.piece, event.owner);
      return count > 1 ? this.say("pieces", { item, count }) : item;
    }
    if (event.card && count <= MOST_LISTED) return group.map((each) => this.word(each.card ?? "")).join(", ");
    return this.say("cards", { count });
  }

  /**
   * @param {GameEvent[]} group
   * @param {"from" | "to" | "at"} end
   */
  places(group, end) {
    const labels = [...new Set(group.map((event) => event[end]))];
    if (labels.length > MOST_PLACES) return this.say("board");
    const zone = this.zone(labels[0]);
    if (zone && !zone.owner) return this.say("zone", { zone: this.name(zone.name) });
    return labels.map((label) => (label ? this.name(label) : this.say("unknown"))).join(", ");
  }
}
