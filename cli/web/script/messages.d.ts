// The messages of docs/messages.md.

/** A screen's line to a referee. The screen asks for each message when it has shown the one before. */
interface Connection {
  messages(): AsyncIterable<Message>;
  send(request: RefereeRequest): void;
  close(): void;
}

type RefereeRequest = { type: string; version?: number; move?: string; sure?: boolean };

type Message =
  | Update
  | { type: "hint"; version: number; move: string }
  | { type: "log"; events: GameEvent[] }
  | { type: "long-undo"; version: number; turns: number }
  | { type: "refused"; reason: string };

interface Update {
  type: "update";
  version: number;
  players: Record<string, string>;
  view: SeatView;
  recap: GameEvent[] | null;
  events: GameEvent[];
  prompt: RefereePrompt;
  can_undo: boolean;
  can_redo: boolean;
}

interface RefereePrompt {
  kind: "choose" | "roll" | "pass" | "wait" | "over" | "broken";
  seat: string | null;
  choices?: OfferedMove[];
  fault?: string;
}

interface OfferedMove {
  move: string;
  taps: { word: string; kind: TapKind; members?: string[] }[];
  lands: Landing | null;
  causes: { by: string; variable: string | null }[];
}

type TapKind = "verb" | "name" | "text";

interface Landing {
  piece: string;
  owner: string | null;
  from: string | null;
  to: string;
}

/** A piece, or a card: null if it lies face down. */
interface SeenItem {
  piece?: string | null;
  card?: string | null;
  owner?: string;
}

/** As `state.view` gives it. */
interface SeatView {
  seat: string | null;
  turn: string | null;
  actor: string | null;
  scores: Record<string, number | null> | null;
  places: Record<string, number> | null;
  cells: Record<string, SeenItem[]>;
  zones: Record<string, SeenItem[]>;
  dice: Record<string, any>;
  variables: Record<string, any>;
  finished: Record<string, number>;
  plays_again: string[];
  misses_a_turn: string[];
}

/** As `state.history` gives it. */
interface GameEvent extends SeenItem {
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
  face_up?: boolean;
  variable?: string;
  of?: string | null;
  value?: Plain;
  sentence?: number;
  members?: number;
  covers?: number;
  gap?: number;
  score?: number | null;
}
