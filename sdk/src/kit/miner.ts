// A Miner at one point of its run. All of it is computed from hashes, with no call to the chain.

import { type Address, type Hex, zeroHash } from "viem";
import type * as Rules from "../generated/protocol.js";
import type { ClassName, EncounterName, GenderName, ItemName } from "../generated/protocol.js";
import { ask, entry, tables } from "../rules.js";
import type { OwnedRun } from "../tokens/cache.js";

export type MinerStatus = "arriving" | "exploring" | "dead" | "escaped";

const SLOTS = ["headgear", "armor", "pants", "footwear", "weapon"] as const;
const LOOKS = ["skinTone", "eyeColour", "eyeType", "mouth", "hairType", "hairColour"] as const;

/** One chamber of a run. */
export interface Chamber {
  /** From 1 to 46. */
  number: number;
  encounter: EncounterName;
  /** What happened, in sentences. */
  lines: string[];
  /** Each blow of its battle, if it had one. */
  strikes: string[];
  /** The Miner as it left. */
  miner: Miner;
}

const named = <Key extends string>(keys: readonly Key[], name: (place: number) => string) =>
  Object.fromEntries(keys.map((key, place) => [key, name(place)])) as Record<Key, string>;

/** Its fields are plain data, so it can be logged, or stored as JSON. It never changes. */
export class Miner {
  readonly id: number;
  readonly owner: Address;
  /** An arriving Miner has none yet, and so has no stats, gear or looks of its own. */
  readonly hash: Hex | null;
  readonly status: MinerStatus;
  readonly class: ClassName;
  readonly gender: GenderName;
  readonly item: ItemName;
  /** The last that it entered, from 0 to 46. */
  readonly chamber: number;
  readonly hp: number;
  readonly baseHp: number;
  readonly ap: number;
  readonly baseAp: number;
  readonly atk: number;
  readonly spd: number;
  readonly gold: number;
  /** For how many more chambers each of these three lasts. */
  readonly curse: number;
  readonly buff: number;
  readonly debuff: number;
  readonly revives: number;
  readonly gear: Record<(typeof SLOTS)[number], string>;
  readonly looks: Record<(typeof LOOKS)[number], string>;
  /** It may begin before this Miner, and go on past where it stands. */
  readonly #tokens: OwnedRun;

  /** @internal */
  constructor(id: number, state: Rules.Miner, tokens: OwnedRun) {
    const token = entry(tokens.tokens, id - tokens.firstId);
    this.#tokens = tokens;
    [this.id, this.owner] = [id, token.owner];
    this.status = state.status.toLowerCase() as MinerStatus;
    this.hash = token.hash === zeroHash ? null : token.hash;
    this.class = entry(tables.classes, token.classId).name as ClassName;
    this.gender = entry(tables.genders, token.gender) as GenderName;
    this.item = entry(tables.items, token.item).name as ItemName;
    ({ chamber: this.chamber, hp: this.hp, baseHp: this.baseHp } = state);
    ({ ap: this.ap, baseAp: this.baseAp, atk: this.atk, spd: this.spd, gold: this.gold } = state);
    ({ curse: this.curse, buff: this.buff, debuff: this.debuff, revives: this.revives } = state);
    this.gear = named(SLOTS, (slot) => entry(tables.gear, entry(state.gear, slot)).name);
    this.looks = named(LOOKS, (look) => entry(entry(tables.looks, look), entry(state.looks, look)));
  }

  /** Each chamber that it has entered. */
  story(): Chamber[] {
    const { chambers } = ask("story", { run: this.#run() });
    return chambers.map((chamber) => chamberOf(this.id, chamber, this.#tokens));
  }

  /** The token's picture, as SVG text. */
  picture(): string {
    return ask("picture", { subject: { of: "token", run: this.#run() } });
  }

  /** From 0 to 1. For a living Miner it is simulated, which keeps the thread busy for a moment. */
  escapeChance(): number {
    const { curve, tokens } = this.#run();
    const { classId, item } = entry(tokens, 0);
    if (this.status === "arriving") return startingChance(curve, classId, item);
    const odds = ask("escapeChance", { run: this.#run() });
    return odds ? odds.escaped / odds.runs : Number(this.status === "escaped");
  }

  #run(): Rules.Run {
    const place = this.id - this.#tokens.firstId;
    const tokens = this.#tokens.tokens.slice(place, place + this.chamber + 1);
    return { ...this.#tokens, firstId: this.id, tokens, until: this.chamber };
  }
}

export const startingChance = (curve: number, classId: number, item: number): number =>
  entry(entry(ask("startingOdds", { curve }), classId), item);

export const chamberOf = (id: number, chamber: Rules.Chamber, run: OwnedRun): Chamber => ({
  number: chamber.after.chamber,
  encounter: entry(tables.encounters, chamber.encounter).name as EncounterName,
  lines: chamber.lines,
  strikes: chamber.battle?.strikes.map(({ text }) => text) ?? [],
  miner: new Miner(id, chamber.after, run),
});

/** The Miners with these ids, as far as `run` takes them. */
export function minersIn(run: OwnedRun, ids: number[]): Miner[] {
  const states = ask("miners", { run, places: ids.map((id) => id - run.firstId) });
  return ids.map((id, place) => new Miner(id, entry(states, place), run));
}

export const minerIn = (run: OwnedRun, id: number): Miner => entry(minersIn(run, [id]), 0);
