// The tokens that a beacon game has not sealed, and the hashes that they will have.

import { MAX_TOKENS_PAGE } from "../../generated/constants";
import { ask } from "../../rules";
import type { Head } from "../feed";
import type { Game } from "../game";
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

/** Works out the hashes of the arriving tokens whose rounds are published. */
export class Foresight {
  readonly #game: Game;
  readonly #beacon: Beacon;
  #queue: { head: Head; rounds: readonly bigint[] } | undefined;
  #isLooking = false;

  constructor(game: Game, beacon: Beacon) {
    [this.#game, this.#beacon] = [game, beacon];
  }

  /** It runs beside the polls, which a slow relay must not hold up. The queue is read once a head. */
  async look(): Promise<void> {
    const { head: current, tokenCache, settings, source } = this.#game;
    const head = current.peek();
    if (this.#isLooking || head.unsealed === 0) return;
    this.#isLooking = true;
    try {
      const firstId = head.supply - head.unsealed + 1;
      if (this.#queue?.head !== head) {
        const page = [BigInt(firstId), BigInt(Math.min(head.unsealed, MAX_TOKENS_PAGE))] as const;
        this.#queue = { head, rounds: await this.#beacon.readGame("getRounds", page) };
      }
      const signed = await signedPrefix(this.#beacon, this.#queue.rounds);
      const origin = { chainId: settings.chainId, game: source.game };
      const prev = firstId > 1 ? head.newestHash : ask("genesisHash", origin);
      const randomness = signed.map((round) => round.randomness);
      const hashes = prev ? ask("arrivingHashes", { prev, firstId, randomness }) : [];
      if (tokenCache.foresee(new Map(hashes.map((hash, index) => [firstId + index, hash])))) {
        current.value = { ...current.peek() };
      }
    } catch {
      // The next poll tries again, and reports an endpoint that is down.
    } finally {
      this.#isLooking = false;
    }
  }
}
