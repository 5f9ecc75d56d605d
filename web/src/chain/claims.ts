// Claiming a prize.

import { CLAIM_GAS_MARGIN } from "../generated/constants";
import { tables } from "../rules";
import type { Game } from "./game";
import { kindOf } from "./kinds";
import { revertOf } from "./problems";
import { type Operation, send } from "./sending/send";

export const claimLabel = (id: number): string => `Claim Miner #${id}'s prize`;

/** What Miner `id`'s owner would get if it claimed now. In a race, that is all that is unclaimed. */
export async function prizeNow(game: Game, id: number): Promise<bigint> {
  const { lastClaimed } = game.head.peek();
  return (kindOf(game).isRace ? game.prizeAfter(id, lastClaimed) : await game.ownPrize(id)).first;
}

/** Pays Miner `id`. In a beacon game, its escape is sealed and each escapee before it is paid first. */
export async function claim(operation: Operation, id: number): Promise<void> {
  const { game, say } = operation;
  const kind = kindOf(game);
  const purpose = { kind: "claim", id, expected: String(await prizeNow(game, id)) } as const;
  if (kind.hasQueue) await kind.sealThrough?.(operation, id + tables.lastChamber);
  const gasMargin = CLAIM_GAS_MARGIN;
  // Each turn pays a later Miner than the last, so it ends.
  for (let paid = 0n; ;) {
    try {
      say();
      await send(operation, {
        ...game.call(claimLabel(id), "claim", [BigInt(id)]),
        gasMargin,
        purpose,
      });
      return;
    } catch (error) {
      const revert = revertOf(error);
      if (revert?.errorName !== "EarlierPrizeUnpaid") throw error;
      const [, earlier] = revert.args;
      if (earlier <= paid || earlier >= id) throw error;
      paid = earlier;
      say(`Miner #${earlier} escaped earlier, so its owner is paid first. That costs you only gas`);
      const payment = game.call(`Pay Miner #${earlier}'s owner`, "claimFor", [earlier]);
      await send(operation, { ...payment, gasMargin }).catch((refusal: unknown) => {
        // Someone else has just paid it.
        if (revertOf(refusal)?.errorName !== "PrizeTaken") throw refusal;
      });
    }
  }
}
