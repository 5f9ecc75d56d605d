// What the Training page reads.

import type { Address } from "viem";
import type { trainingAbi } from "../generated/abi";
import { tables } from "../rules";
import type { Amount } from "../rules/items";
import type { Result } from "./contract";
import { type Contracts, isHashLost, type Reading, type Roll, rollOf } from "./expansions";
import { purseOf } from "./expeditions";
import type { Game } from "./game";
import { required } from "./probes";

export type Hero = Result<typeof trainingAbi, "getHero">;

/** Its `outcome` is the hero as its open training will leave it. */
export interface TrainingState extends Roll<Hero> {
  hero: Hero;
  unsealedBlock: bigint;
  /** Whether the open training's block was closed with no hash. */
  isLost: boolean;
  purse: Amount[];
  isApproved: boolean;
  /** Each dungeon's. */
  states: bigint[];
}

export function trainingOf(
  game: Game,
  { expeditions, training }: Contracts,
  { id, owner }: { id: number; owner: Address },
): Reading<TrainingState> {
  const { beacon } = game;
  const [getHero, outcome] = [
    training.view("getHero", [BigInt(id)]),
    training.view("outcomeOf", [BigInt(id)]),
  ];
  const [unsealed, purse] = [training.view("unsealedBlock", []), purseOf(expeditions, owner)];
  const approval = expeditions.view("isApprovedForAll", [owner, training.address]);
  const dungeons = tables.training.dungeons.map((_, index) =>
    training.view("getDungeon", [index]).field("state"),
  );
  const views = [getHero, unsealed, purse, approval, ...dungeons, ...(beacon ? [] : [outcome])];
  const read = async (): Promise<TrainingState> => {
    const words = await game.glance(views);
    const [hero, unsealedBlock] = [required(getHero, words), required(unsealed, words)];
    const roll = beacon
      ? await rollOf(beacon, hero.startBlock, (signature) =>
          training.read("outcomeWith", [BigInt(id), signature]),
        )
      : { outcome: outcome.in(words) };
    const isClosed = !beacon && hero.startBlock > 0n && hero.startBlock !== unsealedBlock;
    return {
      hero,
      ...roll,
      unsealedBlock,
      isLost: isClosed && (await isHashLost(game, training.address, hero.startBlock)),
      purse: required(purse, words),
      isApproved: required(approval, words),
      states: dungeons.map((state) => required(state, words)),
    };
  };
  return { views, read };
}
