// The data that Python puts into the page: see page.py and look_data.py.

type Plain = boolean | number | string | null;
type Translated<T = string> = Record<string, T>;
type Phrase = string | { [form: string]: Phrase };

/** What every page has. */
interface ShellData {
  /** The language that is chosen is kept under it. */
  key: string;
  language: string | null;
  phrases: Translated<Record<string, Record<string, Phrase>>>;
}

/** What is true of a game however it is played: `game_data`. */
interface GameData {
  name: string;
  titles: Translated;
  houseRules: Translated[];
  rules: { files: { name: string; text: string }[] };
  /** As in a save. */
  images: Record<string, string>;
}

interface PageData extends ShellData, GameData {
  watch: boolean;
  options: { name: string; usual: Plain; title: Translated<string | null>; text: Translated<string | null> }[];
  /** The first is offered first. */
  settings: Setting[];
  seats: Record<string, string>;
  names: Record<string, string>;
  seed: number | null;
  levels: Record<string, number>;
  saves: { format: string; version: number };
}

/** One number of players with one choice of options. Its looks, module and tables are packed. */
interface Setting {
  seats: string[];
  options: Record<string, Plain>;
  looks: string;
  module: string;
  tables: string;
}

/** As in cli/presentation/rules/format.py. */
interface Passage {
  chapter: string;
  section: string;
  name: string;
  title: string | null;
  text: string;
  rulings: string[];
  code: string;
  notices: { lead: string; text: string; before: string; after: string }[];
  stale: boolean;
  nested: boolean;
}

interface Look {
  scene: Scene;
  /** SVG, in which a cell is `unit` wide. Empty if the game has no board. */
  board: string;
  unit: number;
  vocabulary: Vocabulary;
  rules: Passage[];
  /** Their headings, in the order of reading. */
  chapters: Record<string, string>;
  /** The cells of each column and row of a grid. */
  lines: Record<string, string[]>;
  /** The zones into which only that seat sees. */
  hands: Record<string, string[]>;
  /** The size of the smallest text that can be read on the board on a phone, where a cell is 100. */
  leastText: number;
  /** For each variable of pieces or cards, those that have it: a name, a space, and its owner if any. */
  carriers: Record<string, string[]>;
}

type Template = (string | { gap: number; form?: string; words?: string[] })[];

/** As in cli/presentation/narration/format.py. */
interface Vocabulary {
  names: Record<string, string>;
  cards: Record<string, string>;
  verbs: Record<string, string>;
  faces: Record<string, Record<string, string>>;
  seats: string[];
  forms: Record<string, Record<string, string>>;
  counted: string[];
  texts: Record<string, string>;
  sentences: Record<string, { template: Template; stays: boolean; is_move: boolean }>;
  offers: { words: (string | null)[]; template: Template }[];
  endings: Record<string, string>;
  house_rules: Record<string, string>;
  attempts: string[];
  ends: Record<string, [string, number]>;
  zones: Record<string, { name: string; owner: string | null; home: boolean }>;
  reasons: Record<string, string>;
  told: string[];
}

/** As in cli/presentation/scene/format.py. */
interface Scene {
  score_label: string | null;
  background: string;
  images: Record<string, string>;
  sides: string[];
  side_angle: number;
  cells: Record<string, Cell>;
  edges: { from: string; to: string; kind: string }[];
  legend: (Face & { text: string | null })[];
  seats: Record<string, Face & { colour: string; letter: string }>;
  zones: Record<string, Zone>;
  pieces: Record<string, ItemFace>;
  cards: Record<string, ItemFace>;
  back: Face;
  dice: Record<string, Face & { show: string; faces: Record<string, Face & { pips: number | null }> }>;
  variables: Record<string, Face & { per: string; show: string; holds: number; die: string | null; flaps: string[] }>;
  sheet: { label: string; word: string | null; variable: string; owners: Record<string, string> }[][];
  words: Record<string, Face & { joins: string[]; is_road: boolean; tint: string | null; initial: string }>;
}

interface Cell extends Face, Box {
  shape: string;
  caption: string | null;
  touches: string[];
  block: Block;
  stack: number[] | null;
}

interface Block {
  w: number;
  h: number;
  angle: number;
  is_wall: boolean;
}

interface Zone extends Face {
  name: string;
  family: string;
  sign: string | null;
  owner: string | null;
  box: Box | null;
  show: string;
  order: string[] | null;
  ends: (string | null)[];
  hub: string | null;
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
  sides: string[] | null;
  image: string | null;
}

/** A centre and a size. */
interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}
