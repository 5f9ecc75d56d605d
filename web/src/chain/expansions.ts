// The contracts of expeditions and training, and what the two have in common.

import {
  type Abi,
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  concat,
  type Hex,
  keccak256,
  toHex,
} from "viem";
import {
  beaconExpeditionsAbi as expeditionsAbi,
  beaconTrainingAbi as trainingAbi,
} from "../generated/abi";
import { BLOCK_HASHES_SLOT, SEAL_GAS_MARGIN } from "../generated/constants";
import type { Expansion } from "../router";
import { tables } from "../rules";
import type { Beacon } from "./beacon/rounds";
import { encode, type Reader, reader } from "./contract";
import type { Game } from "./game";
import { type Probed, type Prober, prober } from "./probes";
import { explain, Problem, revertOf } from "./problems";
import type { Call } from "./sending/prepare";

export interface Contract<A extends Abi> {
  address: Address;
  read: Reader<A>;
  view: Prober<A>;
  call: <F extends ContractFunctionName<A, "nonpayable">>(
    label: string,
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
    read: reader(game.node, abi, address),
    view: prober(abi, address),
    call: (label, name, args) => ({
      label,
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

/** Either contract, as far as sealing goes. */
export const expansionAt = (game: Game, address: Address): ExpeditionsContract =>
  contract(game, expeditionsAbi, address);

export const sealResult = (game: Game, address: Address): Call =>
  expansionAt(game, address).call("Seal the result", "seal", []);

export const subjectOf = (page: Expansion, id: number): string => `${page}:${id}`;

/** Arbitrum's pace when it is busy. A quiet chain takes longer. */
const BLOCKS_A_SECOND = 4;

/** How long the hash of `block` is sure to be had, when the newest block is `newest`. */
export const secondsToSeal = (block = 0n, newest = block): number =>
  Math.max(0, tables.historyBlocks - Math.max(0, Number(newest - block))) / BLOCKS_A_SECOND;

/** For a block that is no longer the contract's `unsealedBlock`. No view tells this. */
export async function isHashLost(
  { node }: Game,
  address: Address,
  block: bigint,
): Promise<boolean> {
  const slot = keccak256(
    concat([block, BLOCK_HASHES_SLOT].map((word) => toHex(word, { size: 32 }))),
  );
  return BigInt(await node.read("eth_getStorageAt", [address, slot])) === 0n;
}

/** A page's state, and the views whose change makes it read again. */
export interface Reading<T> {
  views: Probed<unknown>[];
  read: () => Promise<T>;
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

/** An action has no outcome in its own block, or once it is collected. */
function noOutcome(error: unknown): undefined {
  const name = revertOf(error)?.errorName;
  if (name === "OutcomePending" || name === "NoOpenAction") return undefined;
  throw error;
}
