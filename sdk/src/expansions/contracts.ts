// The contracts of expeditions and training.

import type { Abi, Address } from "viem";
import { expeditionsAbi, trainingAbi } from "../generated/abi.js";
import { type Contract, contractAt } from "../contract.js";
import { blockHashRolls } from "../earlier/block-hashes.js";
import { diagnose } from "../identity.js";
import { Problem } from "../problems.js";
import type { GameReader } from "../reader.js";
import type { View } from "../rpc/views.js";
import { beaconRolls, type Rolls } from "./rolls.js";

export type ExpeditionsContract = Contract<typeof expeditionsAbi> & { rolls: Rolls };
export type TrainingContract = Contract<typeof trainingAbi> & { rolls: Rolls };

export interface Contracts {
  expeditions: ExpeditionsContract;
  training: TrainingContract;
}

/** A page's state, and the views whose change makes it read again. */
export interface Reading<T> {
  views: View[];
  read: () => Promise<T>;
}

/** Refuses a contract unless `readLink` shows that it is tied to `expected`. */
async function open<A extends Abi>(
  game: GameReader,
  abi: A,
  role: "expeditions" | "training",
  readLink: (contract: Contract<A>) => Promise<Address>,
  expected: Address,
): Promise<Contract<A> & { rolls: Rolls }> {
  const address = game.source[role];
  if (!address) throw new Error("the deployment names no such contract");
  const contract = contractAt(game.node, abi, address);
  const actual = await readLink(contract).catch(diagnose(game.node, address, role));
  if (actual !== expected) {
    const advice = `${address} is tied to ${actual}, not to ${expected}, so it is not used. Tell whoever runs this site.`;
    throw new Problem("other", "This site names a contract of another game", advice);
  }
  const rolls = (await blockHashRolls(game, address)) ?? (await beaconRolls(game));
  const call: Contract<A>["call"] = (...args) => ({
    ...contract.call(...args),
    gasMargin: rolls.gasMargin,
  });
  return { ...contract, call, rolls };
}

export function openExpeditions(game: GameReader): Promise<ExpeditionsContract> {
  const { source } = game;
  return open(game, expeditionsAbi, "expeditions", ({ read }) => read("game", []), source.game);
}

/** A training contract takes its game from its expeditions, so one check covers both. */
export async function openTraining(
  game: GameReader,
  expeditions: ExpeditionsContract,
): Promise<Contracts> {
  const training = await open(
    game,
    trainingAbi,
    "training",
    ({ read }) => read("expeditions", []),
    expeditions.address,
  );
  return { expeditions, training };
}
