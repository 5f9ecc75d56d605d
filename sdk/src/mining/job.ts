// One sender's search for one mint, in the form that the engine's `search` reads.

import { type Address, concat, type Hex, hexToBytes, toHex } from "viem";

export interface Job {
  sender: Address;
  prev: Hex;
  low: bigint;
  high: bigint;
}

/** `sender ‖ prev ‖ low ‖ high ‖ prefix`. Searches with different prefixes share no nonce. */
export function packJob(
  { sender, prev, low, high }: Job,
  prefix: Hex = toHex(crypto.getRandomValues(new Uint8Array(8))),
): Uint8Array {
  const window = [low, high].map((edge) => toHex(edge, { size: 32 }));
  return hexToBytes(concat([sender, prev, ...window, prefix]));
}
