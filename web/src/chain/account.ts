import type { Address, EIP1193Provider, Hash, Hex } from "viem";

export interface Wallet {
  id: string;
  name: string;
  icon: string | undefined;
  provider: EIP1193Provider;
}

export interface Transaction {
  to: Address;
  data: Hex;
  value: bigint;
  gas: bigint;
  /** Whether it goes as an EIP-5792 batch of one call. */
  isBatch: boolean;
}

export type Sent =
  /** `signed` is known only where this page signs. */
  { hash: Hash; signed?: { nonce: number; raw: Hex } } | { batch: string };

/** Whatever pays and signs for the player. */
export interface Account {
  address: Address;
  /** The practice account has none. */
  wallet?: Wallet;
  /** Calls `record` as soon as the hash is known. */
  send(transaction: Transaction, record: (sent: Sent) => void): Promise<void>;
}
