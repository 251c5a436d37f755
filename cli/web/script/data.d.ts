// The data that Python puts into the page: see build.py and tables.py.

type Plain = boolean | number | string | null;
type Translated<T = string> = Record<string, T>;

interface PageData {
  name: string;
  key: string;
  watch: boolean;
  language: string | null;
  phrases: Translated<Record<string, string>>;
  titles: Translated;
  houseRules: Translated[];
  options: { name: string; usual: Plain; title: Translated<string | null>; text: Translated<string | null> }[];
  /** The first is offered first. */
  settings: Setting[];
  seats: Record<string, string>;
  seed: number | null;
  levels: Record<string, number>;
  saves: { format: string; version: number };
  rules: { files: { name: string; text: string }[] };
}

/** One number of players with one choice of options. Its module and tables are packed. */
interface Setting {
  seats: string[];
  options: Record<string, Plain>;
  module: string;
  tables: string;
}

interface Tables {
  layout: Layout;
  noNumber: number;
  eventWords: number;
  discreet: number;
  seats: string[];
  /** By id. */
  things: { kind: string; name: string; label: string; owner: number; seenBy: string }[];
  /** The cells of each column and row of a grid. */
  lines: Record<string, string[]>;
  variables: Variable[];
  sites: Site[];
  shapes: { first: number; texts: string[][]; names: boolean[] }[];
  hasScore: boolean;
  hidesThings: boolean;
  hasOwnSecrets: boolean;
  bots: Record<string, number>;
  usualLevel: number;
  looks: Translated<Look>;
}

/** As in interpreter/abi/layout.py. */
type Layout = Record<
  | "stack_pointer"
  | "over"
  | "in_setup"
  | "actor"
  | "paused_for"
  | "rank"
  | "again"
  | "miss"
  | "everyone"
  | "first"
  | "next"
  | "card_lists"
  | "first_place"
  | "places_end"
  | "seen"
  | "known"
  | "has_hidden_items"
  | "error"
  | "thinking"
  | "trace"
  | "trace_length"
  | "offers"
  | "offer_numbers"
  | "offer_weights"
  | "offer_payloads",
  number
>;

interface Variable {
  name: string;
  at: number;
  /** The address of the sets of seats that see it, if it is secret. */
  seen: number | null;
  holds: number;
  sort: string;
  /** A variable of the game has the one owner 0. */
  owners: number[];
  ofItems: boolean;
}

interface Site {
  kind: string;
  origin?: [kind: string, name: string];
  variable?: string;
  error?: string;
}

interface Look {
  scene: Scene;
  /** SVG, in which a cell is `unit` wide. Empty if the game has no board. */
  board: string;
  unit: number;
  vocabulary: Vocabulary;
  rules: { section: string; name: string; title: string | null; text: string }[];
}

/** As in cli/presentation/narration/vocabulary.py. */
interface Vocabulary {
  phrases: Record<string, string>;
  names: Record<string, string>;
  cards: Record<string, string>;
  verbs: Record<string, string>;
  owners: Record<string, string>;
  zones: Record<string, { name: string; owner: string | null; home: boolean }>;
  reasons: Record<string, string>;
  told: string[];
}

/** As in cli/presentation/scene/format.py. */
interface Scene {
  score_label: string | null;
  background: string;
  cells: Record<string, Face & Box & { shape: string }>;
  edges: { from: string; to: string; kind: string }[];
  legend: (Face & { text: string | null })[];
  seats: Record<string, Face & { colour: string; letter: string }>;
  zones: Record<string, Face & { owner: string | null; box: Box | null; show: string }>;
  pieces: Record<string, ItemFace>;
  cards: Record<string, ItemFace>;
  back: Face;
  dice: Record<string, Face & { show: string; faces: Record<string, Face & { pips: number | null }> }>;
  variables: Record<string, Face & { per: string; show: string }>;
  words: Record<string, Face & { joins: string[] }>;
}

interface Face {
  label: string;
  glyph: string | null;
  colour: string | null;
  ink: string;
}

interface ItemFace extends Face {
  shape: string;
  family: string;
  caption: string | null;
  halves: number[] | null;
}

/** A centre and a size. */
interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}
