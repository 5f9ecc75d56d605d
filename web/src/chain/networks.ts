import { CHAIN_TITLES } from "../generated/constants";

export const chainName = (id: number): string => CHAIN_TITLES[id] ?? `Chain ${id}`;
