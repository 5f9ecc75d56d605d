// What a player asks for. It is plain JSON, and is stored so that a job can go on after a reload.

import type { Address, Hex } from "viem";
import type { JobNextTask, JobOrder, JobRest } from "../generated/protocol.js";
import type { Expansion } from "../expansions.js";
import type { Attempt } from "./attempt.js";

/** A training names the `state` of the dungeon that the player saw. */
export type Order =
  Exclude<JobOrder, { kind: "train" }> | { kind: "train"; dungeon: number; state: string };

export type Wish =
  | { kind: "mint"; attempt: Attempt }
  /** With `isAlone`, nobody but the owner is paid. */
  | { kind: "claim"; id: number; isAlone: boolean }
  | { kind: "giveRound" }
  /** With `playsFinale` the finale is sealed too. */
  | { kind: "close"; playsFinale: boolean }
  | { kind: "finale"; season: number }
  | { kind: "order"; page: Expansion; id: number; order: Order }
  | { kind: "crew"; ids: number[]; next: JobNextTask; rests: JobRest[] }
  /** One call, before which nothing can have to go. */
  | { kind: "call"; to: Address; data: Hex; gasMargin: string; value?: string };

/** One that the rules work out the steps of. */
export type PlannedWish = Exclude<Wish, { kind: "call" }>;
