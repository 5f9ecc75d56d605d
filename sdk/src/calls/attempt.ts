import type { Address, Hash, Hex } from "viem";
import type { Choices } from "../rules.js";

/** A nonce that has been found. The site stores it with no version, so its keys must stay as they are. */
export interface Attempt {
  sender: Address;
  choices: Choices;
  nonce: Hex;
  /** The first token that the nonce can mint. In an instant game, the only one. */
  tokenId: number;
  /** The sender's only turn at which the nonce is good. An instant game has no turns. */
  turn?: number;
  /** Only from release 0.1.0: see the site's `earlier/stored-mint.ts`. */
  hash?: Hash;
}
