// What the Training page reads.

import type { Address } from "viem";
import type { trainingAbi } from "../generated/abi";
import { tables } from "../rules";
import type { Amount } from "../rules/items";
import type { Result } from "./contract";
import { type Contracts, noOutcome, type Roll, rollOf } from "./expansions";
import { readPurse } from "./expeditions";
import type { Game } from "./game";

export type Hero = Result<typeof trainingAbi, "getHero">;

/** Its `outcome` is the hero as its open training will leave it. */
export interface TrainingState extends Roll<Hero> {
  hero: Hero;
  unsealedBlock: bigint;
  purse: Amount[];
  isApproved: boolean;
  /** Each dungeon's. */
  states: bigint[];
}

export async function readTraining(
  { beacon }: Game,
  { expeditions, training }: Contracts,
  { id, owner }: { id: number; owner: Address },
): Promise<TrainingState> {
  const [hero, outcome, unsealedBlock, purse, isApproved, dungeons] = await Promise.all([
    training.read("getHero", [BigInt(id)]),
    beacon ? undefined : training.read("outcomeOf", [BigInt(id)]).catch(noOutcome),
    training.read("unsealedBlock", []),
    readPurse(expeditions, owner),
    expeditions.read("isApprovedForAll", [owner, training.address]),
    Promise.all(tables.training.dungeons.map((_, index) => training.read("getDungeon", [index]))),
  ]);
  const states = dungeons.map(({ state }) => state);
  const roll = beacon
    ? await rollOf(beacon, hero.startBlock, (signature) =>
        training.read("outcomeWith", [BigInt(id), signature]),
      )
    : { outcome };
  return { hero, ...roll, unsealedBlock, purse, isApproved, states };
}
