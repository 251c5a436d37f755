// What the server and a static shelf give their pages: see cli/web/shelf.py, cli/server/ and docs/messages.md.

type Cover = Pick<Look, "scene" | "board" | "unit">;

interface Fault {
  where: string;
  code: string;
  /** Before the fault, the fault itself, and after it. */
  line: [string, string, string];
  message: string;
}

interface ShelfEntry {
  name: string;
  group: string;
  title: Translated;
  text: Translated;
  counts: number[];
  faults: Fault[];
}

interface ShelfGame extends ShelfEntry {
  house: ShelfEntry[];
}

interface Picked {
  house: string[];
  players: number | null;
  options: Record<string, Plain>;
  numbers: Record<string, number>;
}

interface Described {
  counts: number[];
  players: number;
  options: (PageData["options"][number] & { value: Plain; choices: { value: Plain; title: Translated }[] })[];
  numbers: ({ name: string; title: Translated; text: Translated } & Record<
    "least" | "most" | "usual" | "value",
    number
  >)[];
  warnings: Fault[];
  file: { name: string; text: string } | null;
}

interface Figures {
  games: number;
  moves: number;
  unfinished: number;
  shares: number[];
  fairness: "fair" | "unfair" | "unclear" | null;
}

interface Forecast {
  chosen: Figures;
  usual: Figures | null;
  length: { finding: string; change: number | null } | null;
  seats: Translated[];
}

interface SeatAtTable {
  seat: string;
  player: string | null;
  name: string;
  places: number[];
  is_mine: boolean;
  is_present: boolean;
  may_sit: boolean;
  may_give: boolean;
}

interface TableMessage {
  type: "table";
  stage: "seating" | "playing" | "over" | "too-long";
  game: number;
  seats: SeatAtTable[];
  is_host: boolean;
  may_start: boolean;
  undo: { seat: string; turns: number; waiting: string[] } | null;
}

interface Invitation {
  type: "invite";
  base: string;
  link: string;
  code: string;
  qr: string;
  is_local: boolean;
}

type ServerMessage =
  | Message
  | TableMessage
  | Invitation
  | { type: "welcome"; device: string }
  | { type: "game"; game: GameData; looks: Translated<Look> }
  | { type: "save"; text: string }
  | { type: "pong" };
