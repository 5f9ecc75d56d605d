// The tokens that a beacon game has not sealed, and the hashes that they will have.

import type { Hex } from "viem";
import { MAX_TOKENS_PAGE } from "../../generated/constants";
import { ask } from "../../rules";
import type { Beacon, SignedRound } from "./rounds";

export interface Queue {
  /** How many tokens have hashes on the chain. */
  sealed: number;
  /** The round of each token after those, or 0 while it has none. */
  rounds: readonly bigint[];
}

/** Tokens next to each other in the queue that share a round. */
export interface Batch {
  round: bigint;
  tokens: number;
}

export async function readQueue({ readGame }: Beacon): Promise<Queue> {
  const [sealed, supply] = await Promise.all([
    readGame("sealedSupply", []),
    readGame("totalSupply", []),
  ]);
  // A page that starts past the newest token reverts.
  const rounds =
    sealed < supply ? await readGame("getRounds", [sealed + 1n, BigInt(MAX_TOKENS_PAGE)]) : [];
  return { sealed: Number(sealed), rounds };
}

export function batches(rounds: readonly bigint[]): Batch[] {
  const all: Batch[] = [];
  for (const round of rounds) {
    const last = all.at(-1);
    if (last?.round === round) last.tokens += 1;
    else all.push({ round, tokens: 1 });
  }
  return all;
}

/** The signatures of these rounds, as far as the first that can't be had yet. */
export async function signedPrefix(
  beacon: Beacon,
  rounds: readonly bigint[],
): Promise<SignedRound[]> {
  const prefix: SignedRound[] = [];
  for (const round of rounds) {
    const signed = await beacon.signed(round);
    if (!signed) break;
    prefix.push(signed);
  }
  return prefix;
}

/** By id, the hashes of the arriving tokens whose rounds are published. */
export async function foresee(
  beacon: Beacon,
  origin: { chainId: number; game: Hex },
): Promise<Map<number, Hex>> {
  const { sealed, rounds } = await readQueue(beacon);
  const randomness = (await signedPrefix(beacon, rounds)).map((signed) => signed.randomness);
  if (randomness.length === 0) return new Map();
  const prev =
    sealed > 0 ? await beacon.readGame("hashOf", [BigInt(sealed)]) : ask("genesisHash", origin);
  const hashes = ask("arrivingHashes", { prev, firstId: sealed + 1, randomness });
  return new Map(hashes.map((hash, index) => [sealed + 1 + index, hash]));
}
