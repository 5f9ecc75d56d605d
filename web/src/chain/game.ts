// One deployed game, with what this browser keeps of it.

import { DEV_CHAIN_ID } from "../generated/constants";
import { ask, entry } from "../rules";
import { Expansions } from "./expansions";
import { GameReader } from "./reader";
import { Journal } from "./sending/journal";
import { TokenCache } from "./tokens/cache";

export class Game extends GameReader {
  readonly tokenCache = new TokenCache(this);
  readonly journal = new Journal(this.key);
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
