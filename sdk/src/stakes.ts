// Whose the pot is. The rules decide that, for the command too: this only gives it the site's types.

import type * as Rules from "./generated/protocol.js";
import type { Win } from "./seasons/awards.js";
import type { ComingWin } from "./seasons/ledger.js";

/** In wei, for a Miner's owner and for the second winner. */
export interface Split {
  first: bigint;
  second: bigint;
}

export interface Stakes {
  /** In a game with seasons: every win, oldest first. */
  wins: Win[];
  /** Those of them that the chain has yet to award. */
  coming: ComingWin[];
  /** What waits with each token, in the order of their ids. Only without seasons has it a `second`. */
  held: Map<number, Split>;
  /** The most that each Miner can win for its owner, if it lives. */
  upTo: Map<number, bigint>;
  /** The part of the pot that no Miner has won yet, and the part that waits to be claimed. */
  toWin: bigint;
  unclaimed: bigint;
}

export const inWei = (first: string, second: string): Split => ({
  first: BigInt(first),
  second: BigInt(second),
});

/** `rounds` are those that decide the newest wins, which the chain lacks. */
export function stakesFrom(decided: Rules.Stakes, rounds: bigint[] = []): Stakes {
  const { holdings, prospects, toWin, unclaimed } = decided;
  const wins = decided.wins.map(({ first, second, ...win }) => ({
    ...win,
    prize: inWei(first, second),
  }));
  return {
    wins,
    coming: wins
      .slice(wins.length - rounds.length)
      .map((win, index) => ({ ...win, round: rounds[index] ?? 0n })),
    held: new Map(holdings.map(({ id, forOwner, forDrawn }) => [id, inWei(forOwner, forDrawn)])),
    upTo: new Map(prospects.map(({ id, upTo }) => [id, BigInt(upTo)])),
    toWin: BigInt(toWin),
    unclaimed: BigInt(unclaimed),
  };
}
