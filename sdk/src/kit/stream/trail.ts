// What a stream has told: enough to go on after a restart, and to say what a reorg has undone.

import type { Hash } from "viem";
import type { GameReader } from "../../reader.js";
import { excerpt } from "../../text.js";
import { badInput, GameError } from "../errors.js";
import type { ChainEvent, Happening } from "./events.js";
import type { GameLog } from "./logs.js";

const FORMAT = "1";
/** How many of the newest blocks with events a stream remembers, and how many a cursor does. */
const [MARKS_KEPT, MARKS_IN_CURSOR] = [256, 8];
/** So many hex digits tell a block from any that replaces it. */
const HASH_DIGITS = 12;

/** A block that is told up to some point. The one before a stream's first has no hash. */
interface Mark {
  block: bigint;
  hash: string;
  events: ChainEvent[];
}

/** A log of a block, and how many of its events are told. */
type Place = readonly [index: number, events: number];

const WHOLE_BLOCK: Place = [Number.MAX_SAFE_INTEGER, 0];

const briefly = (hash: Hash): string => hash.slice(2, 2 + HASH_DIGITS);

export class Trail {
  readonly #game: GameReader;
  #earlier: Mark[] = [];
  #last: Mark;
  /** How much of the last mark's block is told. */
  #place = WHOLE_BLOCK;

  constructor(game: GameReader, firstBlock: bigint) {
    this.#game = game;
    this.#last = { block: firstBlock - 1n, hash: "", events: [] };
  }

  static resume(game: GameReader, cursor: string): Trail {
    const parts = /^(\d+)\/(\d+:0x[\da-f]{40})\/(?:(\d+):(\d+))?((?:\/\d+:[\da-f]*)+)$/i;
    const [, format, key, index, events, marks = ""] = parts.exec(String(cursor).trim()) ?? [];
    if (format !== FORMAT) throw badInput(`“${excerpt(String(cursor))}” is not an event's cursor.`);
    if (key !== game.key) throw badInput(`The cursor is for the game ${key}, not ${game.key}.`);
    const trail = new Trail(game, 0n);
    trail.#earlier = [...marks.matchAll(/(\d+):(\w*)/g)].map(([, after = "", hash = ""]) => {
      return { block: BigInt(after) - 1n, hash, events: [] };
    });
    trail.#last = trail.#earlier.pop() ?? trail.#last;
    if (index) trail.#place = [Number(index), Number(events)];
    return trail;
  }

  /** It holds each block's number plus one, as the block before a game's first may be -1. */
  get cursor(): string {
    const marks = [...this.#earlier.slice(1 - MARKS_IN_CURSOR), this.#last];
    const place = this.#place === WHOLE_BLOCK ? "" : this.#place.join(":");
    const listed = marks.map(({ block, hash }) => `${block + 1n}:${hash}`);
    return [FORMAT, this.#game.key, place, ...listed].join("/");
  }

  /** The first block that may have an event that is still to be told. */
  get nextBlock(): bigint {
    return this.#last.block + (this.#place === WHOLE_BLOCK ? 1n : 0n);
  }

  /** Those of a log's events that were not told before. */
  *follow(log: GameLog, happenings: Happening[]): Generator<ChainEvent> {
    const { block, index, transactionHash: transaction } = log;
    for (const [before, happening] of happenings.entries()) {
      const [toldIndex, told] = this.#place;
      if (block === this.#last.block) {
        if (index < toldIndex || (index === toldIndex && before < told)) continue;
      } else {
        if (this.#earlier.push(this.#last) > MARKS_KEPT) this.#earlier.shift();
        this.#last = { block, hash: briefly(log.hash), events: [] };
      }
      this.#place = [index, before + 1];
      const event = { ...happening, block, transaction, cursor: this.cursor };
      this.#last.events.push(event);
      yield event;
    }
  }

  /**
   * Goes back to the newest block that the chain still has, and that is not after `limit`. Gives
   * nothing if that is the last.
   */
  async rewind(limit?: bigint): Promise<{ fromBlock: bigint; undone: ChainEvent[] } | undefined> {
    const marks = [...this.#earlier, this.#last];
    const replaced: Mark[] = [];
    for (let mark; (mark = marks.pop()); replaced.push(mark)) {
      if (mark.block > (limit ?? mark.block) || !(await this.#stands(mark))) continue;
      if (replaced.length === 0) return undefined;
      [this.#earlier, this.#last, this.#place] = [marks, mark, WHOLE_BLOCK];
      const undone = replaced.flatMap(({ events }) => events.toReversed());
      return { fromBlock: mark.block + 1n, undone };
    }
    const why = `The chain has none of the last ${replaced.length} blocks that were told of`;
    throw new GameError("chainReplaced", `${why}. Start again from a block, with no cursor.`);
  }

  async #stands({ block, hash }: Mark): Promise<boolean> {
    const { node } = this.#game;
    if (!hash) return true;
    return block <= node.height.block && briefly((await node.block(block)).hash) === hash;
  }

  /** Whether the chain, as far as it is known, is too short to have all that was told. */
  isAhead(newest: bigint): boolean {
    return this.#last.hash !== "" && this.#last.block > newest;
  }
}
