// How an expansion's tasks, draws and trainings get their results.

import type { Hex } from "viem";
import { NO_ROUND_YET } from "../generated/constants.js";
import type { Beacon } from "../beacon/rounds.js";
import { revertOf } from "../problems.js";
import type { GameReader } from "../reader.js";
import type { View } from "../rpc/views.js";

export interface Roll<T> {
  /** The open action's result, once there is one. */
  outcome: T | undefined;
  /** While there is none, the time at which its round is published. */
  awaitedFrom?: number;
  /** Only a result that came from a block's hash can be lost. */
  isLost?: boolean;
}

/** Only a contract of an earlier release lacks a beacon, and so can begin nothing. */
export interface Rolls {
  beacon: Beacon | undefined;
  canBegin: boolean;
  gasMargin?: bigint;
  /** When an action of this round has its result, or 0 if no clock tells. */
  timeOf: (round: bigint) => number;
  /** The views, beyond the action's own, whose change can change its result. */
  watched: (id: bigint) => View[];
  roll: <T>(
    id: bigint,
    round: bigint,
    outcomeWith: (signature: Hex) => Promise<T>,
  ) => Promise<Roll<T>>;
}

export async function beaconRolls(game: GameReader): Promise<Rolls> {
  const beacon = await game.beacon();
  return {
    beacon,
    canBegin: true,
    timeOf: (round) => (round === NO_ROUND_YET ? 0 : beacon.timeOf(round)),
    watched: () => [],
    async roll(_, round, outcomeWith) {
      const signature = (await beacon.signed(round))?.signature;
      const outcome = signature && (await outcomeWith(signature).catch(unlessCollected));
      const awaitedFrom = round > 0n && !outcome ? beacon.timeOf(round) : undefined;
      return { outcome, awaitedFrom };
    },
  };
}

/** The action may have been collected since its round was read, and another begun. */
function unlessCollected(error: unknown): undefined {
  const name = revertOf(error)?.errorName;
  if (name === "NoOpenAction" || name === "InvalidSignature") return undefined;
  throw error;
}
