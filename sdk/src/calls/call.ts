import type { Address, Hex } from "viem";

/** A transaction that any account can send. */
export interface Call {
  /** What the player is told that it does. */
  label: string;
  to: Address;
  data: Hex;
  value?: bigint;
  /** What to add to its estimate. */
  gasMargin?: bigint;
}

/** The oldest rounds of the queue, which a call seals first. */
export type Seals = readonly [rounds: bigint[], signatures: Hex[]];
