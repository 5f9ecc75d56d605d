// How an expansion's tasks, draws and trainings get their results.

import type { Address, Hex } from "viem";
import { expeditionsAbi } from "../../generated/abi";
import { NO_ROUND_YET } from "../../generated/constants";
import type { Beacon } from "../beacon/rounds";
import { contractAt } from "../contract";
import { revertOf } from "../problems";
import type { GameReader } from "../reader";
import type { View } from "../rpc/views";
import type { Call } from "../sending/entry";

export interface Roll<T> {
  /** The open action's result, once there is one. */
  outcome: T | undefined;
  /** While there is none, the time at which its round is published. */
  awaitedFrom?: number;
  /** Only a result that came from a block's hash can be lost. */
  isLost?: boolean;
  /** The call that collects it, or whose refusal tells why it can't yet. */
  collect: Call;
}

/** Only a contract of an earlier release lacks a beacon, and so what the next two allow. */
export interface Rolls {
  beacon: Beacon | undefined;
  canBegin: boolean;
  canBatch: boolean;
  gasMargin?: bigint;
  /** When an action of this round has its result, or 0 if no clock tells. */
  timeOf: (round: bigint) => number;
  /** Nothing, if the round is still to come or no relay has it. */
  signatureOf: (round: bigint) => Promise<Hex | undefined>;
  /** The views, beyond the action's own, whose change can change its result. */
  watched: (id: bigint) => View[];
  roll: <T>(
    id: bigint,
    round: bigint,
    outcomeWith: (signature: Hex) => Promise<T>,
  ) => Promise<Roll<T>>;
}

export async function beaconRolls(game: GameReader, address: Address): Promise<Rolls> {
  const beacon = await game.beacon();
  // Training's `collectWith` is the same.
  const { call } = contractAt(game.node, expeditionsAbi, address);
  const signatureOf: Rolls["signatureOf"] = async (round) =>
    (await beacon.signed(round))?.signature;
  return {
    beacon,
    canBegin: true,
    canBatch: true,
    timeOf: (round) => (round === NO_ROUND_YET ? 0 : beacon.timeOf(round)),
    signatureOf,
    watched: () => [],
    async roll(id, round, outcomeWith) {
      const signature = await signatureOf(round);
      const outcome = signature && (await outcomeWith(signature).catch(unlessCollected));
      const awaitedFrom = round > 0n && !outcome ? beacon.timeOf(round) : undefined;
      return {
        outcome,
        awaitedFrom,
        collect: call("Collect", "collectWith", [id, signature ?? "0x"]),
      };
    },
  };
}

/** The action may have been collected since its round was read, and another begun. */
function unlessCollected(error: unknown): undefined {
  const name = revertOf(error)?.errorName;
  if (name === "NoOpenAction" || name === "InvalidSignature") return undefined;
  throw error;
}
