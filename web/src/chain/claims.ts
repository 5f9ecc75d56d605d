// Claiming a prize.

import { encodeFunctionData } from "viem";
import { beaconGameAbi as abi } from "../generated/abi";
import { CLAIM_GAS_MARGIN } from "../generated/constants";
import { tables } from "../rules";
import { sealThrough } from "./beacon/calls";
import { revertOf } from "./problems";
import type { Call } from "./sending/prepare";
import { type Errand, send } from "./sending/send";

export const claimLabel = (id: number): string => `Claim Miner #${id}'s prize`;

const payment = (functionName: "claim" | "claimFor", id: bigint): Omit<Call, "label"> => ({
  data: encodeFunctionData({ abi, functionName, args: [id] }),
  gasMargin: CLAIM_GAS_MARGIN,
});

/** Pays Miner `id`. In a beacon game, its escape is sealed and each escapee before it is paid first. */
export async function claim(errand: Errand, id: number): Promise<void> {
  const { game, say } = errand;
  const intent = { kind: "claim", id, expected: String((await game.prize(id)).first) } as const;
  if (game.beacon) await sealThrough(errand, game.beacon, id + tables.lastChamber);
  // Each turn pays a later Miner than the last, so it ends.
  for (let paid = 0n; ;) {
    try {
      say();
      await send(errand, { ...payment("claim", BigInt(id)), label: claimLabel(id), intent });
      return;
    } catch (error) {
      const revert = revertOf(error);
      if (revert?.errorName !== "EarlierPrizeUnpaid") throw error;
      const [, earlier] = revert.args;
      if (earlier <= paid || earlier >= id) throw error;
      paid = earlier;
      say(`Miner #${earlier} escaped earlier, so its owner is paid first. That costs you only gas`);
      const label = `Pay Miner #${earlier}'s owner`;
      await send(errand, { ...payment("claimFor", earlier), label }).catch((refusal: unknown) => {
        // Someone else has just paid it.
        if (revertOf(refusal)?.errorName !== "PrizeTaken") throw refusal;
      });
    }
  }
}
