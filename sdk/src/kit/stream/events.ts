// What a stream tells, and how it is asked for.

import type { Address, Hash } from "viem";
import type { GameError } from "../errors.js";
import type { Chamber, Miner } from "../miner.js";
import type { Prize } from "../prize.js";

/** What one log means. Each `miner` is as it stood just then, with its owner of that time. */
export type Happening =
  /** It was paid for. It is arriving until it enters. */
  | { type: "mint"; miner: Miner }
  /** It got its hash, which also opens a chamber for each living Miner before it. */
  | { type: "enter"; miner: Miner }
  /** A `death` or an `escape` follows the `chamber` in which it happened. */
  | { type: "chamber"; miner: Miner; chamber: Chamber }
  | { type: "death"; miner: Miner; chamber: Chamber }
  | { type: "escape"; miner: Miner; chamber: Chamber }
  | { type: "close"; season: number; lastId: number }
  /** The last chambers of the season's living Miners follow, and then its prizes. */
  | { type: "finale"; season: number }
  /** In a game with seasons. It waits with its token until a `claim`. */
  | ({ type: "prize" } & Prize)
  /** A token's money was paid out. One claim may pay several kinds, and a second winner too. */
  | {
      type: "claim";
      id: number;
      to: Address;
      amount: bigint;
      of: "prize" | "secondPrize" | "refund";
    }
  /** The account refused a claim's ETH, which stays in the game until a `withdrawal`. */
  | { type: "deferred"; account: Address; amount: bigint }
  | { type: "withdrawal"; account: Address; to: Address; amount: bigint }
  | { type: "transfer"; id: number; from: Address; to: Address }
  | { type: "gift"; from: Address; amount: bigint }
  | { type: "shutDown" };

interface Resumable {
  /** A stream that is given this goes on with the event after this one. */
  cursor: string;
}

export type ChainEvent = Happening & Resumable & { block: bigint; transaction: Hash };

export type GameEvent =
  | ChainEvent
  /** All up to `block` has been told. It comes once: before live events, or at `toBlock`. */
  | ({ type: "caughtUp"; block: bigint } & Resumable)
  /**
   * The chain has replaced all that was told from `fromBlock` on, and what it has instead follows.
   * `undone` lists those events, newest first, but for any that were told before a restart.
   */
  | ({ type: "reorg"; fromBlock: bigint; undone: ChainEvent[] } & Resumable);

export interface EventOptions {
  /** The first block to tell of: 0 for the whole game. By default, the next to come. */
  fromBlock?: bigint | number | undefined;
  /** The last, after which the stream ends. By default it goes on for ever. */
  toBlock?: bigint | number | "latest" | undefined;
  /** An event's, to go on after it. It comes before `fromBlock`, unless it is empty. */
  cursor?: string | null | undefined;
  /** How many blocks must follow one before it is told. By default none. */
  confirmations?: number | undefined;
  /** By default 2,000. */
  pollMs?: number | undefined;
  /** Ends the stream, as `break` does. */
  signal?: AbortSignal | undefined;
  /**
   * Hears of each failure of the endpoint, after which the stream tries again. By default it is
   * logged. A stream with a `toBlock` throws the third in a row.
   */
  onError?: ((error: GameError) => void) | undefined;
}
