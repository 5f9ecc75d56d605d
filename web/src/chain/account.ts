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
}

/** Whatever pays and signs for the player. */
export interface Account {
  address: Address;
  /** The practice account has none. */
  wallet?: Wallet;
  send(transaction: Transaction): Promise<Hash>;
}
