// What the chain and its coin are called: as the site's `deployment.json` says, or else as is usual.

import { CHAIN_TITLES } from "../generated/constants";

export interface Network {
  chainId: number;
  chainName: string | null;
  currency: string | null;
  explorer: string | null;
}

let own: Network | undefined;

export const describeNetwork = (network: Network): void => void (own = network);

/** A link's game may be on another chain, of which the file says nothing. */
export function settleOn(chainId: number): void {
  if (own?.chainId !== chainId) own = undefined;
}

export const chainName = (id: number): string =>
  (own?.chainId === id ? own.chainName : null) ?? CHAIN_TITLES[id] ?? `Chain ${id}`;

export const currency = (): string => own?.currency ?? "ETH";

export const explorer = (): string | undefined => own?.explorer ?? undefined;
