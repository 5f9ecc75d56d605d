// What the Training page reads.

import type { Address } from "viem";
import type { trainingAbi } from "../generated/abi";
import { tables } from "../rules";
import type { Amount } from "../rules/items";
import type { Result } from "./contract";
import { type Contracts, noOutcome } from "./expansions";
import { readPurse } from "./expeditions";

export type Hero = Result<typeof trainingAbi, "getHero">;

export interface TrainingState {
  hero: Hero;
  /** The hero as its open training will leave it. */
  outcome: Hero | undefined;
  unsealedBlock: bigint;
  purse: Amount[];
  isApproved: boolean;
  /** Each dungeon's. */
  states: bigint[];
}

export async function readTraining(
  { expeditions, training }: Contracts,
  { id, owner }: { id: number; owner: Address },
): Promise<TrainingState> {
  const [hero, outcome, unsealedBlock, purse, isApproved, dungeons] = await Promise.all([
    training.read("getHero", [BigInt(id)]),
    training.read("outcomeOf", [BigInt(id)]).catch(noOutcome),
    training.read("unsealedBlock", []),
    readPurse(expeditions, owner),
    expeditions.read("isApprovedForAll", [owner, training.address]),
    Promise.all(tables.training.dungeons.map((_, index) => training.read("getDungeon", [index]))),
  ]);
  const states = dungeons.map(({ state }) => state);
  return { hero, outcome, unsealedBlock, purse, isApproved, states };
}
