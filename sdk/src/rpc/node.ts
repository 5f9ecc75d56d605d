// Never reading backwards. Behind one URL any call may reach a node that lags, so state is read at
// the highest block that any answer has shown, which such a node must refuse.

import { type Address, type Hash, type Hex, toHex } from "viem";
import {
  DEV_CHAIN_ID,
  LAG_TRIES,
  LOG_RANGES,
  NEW_CLOCK,
  NEW_HEIGHT,
} from "../generated/constants.js";
import type { ChainClock, Height as HeightState } from "../generated/protocol.js";
import { ask } from "../rules.js";
import { pause } from "../time.js";
import { unixTime } from "./pace.js";
import type { Pool } from "./pool.js";
import { RequestSize } from "./request-size.js";
import { isRevert, Refused, uptime } from "./wire.js";

export { LAG_TRIES };

export const lagPause = (tries: number): Promise<void> =>
  pause(ask("lagPause", { tries: Math.ceil(tries) }));

/** The highest of the block numbers that answers have shown. */
export class Height {
  #state: HeightState = NEW_HEIGHT;

  get block(): bigint {
    return BigInt(this.#state.newest.block);
  }

  /** Takes the block that a node has read in, and says whether that node keeps up. */
  witness(block: bigint, isPending = false): boolean {
    const request = { state: this.#state, block: Number(block), isPending, now: uptime() };
    const [state, keepsUp] = ask("witnessBlock", request);
    this.#state = state;
    return keepsUp;
  }

  /** Notes that a block exists. */
  note(block: bigint): void {
    if (block > this.block) this.witness(block);
  }

  /** Whether to ask every endpoint for its head now. */
  takeCheck(): boolean {
    const [state, isDue] = ask("takeHeadCheck", { state: this.#state, now: uptime() });
    this.#state = state;
    return isDue;
  }
}

export class Node {
  readonly pool: Pool;
  readonly height = new Height();
  /** How many blocks a search of the logs takes at once. */
  readonly logRange = new RequestSize(LOG_RANGES, () => this.advance());
  #clock: ChainClock = NEW_CLOCK;

  constructor(pool: Pool) {
    this.pool = pool;
  }

  /** Asks for the newest block, and returns the highest seen. */
  async advance(): Promise<bigint> {
    await this.checkStillHead();
    const head = BigInt(await this.pool.request<Hex>("eth_blockNumber", []));
    if (!this.height.witness(head)) this.pool.turnToNext();
    return this.height.block;
  }

  /** Leaves an endpoint that has stopped following the chain. */
  async checkStillHead(): Promise<void> {
    if (this.pool.size === 1 || !this.height.takeCheck()) return;
    const head = await this.pool.turnToFurthest();
    if (head !== undefined) this.height.note(head);
  }

  /** Whether the endpoint runs `pending` at the time of the newest block, however old that is. */
  get clockStandsStill(): boolean {
    return this.#clock.standsStill;
  }

  /** The present, given the block and the time of a read at `pending`. */
  async present(block: bigint, time: number): Promise<number> {
    if (ask("doubtsClock", { state: this.#clock, time, now: uptime() })) await this.advance();
    const standsStill = block <= this.height.block;
    const localTime = this.pool.chainId === DEV_CHAIN_ID ? null : unixTime();
    const request = { state: this.#clock, time, standsStill, localTime, now: uptime() };
    const [state, present] = ask("readClock", request);
    this.#clock = state;
    return present;
  }

  /** Notes that a time has come, and gives the present. */
  witnessTime(time: number): number {
    const [state, present] = ask("witnessTime", { state: this.#clock, time, now: uptime() });
    this.#clock = state;
    return present;
  }

  /** Calls a method whose last parameter is a block: the highest seen, unless one is given. */
  async read<T = Hex>(method: string, params: unknown[], block?: bigint): Promise<T> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await this.pool.request(
          method,
          [...params, toHex(block ?? this.height.block)],
          "brief",
        );
      } catch (error) {
        if (!(error instanceof Refused) || isRevert(error) || tries === LAG_TRIES) throw error;
      }
      // A node that only lags answers for its own newest block. Any other refusal is thrown here.
      if (tries === 1)
        await this.pool.request(method, [...params, "latest"], "brief").catch(unlessRevert);
      await this.advance();
      await lagPause(2 * tries);
    }
  }

  async balance(address: Address): Promise<bigint> {
    return BigInt(await this.read("eth_getBalance", [address]));
  }

  /** How many transactions an account had sent by the end of a block. */
  async nonce(address: Address, block?: bigint): Promise<number> {
    return Number(await this.read("eth_getTransactionCount", [address], block));
  }

  async gasPrice(): Promise<bigint> {
    return BigInt(await this.pool.request<Hex>("eth_gasPrice", []));
  }

  /** A block that is known to exist, from a node that has it. */
  async block<T = Hash>(number: bigint, withTransactions = false): Promise<Block<T>> {
    for (let tries = 1; tries <= LAG_TRIES; tries += 1) {
      const params = [toHex(number), withTransactions];
      const block = await this.pool.request<Block<T> | null>("eth_getBlockByNumber", params);
      if (block) return block;
      await lagPause(tries);
    }
    throw new Refused(`the endpoint has no block ${number}`, "behind");
  }

  /** Whether the chain still has this block. */
  async hasBlock(number: bigint, hash: Hash): Promise<boolean> {
    return number <= this.height.block && (await this.block(number)).hash === hash;
  }
}

interface Block<T> {
  hash: Hash;
  timestamp: Hex;
  transactions: T[];
}

/** For a `catch`: turns a revert into nothing, and throws anything else. */
export function unlessRevert(error: unknown): undefined {
  if (isRevert(error)) return undefined;
  throw error;
}
