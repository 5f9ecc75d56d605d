// The results of long searches, kept for as long as the chain has the block that they reached.

import type { Hash } from "viem";
import { loadRecord, saveRecord } from "../../database";
import type { Game } from "../game";

/** A search shows how far it is, and ends when its page closes. */
export interface Searching {
  stop: AbortSignal;
  onProgress: (blocksLeft: number) => void;
}

/** A node may lack this many of the newest blocks' logs, so they don't count as searched. */
export const LAG_BLOCKS = 40n;

export class Kept<T> {
  readonly #game: Game;
  readonly #key: string;
  readonly #block: bigint;
  #hash: Hash | undefined;

  constructor(game: Game, name: string) {
    [this.#game, this.#key, this.#block] = [game, `${name}:${game.key}`, game.node.height.block];
  }

  async recall(): Promise<T | undefined> {
    const record = await loadRecord<{ block: bigint; hash: Hash; found: T }>(this.#key);
    const isValid = record && (await this.#game.node.hasBlock(record.block, record.hash));
    return isValid ? record.found : undefined;
  }

  async keep(found: T): Promise<void> {
    this.#hash ??= (await this.#game.node.block(this.#block)).hash;
    await saveRecord(this.#key, { block: this.#block, hash: this.#hash, found });
  }
}
