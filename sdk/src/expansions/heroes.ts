// Finished Miners as heroes.

import type { trainingAbi } from "../generated/abi.js";
import { ask, entry, isOver } from "../rules.js";
import type { Result } from "../contract.js";
import type { TokenCache } from "../tokens/cache.js";
import type { Head } from "../view.js";

export type Hero = Result<typeof trainingAbi, "getHero">;

/**
 * Miner `id` as the contract will describe it, if its run has ended in a round that is not sealed.
 * Until then the contract refuses to.
 */
export async function heroOfUnsealedRun(
  tokenCache: TokenCache,
  head: Head,
  id: number,
): Promise<Hero | undefined> {
  const run = await tokenCache.run(id, head.supply, head);
  const standing = entry(ask("standings", { run, places: [0] }), 0);
  if (!isOver(standing) || isEndSealed(head, { id, ...standing })) return undefined;
  return { ...ask("untrainedHero", { run }), isSuper: false, trainings: 0, round: 0n, dungeon: 0 };
}

/** Whether the chain has the hash, or the finale, that took a Miner into its last chamber. */
export function isEndSealed(head: Head, { id, chamber }: { id: number; chamber: number }): boolean {
  const season = head.ledger?.seasons.find(({ lastId }) => id <= lastId);
  if (season && id + chamber > season.lastId) return season.seed !== null;
  return id + chamber <= head.supply - head.unsealed;
}
