// Resources, tickets and relics, in words.

import { formatUnits } from "viem";
import { count } from "../format";
import type { ItemAmount } from "../generated/protocol";
import { ask } from ".";

/** An amount from the rules, or one from the chain, which is a `bigint`. */
export type Amount = ItemAmount | { id: number; amount: bigint };

/** A relic's name has the number of its draw. */
export function itemName(id: number): string {
  const { name, draw } = ask("item", { id });
  return draw === null ? name : `${name} #${draw}`;
}

export const quantity = ({ id, amount }: Amount): string =>
  ask("item", { id }).inHundredths ? formatUnits(BigInt(amount), 2) : count(amount);

export const amountText = (item: Amount): string => `${quantity(item)} ${itemName(item.id)}`;

export const holds = (purse: Amount[], { id, amount }: Amount): boolean =>
  purse.some((held) => held.id === id && held.amount >= amount);
