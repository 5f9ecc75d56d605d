// The tokens that 0.2.0's beacon game has not sealed, and the hashes that they will have.

import { MAX_TOKENS_PAGE } from "../../generated/constants";
import { ask } from "../../rules";
import type { Lookahead } from "../foresight";
import type { Game } from "../game";
import { foreseeEscapes } from "../prizes/escapes";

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

export const ORDERED_AHEAD: Lookahead = {
  async rounds({ read }, { supply, unsealed }) {
    const page = [
      BigInt(supply - unsealed + 1),
      BigInt(Math.min(unsealed, MAX_TOKENS_PAGE)),
    ] as const;
    return unsealed > 0 ? read("getRounds", page) : [];
  },

  foresee(game, state, randomness) {
    const firstId = state.supply - state.unsealed + 1;
    const origin = { chainId: game.settings.chainId, game: game.source.game };
    const prev = firstId > 1 ? state.newestHash : ask("genesisHash", origin);
    const coming = prev ? ask("arrivingHashes", { prev, firstId, randomness }) : [];
    const hashes = new Map(coming.map((hash, index) => [firstId + index, hash]));
    return foreseeEscapes(game, state, { isRace: false, hashes });
  },
};
