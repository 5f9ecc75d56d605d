// What `crates/browser` is asked and what it answers. Ids index the lists of `Tables`, and amounts
// of wei are decimal strings.

import type { Hex } from "viem";
import type { Appraisal, ExpeditionTables, Prospects, TrainingTables } from "./expansions";

export interface Choices {
  classId: number;
  gender: number;
  item: number;
}

export interface Token extends Choices {
  /** Zero while the token is arriving. */
  hash: Hex;
}

/** A token, then the tokens minted after it. */
export interface Run {
  curve: number;
  tokens: Token[];
}

export interface Stats {
  hp: number;
  ap: number;
  atk: number;
  spd: number;
}

export interface Monster {
  hp: number;
  atk: number;
  spd: number;
}

export interface GearEntry {
  name: string;
  slot: number;
  rarity: string;
  classId: number | null;
  stats: Stats;
  /** For a Miner whose class can wear it. */
  spawnChance: number;
}

export interface Tables {
  lastChamber: number;
  historyBlocks: number;
  curves: string[];
  genders: string[];
  slots: string[];
  classes: { name: string; stats: Stats; skills: { name: string; rule: string }[] }[];
  items: { name: string; stats: Stats }[];
  encounters: { name: string; rule: string; chance: number; monster: Monster | null }[];
  gear: GearEntry[];
  expeditions: ExpeditionTables;
  training: TrainingTables;
}

export type Status = "Exploring" | "Dead" | "Escaped" | "Arriving";

/** Where a run stands, in brief. */
export interface Standing {
  status: Status;
  chamber: number;
  hp: number;
  baseHp: number;
  /** What the last chamber held. */
  encounter: number | null;
  /** Whether a lingering curse killed the Miner before it met that. */
  diedOfCurse: boolean;
}

export interface Miner extends Stats {
  status: Status;
  chamber: number;
  baseHp: number;
  baseAp: number;
  gold: number;
  gear: number[];
  curse: number;
  buff: number;
  debuff: number;
  revives: number;
}

export interface Battle {
  monster: Monster;
  strikes: { text: string; byMiner: boolean; hp: number; monsterHp: number }[];
}

export interface Chamber {
  encounter: number;
  lines: string[];
  battle: Battle | null;
  after: Miner;
}

export interface Story {
  spawn: Miner;
  chambers: Chamber[];
}

export interface Trait {
  name: string;
  value: string;
}

export type Subject =
  | { of: "collection" }
  | { of: "encounter" | "gear" | "item" | "itemIcon" | "task" | "dungeon"; id: number }
  | { of: "asset"; id: number; rarity: number }
  | { of: "piece"; slot: number; digit: number }
  | { of: "token" | "sprite"; run: Run }
  | { of: "sample"; token: Token };

type Operation<Request, Answer> = { request: Request; answer: Answer };

interface Operations {
  tables: Operation<object, Tables>;
  /** The standings of the tokens at these places in the run. */
  standings: Operation<{ run: Run; places: number[] }, Standing[]>;
  story: Operation<{ run: Run }, Story>;
  /** How many simulated futures end in an escape, unless the run is over. */
  chance: Operation<{ run: Run }, { escaped: number; runs: number } | null>;
  /** A new Miner's chance of escape, by class and then by item. */
  odds: Operation<{ curve: number }, number[][]>;
  /** The share of simulated Miners alive after each chamber, from the spawn on. */
  survival: Operation<{ curve: number; classId: number; runs: number }, number[]>;
  picture: Operation<{ subject: Subject }, string>;
  /** The price of a mint with each item, and what any mint adds to the pot. */
  prices: Operation<{ price: string }, { mint: string[]; share: string }>;
  prize: Operation<
    { price: string; id: number; lastClaimed: number },
    { first: string; second: string }
  >;
  /** Hashes `text`, and places it against the window that follows `prev`. */
  probe: Operation<
    { text: string; prev: Hex; difficulty: string },
    { hash: Hex; low: Hex; high: Hex; inside: boolean }
  >;
  /** What each of a token hash's 32 bytes decides, if anything. */
  decode: Operation<{ token: Token }, (Trait | null)[]>;
  outfit: Operation<{ rarities: readonly number[] }, Prospects>;
  /** An ERC-1155 token. Only a relic has the number of a draw. */
  item: Operation<{ id: number }, { name: string; draw: number | null; inHundredths: boolean }>;
  /** The attribute string, and the parts of a hero's power that come from what it wears. */
  hero: Operation<
    { pieces: readonly number[] },
    { attributes: string; equipment: number; bonus: number }
  >;
  appraise: Operation<{ pieces: readonly number[]; dungeon: number; state: string }, Appraisal>;
}

export type Op = keyof Operations;
export type RequestOf<O extends Op> = Operations[O]["request"];
export type AnswerOf<O extends Op> = Operations[O]["answer"];
