// What the chain and its coin are called: as the site's `deployment.json` says, or else as is usual.

import { CHAIN_TITLES } from "./generated/constants.js";

export interface Network {
  chainId: number;
  chainName: string | null;
  currency: string | null;
  explorer: string | null;
}

/** No game runs on these, but a wallet is often left on one. */
const WALLETS_CHAINS: Record<number, string> = {
  1: "Ethereum",
  10: "OP Mainnet",
  56: "BNB Smart Chain",
  100: "Gnosis",
  137: "Polygon",
  324: "ZKsync Era",
  8453: "Base",
  43114: "Avalanche",
  59144: "Linea",
  84532: "Base Sepolia",
  11155111: "Sepolia",
};

let own: Network | undefined;

export const describeNetwork = (network: Network): void => void (own = network);

/** A link's game may be on another chain, of which the file says nothing. */
export function settleOn(chainId: number): void {
  if (own?.chainId !== chainId) own = undefined;
}

export const chainName = (id: number): string =>
  (own?.chainId === id ? own.chainName : null) ??
  CHAIN_TITLES[id] ??
  WALLETS_CHAINS[id] ??
  `network ID ${id}`;

export const currency = (): string => own?.currency ?? "ETH";

export const explorer = (): string | undefined => own?.explorer ?? undefined;
