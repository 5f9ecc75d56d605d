// The tokens that 0.2.0's beacon game has not sealed, and the hashes that they will have.

import { MAX_TOKENS_PAGE } from "../../generated/constants";
import { ask } from "../../rules";
import type { Head } from "../feed";
import type { Game } from "../game";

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

export async function readQueue({ read }: Game): Promise<Queue> {
  const [sealed, supply] = await Promise.all([read("sealedSupply", []), read("totalSupply", [])]);
  // A page that starts past the newest token reverts.
  const rounds =
    sealed < supply ? await read("getRounds", [sealed + 1n, BigInt(MAX_TOKENS_PAGE)]) : [];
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

/** Works out the hashes of the arriving tokens whose rounds are published. */
export async function followQueue(game: Game): Promise<void> {
  const { feed, tokenCache, settings, source } = game;
  const beacon = await game.beacon();
  let queue: { head: Head; rounds: readonly bigint[] } | undefined;
  let isLooking = false;

  // It runs beside the polls, which a slow relay must not hold up. The queue is read once a head.
  const look = async (): Promise<void> => {
    const head = feed.head.peek();
    if (isLooking || head.unsealed === 0) return;
    isLooking = true;
    try {
      const firstId = head.supply - head.unsealed + 1;
      if (queue?.head !== head) {
        const page = [BigInt(firstId), BigInt(Math.min(head.unsealed, MAX_TOKENS_PAGE))] as const;
        queue = { head, rounds: await game.read("getRounds", page) };
      }
      const randomness = (await beacon.signedPrefix(queue.rounds)).map((one) => one.randomness);
      const origin = { chainId: settings.chainId, game: source.game };
      const prev = firstId > 1 ? head.newestHash : ask("genesisHash", origin);
      const hashes = prev ? ask("arrivingHashes", { prev, firstId, randomness }) : [];
      if (tokenCache.foresee(new Map(hashes.map((hash, index) => [firstId + index, hash])))) {
        feed.head.value = { ...feed.head.peek() };
      }
    } catch {
      // The next poll tries again, and reports an endpoint that is down.
    } finally {
      isLooking = false;
    }
  };
  for (const change of [feed.head, feed.time]) change.subscribe(() => void look());
}
