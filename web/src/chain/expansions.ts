// The contracts of expeditions and training, and what the two have in common.

import type { Abi, Address, ContractFunctionArgs, ContractFunctionName, Hex } from "viem";
import {
  beaconExpeditionsAbi as expeditionsAbi,
  beaconTrainingAbi as trainingAbi,
} from "../generated/abi";
import { SEAL_GAS_MARGIN } from "../generated/constants";
import type { Expansion } from "../router";
import type { Beacon } from "./beacon/rounds";
import { encode, type Reader, reader } from "./contract";
import type { Game } from "./game";
import { explain, Problem, revertOf } from "./problems";
import type { Call } from "./transact";

export interface Contract<A extends Abi> {
  address: Address;
  read: Reader<A>;
  call: <F extends ContractFunctionName<A, "nonpayable">>(
    name: F,
    args: ContractFunctionArgs<A, "nonpayable", F>,
  ) => Call;
}

export type ExpeditionsContract = Contract<typeof expeditionsAbi>;
export type TrainingContract = Contract<typeof trainingAbi>;

/** Those that the deployment names. Training is paid for in the expeditions' resources. */
export function expansionsOf({ source }: Game): Expansion[] {
  if (!source.expeditions) return [];
  return source.training ? ["expeditions", "training"] : ["expeditions"];
}

function contract<A extends Abi>(game: Game, abi: A, address: Address | undefined): Contract<A> {
  if (!address) throw new Error("the deployment names no such contract");
  return {
    address,
    read: reader(game.rpc, abi, address),
    call: (name, args) => ({
      to: address,
      data: encode(abi, name, args),
      gasMargin: SEAL_GAS_MARGIN,
    }),
  };
}

/** Throws unless the contract at `address` gives the `expected` answer. */
async function checkLinkedTo(
  address: Address,
  answer: Promise<Address>,
  expected: Address,
): Promise<void> {
  const actual = await answer.catch((error: unknown) => {
    const { kind, advice } = explain(error);
    if (kind === "endpoint") throw error;
    const headline = "This site names a contract that does not answer";
    throw new Problem("other", headline, `Its deployment.json gives ${address}. ${advice}`);
  });
  if (actual !== expected) {
    const advice = `${address} is tied to ${actual}, not to ${expected}, so it is not used. Tell whoever runs this site.`;
    throw new Problem("other", "This site names a contract of another game", advice);
  }
}

export async function openExpeditions(game: Game): Promise<ExpeditionsContract> {
  const expeditions = contract(game, expeditionsAbi, game.source.expeditions);
  await checkLinkedTo(expeditions.address, expeditions.read("game", []), game.source.game);
  return expeditions;
}

export interface Contracts {
  expeditions: ExpeditionsContract;
  training: TrainingContract;
}

/** A training contract takes its game from its expeditions, so one check covers both. */
export async function openTraining(game: Game): Promise<Contracts> {
  const expeditions = await openExpeditions(game);
  const training = contract(game, trainingAbi, game.source.training);
  await checkLinkedTo(training.address, training.read("expeditions", []), expeditions.address);
  return { expeditions, training };
}

/** An open action's result, once there is one. */
export interface Roll<T> {
  outcome: T | undefined;
  /** In a beacon game, that of the action's round. */
  signature?: Hex;
}

/** In a beacon game, where `startBlock` holds the action's round. */
export async function rollOf<T>(
  beacon: Beacon,
  round: bigint,
  outcomeWith: (signature: Hex) => Promise<T>,
): Promise<Roll<T>> {
  const signature = (await beacon.signed(round))?.signature;
  if (!signature) return { outcome: undefined };
  const outcome = await outcomeWith(signature).catch((error: unknown) =>
    // Another action has begun since the round was read.
    revertOf(error)?.errorName === "InvalidSignature" ? undefined : noOutcome(error),
  );
  return { outcome, signature };
}

/** For `outcomeOf`, which has no answer in an action's own block, or once it is collected. */
export function noOutcome(error: unknown): undefined {
  const name = revertOf(error)?.errorName;
  if (name === "OutcomePending" || name === "NoOpenAction") return undefined;
  throw error;
}
