// What the screen's files hand to each other.

type Value = Plain | Plain[];

/** The id is the screen's own: see tabletop.js. */
interface Item extends SeenItem {
  id: number;
  values?: Record<string, Value>;
}

type ShownEvent = GameEvent & { id?: number; isOnTop?: boolean };

interface View {
  seat: string | null;
  /** By label, such as `t3` or `yard of red`. */
  places: Map<string, Item[]>;
  /** By variable, then by its owner's label; "" for the game. */
  values: Map<string, Map<string, Value>>;
  /** In seat order; 0 for a seat with no place yet. */
  ranks: number[];
  scores: (number | undefined)[];
  again: string[];
  missing: string[];
}

interface Line {
  kind: string;
  text: string;
  seat: string | null;
  /** It must be seen. */
  stays: boolean;
  /** The index of its first event. */
  at: number;
}

/** An event, with all that its line needs. */
interface News extends GameEvent {
  index: number;
  gaps?: Plain[][];
  results?: GameEvent[];
}

/** One tap on the way to a move: on a place, on a card that lies open, on a value that is drawn, or on a button. */
interface Step {
  kind: "place" | "card" | "value" | "button";
  word: string;
  /** What a button's word is. */
  role?: "verb" | "name" | "text";
  /** It is a word of several values, which is built of these. */
  members?: Step[];
  /** It is one of those members; or it follows them, once they are all picked. */
  adds?: boolean;
  confirms?: boolean;
  /** The tap picks a piece up. */
  lifts?: boolean;
  /** The piece that would land there. */
  lands?: Item;
  /** More cells on which the tap counts, such as a whole column. */
  area?: string[];
}

/** Something that can be tapped now. */
interface Tap {
  /** One step, or all that a button stands for. */
  steps: Step[];
  /** The moves that it leads to. */
  moves: string[];
  /** It has been tapped already, or need not be. */
  isHeld?: boolean;
  /** It belongs to an earlier choice, so it is not marked. */
  isAside?: boolean;
  isHinted?: boolean;
  act: () => void;
}

/** All that one drawing of the table needs. */
interface Frame {
  scene: Scene;
  unit: number;
  narrator: import("patamat/screen/narration.js").Narrator;
  say: Say;
  view: View;
  /** The zones into which only the viewer sees. */
  hands: string[];
  /** The latest that the viewer has seen. */
  events: GameEvent[];
  leastText: number;
  taps: Tap[];
  /** What the file asks of whoever is to move. */
  question: string | null;
  /** Drawing notes here where each item (by id) and each place (by label) is. */
  spots: Map<number | string, Element>;
}

type Say = (key: string, gaps?: Record<string, unknown>) => string;
type Child = Node | string | null | undefined | false | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>;
