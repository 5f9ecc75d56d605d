import type { Address } from "viem";
import type { Job } from "../mining/job.js";
import type { GameCalls } from "../calls/game-calls.js";
import type { Lookahead } from "../foresight.js";
import type { Game } from "../game.js";
import type { Attempt } from "../calls/attempt.js";

/** The window that a nonce must fall in, and the token that it is for. */
export type Challenge = Omit<Job, "sender"> & Pick<Attempt, "tokenId" | "turn">;

/** All in which one kind of game differs from another. */
export interface GameKind {
  /** The last two are those of earlier releases. */
  name: "beacon" | "instant" | "ordered" | "sealed";
  /** Whether new tokens wait in a queue for rounds of the beacon. */
  hasQueue: boolean;
  /** Whether it has seasons, and so each of its heads a `ledger`. */
  hasSeasons: boolean;
  /** Whether anyone's mint spoils a nonce, and a later Miner's claim takes an earlier one's prize. */
  isRace: boolean;
  calls: GameCalls;
  lookahead: Lookahead;
  /** Throws if a mint could not be paid for now, so that nobody mines in vain. */
  checkCanMint?: (game: Game) => Promise<void>;
  challenge: (game: Game, sender: Address) => Promise<Challenge>;
  /** The token that an attempt has minted, "stale" if it never can, or nothing while it may. */
  mintedBy: (game: Game, attempt: Attempt) => Promise<number | "stale" | undefined>;
}
