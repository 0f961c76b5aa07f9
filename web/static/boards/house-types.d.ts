// Zombie Plague's `board`, as docs/zombie-plague.md describes it. No browser loads this file.

export interface House {
  name: string;
  squares: string[];
  rooms: Record<string, string[]>;
  outbuildings: Record<string, string[]>;
  paving: Record<string, string[]>;
  furniture: Record<string, string[]>;
  labels: Record<string, string>;
  walls: string[];
  openings: Record<string, string>;
  garage_doors: string[];
  car: string[];
  car_doors: string[];
}

export interface Human {
  square: string | null;
  facing: string;
  place: string;
  fate: string;
  weapon: string;
  wields: string;
  holds: string[];
  loads: number;
  items: Record<string, number>;
  car_ap: number;
  covers: string[];
}

export type PlagueBoard = {
  house: House;
  cards: Record<string, { name: string; effect: string }>;
  humans: Record<string, Human>;
  zombies: Record<string, { square: string | null; facing: string; kind: string; player: string | null }>;
  screens_only: number[];
  zombie_limit: number;
  barricades: Record<string, boolean>;
  besieged: string[];
  searched: Record<string, Record<string, boolean>>;
  deck: Record<string, number>;
  ap: number;
  car_is_gone: boolean;
  reach: Record<string, number>;
  came_from: Record<string, string>;
  done_from: Record<string, string>;
  to_win: { search: string[]; barricade: string[]; kill: number[] };
};

/** A human or a zombie, as it is drawn. `path` is its keys in `board`. */
export interface Figure {
  name: string;
  place: string;
  path: string[];
  square: string | null;
  facing: string;
  mark: string;
  notes: string[];
  classes: string;
  shape: string;
  paint: string;
}
