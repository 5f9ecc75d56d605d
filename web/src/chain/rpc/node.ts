// Never reading backwards. Behind one URL any call may reach a node that lags, so state is read at
// the highest block that any answer has shown, which such a node must refuse.

import { type Address, type Hash, type Hex, toHex } from "viem";
import { pause } from "../../time";
import type { Pool } from "./pool";
import { RequestSize } from "./request-size";
import { isRevert, Refused } from "./wire";

/** After this many lower answers in a row, over this long, it is the chain that has gone back. */
const [LAG_ANSWERS, LAG_MS] = [16, 4000];
export const LAG_TRIES = 24;
const LOG_RANGES = [Infinity, 100_000, 10_000, 2000, 1000, 100, 10, 1];

/** All the tries' pauses come to about nine seconds. */
export const lagPause = (tries: number): Promise<void> => pause(Math.min(500, 10 * tries ** 2));

/** The highest of the block numbers that answers have shown. */
export class Height {
  block = 0n;
  #behind = { answers: 0, since: 0 };

  /** Takes the number of a node's newest block, and says whether that node keeps up. */
  witness(block: bigint): boolean {
    if (block < this.block) {
      if (this.#behind.answers++ === 0) this.#behind.since = performance.now();
      const { answers, since } = this.#behind;
      if (answers < LAG_ANSWERS || performance.now() - since < LAG_MS) return false;
    }
    this.block = block;
    this.#behind.answers = 0;
    return true;
  }

  /** Notes that a block exists. */
  note(block: bigint): void {
    if (block > this.block) this.witness(block);
  }
}

export class Node {
  readonly pool: Pool;
  readonly height = new Height();
  /** How many blocks a search of the logs takes at once. */
  readonly logRange = new RequestSize(LOG_RANGES, () => this.advance());

  constructor(pool: Pool) {
    this.pool = pool;
  }

  /** Asks for the newest block, and returns the highest seen. */
  async advance(): Promise<bigint> {
    this.height.witness(BigInt(await this.pool.request<Hex>("eth_blockNumber", [])));
    return this.height.block;
  }

  /** Calls a method whose last parameter is a block: the highest seen, unless one is given. */
  async read<T = Hex>(method: string, params: unknown[], block?: bigint): Promise<T> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await this.pool.request(method, [...params, toHex(block ?? this.height.block)], 1);
      } catch (error) {
        if (!(error instanceof Refused) || isRevert(error) || tries === LAG_TRIES) throw error;
      }
      // A node that only lags answers for its own newest block. Any other refusal is thrown here.
      if (tries === 3)
        await this.pool.request(method, [...params, "latest"], 3).catch(unlessRevert);
      if (tries > 1) await this.advance();
      await lagPause(tries);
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
    throw new Refused({ message: `the endpoint has no block ${number}` });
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
