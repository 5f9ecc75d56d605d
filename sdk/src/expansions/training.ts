// What the Training page reads.

import type { Address } from "viem";
import { tables } from "../rules.js";
import type { Amount } from "../rules/items.js";
import type { Game } from "../game.js";
import type { Contracts, Reading } from "./contracts.js";
import { purseOf } from "./expeditions.js";
import { type Hero, heroOfUnsealedRun } from "./heroes.js";
import type { Roll } from "./rolls.js";

/** Its `outcome` is the hero as its open training will leave it. */
export interface TrainingState extends Roll<Hero> {
  hero: Hero;
  purse: Amount[];
  isApproved: boolean;
  /** Each dungeon's. */
  states: bigint[];
}

export function trainingOf(
  game: Game,
  { expeditions, training }: Contracts,
  miner: { id: number; owner: Address },
): Reading<TrainingState> {
  const id = BigInt(miner.id);
  const [getHero, purse] = [training.view("getHero", [id]), purseOf(expeditions, miner.owner)];
  const approval = expeditions.view("isApprovedForAll", [miner.owner, training.address]);
  const dungeons = tables.training.dungeons.map((_, index) => training.view("getDungeon", [index]));
  const views = [getHero, purse, approval, ...dungeons];
  const read = async (): Promise<TrainingState> => {
    // It is taken first: what it has sealed, the views will have too.
    const head = game.head.peek();
    const results = await game.readViews(views);
    const hero =
      results.get(getHero) ??
      (await heroOfUnsealedRun(game.tokenCache, head, miner.id)) ??
      results.require(getHero);
    const roll = await training.rolls.roll(id, hero.round, (signature) =>
      training.read("outcomeWith", [id, signature]),
    );
    return {
      hero,
      ...roll,
      purse: results.require(purse),
      isApproved: results.require(approval),
      states: dungeons.map((dungeon) => results.require(dungeon).state),
    };
  };
  return { views: [...views, ...training.rolls.watched(id)], read };
}
