// What the engine's files hand to each other, and what cli/web/engine_data.py gives them.

interface Tables {
  layout: Record<Register, number>;
  seats: string[];
  /** How to read a record: see interpreter/abi/records.py. */
  legend: {
    slots: number;
    null: number;
    absent: number;
    asides: string[];
    kinds: [kind: string, fields: [key: string, type: string][]][];
    names: Record<string, string[]>;
  };
  /** Each variable's part of a view. */
  variables: [name: string, part: "dice" | "variables"][];
  zones: string[];
  /** By site. */
  faults: Record<number, string>;
  shapes: { first: number; texts: Texts[]; taps: TapKind[] }[];
  hasSecrets: boolean;
  hasPrivateSecrets: boolean;
  /** Where the bots read the numbers of the moves so far, in a game in which they do. */
  log: { at: number; most: number } | null;
  bots: Record<string, number>;
  levels: Record<string, number>;
  limits: Record<"rounds" | "tried" | "inVain" | "imagined" | "recapped", number>;
}

type Register =
  | "stack_pointer"
  | "over"
  | "in_setup"
  | "actor"
  | "paused_for"
  | "error"
  | "thinking"
  | "trace"
  | "trace_length"
  | "records"
  | "offers"
  | "offer_numbers"
  | "offer_weights"
  | "offer_payloads";

interface Offer {
  number: number;
  weight: number;
  payload: bigint;
  text: string;
}

interface Position {
  slots: BigInt64Array;
  /** In the order of their numbers. */
  offers: Offer[];
}

/** The start, or a move. */
interface GameStep {
  move: string;
  number: number;
  trace: BigInt64Array;
  /** The seat that chose it, and the one for which it was rolled. */
  chooser: string | null;
  roller: string | null;
}

/** What one word of a move can be: those that are listed, and then parts, or else the numbers from `lowest` on. */
interface Texts {
  count: number;
  listed: string[];
  parts: { names: string[]; ways: number[][]; ends: number[] } | null;
  lowest: number;
}
