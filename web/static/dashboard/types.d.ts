// The shapes that the play screen passes around. Those that the box sends are in ../sent.d.ts, which
// tools/write_types.py writes. They serve `make lint-js`. No browser loads this file.

import type * as sent from "../sent.js";
import type { Allocate, Choice, Fix, Item, Link, Notice, Option, Preset, Roll, Seat, Setting } from "../sent.js";
import type { ComponentChildren, VNode } from "../vendor/preact.js";

export type * from "../sent.js";
export type Plain = Setting["default"];
export type Plays = Seat["plays"];
export type Amount = sent.Number_;
export type Prompt = Choice | Amount | Allocate | Roll | Notice;
export type Tray = sent.TrayStatus;
export type Board = Record<string, unknown>;

/** With a game on the table, and with the parts that Python leaves untyped. */
export interface View extends Omit<sent.View, "status"> {
  phase: string;
  board: Board;
  options: Record<string, Plain>;
  status: { tray?: Tray; speaker?: string; saves?: number };
}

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
    lit: boolean; picked: boolean; marked: boolean; suggested: boolean; count: number; odds?: number | null; note?: string;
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
