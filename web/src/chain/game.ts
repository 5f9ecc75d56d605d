// One deployed game, with what this browser keeps of it.

import { DEV_CHAIN_ID } from "../generated/constants";
import { ask, entry, tables } from "../rules";
import { Expansions } from "./expansions";
import { GameReader } from "./reader";
import { Journal } from "./sending/journal";
import { type ListedMiner, TokenCache } from "./tokens/cache";

/** How many tokens are replayed at a time, back to the last escapee. */
const ESCAPE_SEARCH = 150;

export class Game extends GameReader {
  readonly tokenCache = new TokenCache(this);
  readonly journal = new Journal(this.key);
  readonly expansions = new Expansions(this);
  readonly #prices = ask("prices", { price: String(this.settings.price) });

  get isDev(): boolean {
    return this.settings.chainId === DEV_CHAIN_ID;
  }

  /** What one mint adds to the pot. */
  get share(): bigint {
    return BigInt(this.#prices.share);
  }

  mintPrice(item: number): bigint {
    return BigInt(entry(this.#prices.mint, item));
  }

  /** What token `id` pays its owner and the second winner, if the claim before it was `lastClaimed`'s. */
  prizeAfter(id: number, lastClaimed: number): { first: bigint; second: bigint } {
    const { first, second } = ask("prize", { price: String(this.settings.price), id, lastClaimed });
    return { first: BigInt(first), second: BigInt(second) };
  }

  /** What token `id` wins if every escapee before it claims first. These prizes add up to the pot. */
  async ownPrize(id: number): Promise<{ first: bigint; second: bigint }> {
    return this.prizeAfter(id, (await this.unpaidBefore(id))?.id ?? this.head.peek().lastClaimed);
  }

  /** The part of the pot that no Miner has won yet, and the part that waits to be claimed. */
  async pot(): Promise<{ open: bigint; won: bigint }> {
    const { pot, supply, lastClaimed } = this.head.peek();
    const last = await this.unpaidBefore(supply);
    const { first = 0n, second = 0n } = last ? this.prizeAfter(last.id, lastClaimed) : {};
    return { open: pot - first - second, won: first + second };
  }

  /** The last Miner before `id` that has escaped and not claimed. */
  async unpaidBefore(id: number): Promise<ListedMiner | undefined> {
    const { lastClaimed, supply } = this.head.peek();
    for (let end = id; end > lastClaimed + 1; end -= ESCAPE_SEARCH) {
      const first = Math.max(lastClaimed + 1, end - ESCAPE_SEARCH);
      const miners = await this.tokenCache.entries(
        first,
        Math.min(supply, end + tables.lastChamber),
      );
      const found = miners.findLast((miner) => miner.id < end && miner.status === "Escaped");
      if (found) return found;
    }
    return undefined;
  }
}
