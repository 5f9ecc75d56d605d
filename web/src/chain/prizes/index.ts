import type { Game } from "../game";
import type { Operation } from "../sending/send";
import type { ListedMiner } from "../tokens/cache";

/** In wei, for a Miner's owner and for the second winner. */
export interface Split {
  first: bigint;
  second: bigint;
}

/** How a kind of game works out its prizes, and pays them. */
export interface Prizes {
  /** The part of the pot that no Miner has won yet, and the part that waits to be claimed. */
  pot: (game: Game) => Promise<{ open: bigint; won: bigint }>;
  /** What Miner `id` has won, or else the most that it can. */
  ownPrize: (game: Game, id: number) => Promise<Split | undefined>;
  canClaim: (game: Game, miner: ListedMiner) => boolean;
  /** Sends whatever must go before the claim too. With `isAlone`, nobody but the owner is paid. */
  claim: (operation: Operation, id: number, isAlone?: boolean) => Promise<unknown>;
}

export const claimLabel = (id: number): string => `Claim Miner #${id}'s prize`;
