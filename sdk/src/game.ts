// One deployed game, with its tokens and its expansions.

import { DEV_CHAIN_ID } from "./generated/constants.js";
import { ask, entry } from "./rules.js";
import { Expansions } from "./expansions.js";
import { GameReader } from "./reader.js";
import { TokenCache } from "./tokens/cache.js";

export class Game extends GameReader {
  readonly tokenCache = new TokenCache(this);
  readonly expansions = new Expansions(this, this.tokenCache);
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
}
