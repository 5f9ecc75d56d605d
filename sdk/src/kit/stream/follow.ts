// The stream: polling, catching up, and going back after a reorg or a failure.

import type { Hash, Hex } from "viem";
import { DEV_CHAIN_ID } from "../../generated/constants.js";
import type { GameReader } from "../../reader.js";
import { LAG_TRIES, lagPause } from "../../rpc/node.js";
import { Unanswered } from "../../rpc/wire.js";
import { badInput, checkCount, type GameError, gameErrorOf } from "../errors.js";
import { giveWay } from "../wasm.js";
import type { EventOptions, GameEvent } from "./events.js";
import { readLogs } from "./logs.js";
import { MissingLog, Teller } from "./teller.js";
import { Trail } from "./trail.js";

const POLL_MS = 2000;
const FAILURES_TO_GIVE_UP = 3;
/** Only asking again shows that a node did not lag. So many answers in a row must have no news. */
const QUIET_READS = 6;
const LOGS_BETWEEN_TURNS = 50;

interface Tip {
  block: bigint;
  hash: Hash;
}

/** From a node that keeps up. Only a devnet's chain can get shorter than what was told, and stay so. */
async function newestBlock(
  { node, settings }: GameReader,
  isShort: (block: bigint) => boolean,
): Promise<Tip> {
  await node.checkStillHead();
  for (let tries = 1; tries <= 2 * LAG_TRIES; tries += 1) {
    const params = ["latest", false];
    const found = await node.pool.request<{ number: Hex; hash: Hash } | null>(
      "eth_getBlockByNumber",
      params,
    );
    const block = BigInt(found?.number ?? 0);
    const mayBeShort = settings.chainId === DEV_CHAIN_ID && tries > LAG_TRIES;
    if (found && node.height.witness(block) && (mayBeShort || !isShort(block))) {
      return { block, hash: found.hash };
    }
    node.pool.turnToNext();
    await lagPause(tries);
  }
  throw new Unanswered("every node that answers is behind");
}

class Follower {
  readonly #game: GameReader;
  readonly #options: EventOptions;
  #trail: Trail | undefined;
  #teller: Teller;
  /** The first block to read, unless that is to be taken from the trail. */
  #next: bigint | undefined;
  /** Likewise, the block after the last that had a log. */
  #afterLogs: bigint | undefined;
  /** The newest block at the last poll. While the chain has it, it has all that was read. */
  #tip: Tip | undefined;
  #toBlock: bigint | "latest" | undefined;
  /** How many polls in a row have found a log missing, and the block of the log before it. */
  #gap = { polls: 0, since: undefined as bigint | undefined };
  #hasCaughtUp = false;
  isOver = false;

  constructor(game: GameReader, options: EventOptions) {
    const { cursor, fromBlock, toBlock, confirmations = 0 } = options;
    [this.#game, this.#options, this.#teller] = [game, options, new Teller(game, 0n)];
    checkCount("confirmations", confirmations, 0);
    const first = fromBlock === undefined ? undefined : blockOf("fromBlock", fromBlock);
    const last =
      toBlock === undefined || toBlock === "latest" ? toBlock : blockOf("toBlock", toBlock);
    if (typeof last === "bigint" && (first ?? 0n) > last)
      throw badInput("`fromBlock` is after `toBlock`.");
    this.#toBlock = last;
    if (cursor) this.#trail = Trail.resume(game, cursor);
    else if (first !== undefined) {
      this.#trail = new Trail(game, first > game.source.block ? first : game.source.block);
    }
  }

  async *poll(): AsyncGenerator<GameEvent> {
    try {
      yield* this.#poll();
      this.#gap = { polls: 0, since: undefined };
    } catch (error) {
      if (error instanceof MissingLog) {
        // It may be in blocks that seemed to have no logs.
        this.#next = this.#afterLogs;
        this.#gap = { polls: this.#gap.polls + 1, since: error.since };
      }
      throw error;
    }
  }

  /** Goes back to what the chain still has, or to block `since`, and reads on afresh. */
  async *#rewind(trail: Trail, since?: bigint): AsyncGenerator<GameEvent> {
    const reorg = await trail.rewind(since);
    // That block is read again, so that the new teller counts from its log.
    const first = since !== undefined && since + 1n === trail.nextBlock ? since : trail.nextBlock;
    [this.#teller, this.#next, this.#afterLogs] = [new Teller(this.#game, first), first, first];
    if (reorg) yield { type: "reorg", ...reorg, cursor: trail.cursor };
  }

  async *#poll(): AsyncGenerator<GameEvent> {
    const tip = await newestBlock(this.#game, (block) => !!this.#trail?.isAhead(block));
    let last = tip.block - BigInt(this.#options.confirmations ?? 0);
    const trail = (this.#trail ??= new Trail(this.#game, last < 0n ? 0n : last + 1n));
    // The end that "latest" gave goes back with a chain that gets shorter.
    const isPast = this.#options.toBlock === "latest" && Number(this.#toBlock) > last;
    if (this.#toBlock === "latest" || isPast) this.#toBlock = last;
    if (this.#toBlock !== undefined && this.#toBlock < last) last = this.#toBlock;

    const { polls, since } = this.#gap;
    if (!(await this.#isSameChain(tip))) yield* this.#rewind(trail);
    else if (polls > 1 && since !== undefined && since + 1n < (this.#afterLogs ?? 0n)) {
      // The log lies before others that have been told, so those must be told again after it.
      yield* this.#rewind(trail, since);
    }
    this.#tip = tip;
    yield* this.#readTo(trail, last, tip);

    if (this.#hasCaughtUp || (this.#toBlock ?? last) > last) return;
    for (
      let quiet = 1;
      quiet <= QUIET_READS && this.#tip && this.#nextOf(trail) <= last;
      quiet += 1
    ) {
      const told = trail.cursor;
      await lagPause(quiet);
      yield* this.#readTo(trail, last, tip);
      if (trail.cursor !== told) quiet = 0;
    }
    if (!this.#tip) return;
    await this.#checkEnd(last);
    [this.#hasCaughtUp, this.isOver] = [true, this.#toBlock !== undefined];
    yield { type: "caughtUp", block: last, cursor: trail.cursor };
  }

  /** No later log shows that the last ones are missing, but the present supply does. */
  async #checkEnd(last: bigint): Promise<void> {
    const { node, read } = this.#game;
    if (node.height.block !== last) return;
    const supply = await read("totalSupply", []).catch(() => 0n);
    if (node.height.block === last) this.#teller.expectMints(supply, last + 1n);
  }

  async #isSameChain({ block, hash }: Tip): Promise<boolean> {
    const before = this.#tip;
    if (!before) return false;
    return before.block === block
      ? before.hash === hash
      : this.#game.node.hasBlock(before.block, before.hash);
  }

  #nextOf(trail: Trail): bigint {
    return (this.#next ??= trail.nextBlock);
  }

  async *#readTo(trail: Trail, last: bigint, tip: Tip): AsyncGenerator<GameEvent> {
    for (let isDone = false; !isDone && this.#nextOf(trail) <= last;) {
      this.#options.signal?.throwIfAborted();
      const first = this.#nextOf(trail);
      const { logs, next, isAll } = await readLogs(this.#game, { first, last, newest: tip.block });
      if (logs.length > 0 && !(await this.#game.node.hasBlock(tip.block, tip.hash))) {
        // These logs may be of the chain that has replaced it, so they wait for the next poll.
        this.#tip = undefined;
        return;
      }
      await this.#teller.prepare(logs).catch((error: unknown) => {
        // What it lacks may be in blocks that seemed to have no logs.
        this.#next = this.#afterLogs;
        throw error;
      });
      for (const [place, log] of logs.entries()) {
        yield* trail.follow(log, this.#teller.tell(log));
        this.#afterLogs = log.block + 1n;
        if ((place + 1) % LOGS_BETWEEN_TURNS === 0) await giveWay();
      }
      [this.#next, isDone] = [next, isAll];
    }
  }
}

const blockOf = (name: string, block: bigint | number): bigint =>
  BigInt(checkCount(name, Number(block), 0));

const pauseUnless = (signal: AbortSignal | undefined, ms: number): Promise<void> =>
  new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end);
  });

const warn = (error: GameError): void => console.warn(`${error.message} Trying again.`);

export async function* follow(
  game: GameReader,
  options: EventOptions,
): AsyncGenerator<GameEvent, void> {
  const { signal, toBlock, onError = warn } = options;
  const pollMs = checkCount("pollMs", options.pollMs ?? POLL_MS, 0);
  const follower = new Follower(game, options);
  for (let failures = 0; !signal?.aborted; await pauseUnless(signal, pollMs)) {
    try {
      for await (const event of follower.poll()) {
        if (signal?.aborted) return;
        failures = 0;
        yield event;
      }
      if (follower.isOver) return;
      failures = 0;
    } catch (thrown) {
      if (signal?.aborted) return;
      const error = gameErrorOf(thrown);
      const isLast = toBlock !== undefined && ++failures === FAILURES_TO_GIVE_UP;
      if (isLast || error.code === "chainReplaced" || error.code === "other") throw error;
      onError(error);
    }
  }
}
