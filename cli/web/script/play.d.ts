// What the script's files hand to each other.

type Value = Plain | Plain[];

interface Offer {
  number: number;
  weight: number;
  payload: bigint;
  text: string;
}

interface Position {
  words: BigInt64Array;
  /** In the order of their numbers. */
  offers: Offer[];
}

interface Played {
  move: string;
  /** The seat that chose it, or 0 for chance. */
  actor: number;
  /** The seat for which it was rolled in play, or 0. */
  roller: number;
  trace: number[];
}

interface Sitting {
  match: import("./match.js").Match;
  setting: Setting;
  /** Who plays each seat, as a save spells it. */
  players: string[];
}

/** A piece, or a card: null if it lies face down. The id lets it be followed as it moves, and is never drawn. */
interface Item {
  id: number;
  piece?: string | null;
  card?: string | null;
  owner?: string;
  values?: Record<string, Value>;
}

interface View {
  /** By label, such as `t3` or `yard of red`. */
  places: Map<string, Item[]>;
  /** By variable, then by its owner's label; "" for the game. */
  values: Map<string, Map<string, Value>>;
  /** In seat order; 0 for a seat with no place yet. */
  ranks: number[];
  scores: number[] | null;
  again: string[];
  missing: string[];
}

/** An event of `state.history`, with `id` and `arrivesSeen` added for the animation. */
interface GameEvent extends Partial<Item> {
  event: string;
  by?: string;
  player?: string;
  players?: string[];
  place?: number;
  die?: string;
  move?: string | null;
  from?: string | null;
  to?: string | null;
  at?: string;
  arrivesSeen?: boolean;
  variable?: string;
  of?: string | null;
  value?: Plain;
}

interface Line {
  kind: string;
  text: string;
  seat: string | null;
}

interface Journey {
  item: Item;
  from: string;
  to: string;
}

/** One tap on the way to a move: on a place, on a card that lies open, or on a button. */
interface Step {
  kind: "place" | "card" | "button";
  word: string;
  /** What a button's word is. */
  role?: "verb" | "name" | "text";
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
  narrator: import("./narration.js").Narrator;
  say: Say;
  view: View;
  /** The zones into which only the viewer sees. */
  hands: string[];
  taps: Tap[];
  /** Drawing notes here where each item (by id) and each place (by label) is. */
  spots: Map<number | string, Element>;
}

type Say = (key: string, gaps?: Record<string, unknown>) => string;
type Child = Node | string | null | undefined | false | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>;
