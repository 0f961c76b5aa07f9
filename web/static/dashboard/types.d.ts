// The shapes that the play screen passes around. Those that the box sends are in ../sent.d.ts, which
// tools/write_types.py writes. They serve `make lint-js`. No browser loads this file.

import type * as sent from "../sent.js";
import type { Allocate, Choice, Fix, Item, Notice, Option, Roll, Scene, Seat, Setting } from "../sent.js";
import type { ComponentChildren, VNode } from "../vendor/preact.js";

export type * from "../sent.js";
export type Plain = Setting["default"];
export type Plays = Seat["plays"];
export type Amount = sent.Number_;
export type Prompt = Choice | Amount | Allocate | Roll | Notice;
export type GameMode = sent.Mode;
export type Tray = sent.TrayStatus;
export type Board = Record<string, unknown>;

/** What the OLED has lit. */
export type Lit = { revision: number; option: string; places: string[]; counts?: Record<string, number>; number: number | null };
export type Forecast = { forecast: Item[]; places: string[] };

/** With a game on the table, and with the parts that Python leaves untyped. */
export interface View extends Omit<sent.View, "status"> {
  phase: string;
  board: Board;
  options: Record<string, Plain>;
  status: { tray?: Tray; speaker?: string; saves?: number; language?: string; check_offered?: boolean; lit?: Lit | null };
}

export type Sitter = { name: string; colour: string; isBot: boolean };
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
}

/** The part of what is owed that is on the screen. */
export interface OnShow {
  /** Differs for each screenful. */
  key: string;
  /** Each has only the lines that are shown. One that `isContinued` has no headline here. */
  scenes: (Scene & { number: number; isContinued: boolean })[];
  /** False while it is still being measured. */
  isSettled: boolean;
  hidesQuestion: boolean;
  linesLeft: number;
  /** The last scene that Next marks done. Null where a scene goes on over the page, and Next only turns it. */
  through: number | null;
  turnPage: () => void;
  /** Undoes that. Null on a scene's first page. */
  turnBack: (() => void) | null;
}

/** All that a kind of prompt needs to show itself. */
export interface Asked<P = Prompt> {
  view: View;
  prompt: P;
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
  send: (value: unknown) => void;
  /** Says that the scenes on show are done. */
  next: () => void;
  /** Somebody is answering on the buttons, and this phone has begun no answer of its own. */
  isFollowing: boolean;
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

export type Correcting = { name: "correct"; place: string; subject: string; edits: Map<string, [Fix, Plain]> };
export type Amending = { name: "amend"; revision: number; faces: number[][] };
export type Forecasting = { name: "forecast"; place: string };
export type Mode = Correcting | Amending | Forecasting | null;

export type Point = [number, number];
export type Arrow = { path: string[]; kind: string };

/** The scene that a TV is playing out, at a place or along a path. It takes `ms`. */
export type Replay = { key: string; places: string[]; ms: number };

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
  /** The option that the OLED has lit. */
  followed?: string;
  focus: string[];
  lines: Item[];
  arrows: Arrow[];
  correcting: boolean;
  isTV?: boolean;
  /** Changes with the turn and the phase. */
  moment: string;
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
