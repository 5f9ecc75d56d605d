// Resources, tickets and relics, in words.

import { formatUnits } from "viem";
import { count } from "../format";
import type { ItemAmount } from "../generated/protocol";
import { ask } from ".";

/** An amount from the rules, or one from the chain, which is a `bigint`. */
export type Lot = ItemAmount | { id: number; amount: bigint };

/** A relic's name has the number of its draw. */
export function itemName(id: number): string {
  const { name, draw } = ask("item", { id });
  return draw === null ? name : `${name} #${draw}`;
}

export const quantity = ({ id, amount }: Lot): string =>
  ask("item", { id }).inHundredths ? formatUnits(BigInt(amount), 2) : count(amount);

export const lotName = (lot: Lot): string => `${quantity(lot)} ${itemName(lot.id)}`;

export const holds = (purse: Lot[], { id, amount }: Lot): boolean =>
  purse.some((held) => held.id === id && held.amount >= amount);
