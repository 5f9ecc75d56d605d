// Resources, tickets and relics, in words.

import { formatUnits } from "viem";
import { count } from "../text.js";
import type { ItemAmount, JobPurse } from "../generated/protocol.js";
import { ask, tables } from "../rules.js";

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

/** What a purse has any of. */
export function amountsOf({ goods, tickets }: JobPurse): Amount[] {
  const { resources, ticket } = tables.expeditions;
  const amounts = resources.map(({ id }, place) => ({ id, amount: goods[place] ?? 0 }));
  return [...amounts, { id: ticket, amount: tickets }].filter(({ amount }) => amount > 0);
}

export const holds = (purse: Amount[], { id, amount }: Amount): boolean =>
  purse.some((held) => held.id === id && held.amount >= amount);

/** How much more of each item a purse needs to pay `cost`. */
export const lackOf = (purse: Amount[], cost: Amount[]): Amount[] =>
  cost
    .filter((item) => !holds(purse, item))
    .map(({ id, amount }) => {
      const held = purse.find((item) => item.id === id)?.amount ?? 0;
      return { id, amount: BigInt(amount) - BigInt(held) };
    });
