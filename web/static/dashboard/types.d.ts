// The shapes that the box sends (docs/api.md) and that the play screen passes around.
// They serve `make lint-js`. No browser loads this file.

import type { ComponentChildren, VNode } from "../vendor/preact.js";

export type Plain = string | number | boolean | null;
export type Words = { short: string; full: string };
export type Plays = "person" | "bot" | "nobody";
export type Seat = { id: string; name: string; colour: string; plays: Plays };
export type Link = { label: string; path: string };
export type Standing = Record<string, string | number>;
export type Dice = { side: string; min: number; max: number; colour: string };

export interface Option {
  id: string;
  label: string;
  group?: string;
  places?: string[];
  detail?: string;
  odds?: number;
  max?: number;
  rare?: boolean;
  drastic?: boolean;
}

export interface Item {
  text: string;
  short?: string;
  group?: string;
  reason?: string;
  places?: string[];
  changes?: { place: string; before: Standing; after: Standing }[];
}

interface Asking {
  text: string;
  actor: string;
  defender: string;
  odds: number | null;
  places: string[];
  suggests: boolean;
  link: Link | null;
}
export type Choice = Asking & { kind: "choice"; options: Option[]; default: string };
export type Amount = Asking & { kind: "number"; min: number; max: number; default: number };
export type Allocate = Asking & { kind: "allocate"; options: Option[]; min: number; max: number; default: Record<string, number> };
export type Roll = Asking & { kind: "roll"; dice: Dice[]; options: Option[]; default: string | null };
export type Notice = Asking & { kind: "notice" };
export type Prompt = Choice | Amount | Allocate | Roll | Notice;

export type Throw = { hands: { side: string; faces: number[]; colours: string[] }[]; pairs: number[]; verdict: Words };

export interface Entry {
  step: number;
  given: { kind: string; words: Words; dice: [string, number][]; amended: boolean };
  lines: Words[];
  headline: Words[];
  throw: Throw | null;
  bulletin: string[];
  sound: string;
  replay: Item[];
}

export interface Tray {
  source: string;
  state: string;
  text: string;
  doubt: boolean;
  dice?: { face: number; colour: string; sure: boolean }[][];
  usable: boolean;
  counted: boolean;
  can_throw: boolean;
}

export type Board = Record<string, unknown>;

export interface View {
  revision: number;
  serial: number;
  saved_id: number | null;
  game: string | null;
  title: string;
  drawing: string;
  options: Record<string, Plain>;
  players: { name: string; colour: string }[];
  seats: Seat[];
  turn: string;
  phase: string;
  round: number;
  step: number;
  between_turns: boolean;
  thinking: boolean;
  board: Board;
  prompt: Prompt | null;
  result: { winners: string[]; text: string; short: string; fates: Record<string, string> } | null;
  reminder: string;
  goal: string;
  headline: Words[];
  checklist: Item[];
  put_back: { from_step: number; first_step: number; from_first: Item[] } | null;
  recent: Entry[];
  amend: Roll | null;
  undo: Words | null;
  redo: Words | null;
  status: { tray?: Tray; speaker?: string; saves?: number };
  faults: Record<string, string>;
}

export type Alternative = { value: Plain; label: string; rare?: boolean; measured?: Record<number, string> };
type Settable = { label: string; choices: Alternative[]; min: number; max: number };
export type Fix = Settable & { path: string[]; group: string; subject: string; place: string; value: Plain };
export type Setting = Settable & {
  id: string;
  help: string;
  main: boolean;
  changeable: boolean;
  suggested: Plain;
  needs: Record<string, Plain>;
};
export type Preset = {
  id: string;
  label: string;
  help: string;
  options: Record<string, Plain>;
  measured: Record<number, string>;
  needs: Record<string, Plain>;
};

/** A game in the catalogue. */
export interface Listing {
  id: string;
  title: string;
  credit: string;
  players: { min: number; max: number };
  longest_name: number;
  colours: string[];
  fixed_seats: boolean;
  seat_kinds: Plays[];
  bots_need: Record<string, Plain>;
  takes_latecomers: boolean;
  standings_rule: string;
  battles: string[];
  settings: Setting[];
  presets: Preset[];
  files: string[];
  links: Link[];
  /** By number of people. */
  advice: Record<number, string>;
}

export type OwnerFile = { name: string; label: string; page: string; entered: boolean; started: boolean };

/** What this phone remembers of itself. */
export type Prefs = { me: string; speaker: string; chimes: boolean; awake: boolean };
export type PageProps = { view: View; prefs: Prefs; setPrefs: (changes: Partial<Prefs>) => void };

/** [id, count] pairs, the last touched last: an id may be any text that a person typed. */
export type Counts = [string, number][];

/** A half-made answer. */
export interface Draft {
  question: string;
  begun: boolean;
  picked: string[];
  counts: Counts;
  /** The option whose count was last changed. */
  touched: string | null;
  number: number | null;
  faces: number[][];
  /** The text of each checklist line that is done. */
  ticked: string[];
  /** Whether to put back all since the first of several undos. */
  fromFirst: boolean;
}

/** All that a kind of prompt needs to show itself. */
export interface Asked<P = Prompt> {
  view: View;
  prompt: P;
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
  send: (value: unknown) => void;
  /** Whether there is a drawing whose places can be tapped. */
  isDrawn: boolean;
  /** Opens the list of all answers, or of one group's. */
  openList: (group?: string) => void;
  /** Whether this phone types its dice although there is a tray. */
  typesDice: boolean;
  setTypesDice: (types: boolean) => void;
}

/** `title` stands in for the question. `row` draws an option in the list of all answers. */
export interface Shown {
  title?: string;
  body?: ComponentChildren;
  actions?: ComponentChildren;
  row?: (option: Option) => VNode;
}

export type Correcting = { name: "correct"; about: Fix | null; edits: Map<string, [Fix, Plain]> };
export type Amending = { name: "amend"; revision: number; faces: number[][] };
export type Mode = Correcting | Amending | { name: "forecast" } | null;

export type Point = [number, number];
export type Arrow = { path: string[]; kind: string; label?: string };

/** Shambler's moves as a TV plays them out: `moves[index]` is under way, and takes `ms`. */
export type Replay = { moves: Item[]; index: number; ms: number; board: Board; skip: () => void };

/** What a board drawing is given. docs/dashboard.md explains each part. */
export interface Play {
  place: (name: string) => {
    lit: boolean; picked: boolean; marked: boolean; suggested: boolean; count: number; odds?: number; note?: string;
  };
  target: (name: string, label?: string, className?: string) => Record<string, unknown>;
  tap: (name: string) => void;
  commits: (name: string) => boolean;
  answer: (value: unknown) => void;
  stage: (path: string[], value: Plain) => void;
  picked: string[];
  focus: string[];
  lines: Item[];
  arrows: Arrow[];
  correcting: boolean;
  replay: Replay | null;
  seatOf: (name: string) => number;
  colourOf: (name: string) => string;
}

export type DrawingProps = { view: View; play: Play };
export interface Drawing {
  default: (props: DrawingProps) => ComponentChildren;
  Aside?: (props: DrawingProps) => ComponentChildren;
  facts?: (view: View) => Record<string, string>;
}
