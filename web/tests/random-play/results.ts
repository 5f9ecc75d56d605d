// What a notice must say of a transaction, by its receipt.

import type { Address } from "viem";
import { RELIC, RESOURCE, UPGRADE } from "@dungeon-miners/sdk/internal/generated/constants";
import { type Events, minerOf, type Truth } from "./truth";
import { ANY, count, eth, ITEMS, lootOf, plural, quantity, relicName, who, WORDS } from "./words";

type Named<Name> = Extract<Events[number], { eventName: Name }>;

function all<Name extends Events[number]["eventName"]>(
  events: Events,
  name: Name,
): Named<Name>["args"][] {
  return events.filter(({ eventName }) => eventName === name).map(({ args }) => args as never);
}

const total = (amounts: bigint[]): bigint => amounts.reduce((sum, amount) => sum + amount, 0n);

export const mintedIn = (events: Events): number => Number(all(events, "Mined")[0]?.tokenId);

export function mintResult(events: Events, from: Address, truth: Truth, me: Address): string {
  const { id, owner } = minerOf(truth, mintedIn(events));
  const whose = owner === from ? " is yours" : `, which now belongs to ${who(owner, me)}`;
  return `It has landed: Miner #${id}${whose}.`;
}

export const giftResult = (events: Events): string =>
  `You gave ${eth(total(all(events, "Sponsored").map(({ amount }) => amount)))} to the pot.`;

export function claimResult(events: Events, from: Address, id: number, me: Address): string {
  const isIts = ({ tokenId }: { tokenId: bigint }): boolean => Number(tokenId) === id;
  const [claim, seconds] = [
    all(events, "Claimed").find(isIts),
    all(events, "SecondPrizesPaid").find(isIts),
  ];
  const owner = claim?.winner ?? seconds?.owner ?? from;
  if (owner !== from) {
    const wei = (claim?.first ?? 0n) + (seconds?.amount ?? 0n);
    return `Miner #${id} had changed hands, so its ${eth(wei)} went to its new owner, ${who(owner, me)}.`;
  }
  const second = claim?.second ? `The second prize, ${eth(claim.second)}, went` : "";
  return [
    claim && `You claimed ${eth(claim.first)}! ${second}${WORDS} #${claim.secondTokenId}.`,
    seconds && `You collected ${eth(seconds.amount)} in second prizes.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What may be said of a claim, for each later transaction that paid its token out. */
export function payoutsByOthers(later: Events, from: Address, id: number, me: Address): string[] {
  return [...new Set(later.map(({ transactionHash }) => transactionHash))].flatMap((hash) => {
    const events = later.filter(({ transactionHash }) => transactionHash === hash);
    const payments = [
      ...all(events, "Claimed").flatMap((claim) => [
        { tokenId: claim.tokenId, owner: claim.winner, amount: claim.first },
        { tokenId: claim.secondTokenId, owner: claim.secondWinner, amount: claim.second },
      ]),
      ...all(events, "SecondPrizesPaid"),
    ];
    if (!payments.some(({ tokenId, amount }) => Number(tokenId) === id && amount > 0n)) return [];
    const paid = total(payments.filter(({ owner }) => owner === from).map(({ amount }) => amount));
    return paid > 0n ? `You were paid ${eth(paid)}!` : claimResult(events, from, id, me);
  });
}

export function collectResult(events: Events): string {
  const [[loot], [trained]] = [all(events, "Collected"), all(events, "Trained")];
  if (!trained) return loot ? lootOf(loot) : "";
  const { oldPower, newPower } = trained;
  return newPower > oldPower
    ? `Power rises from ${count(oldPower)} to ${count(newPower)}! ${ANY}`
    : `No gain this time. ${WORDS}`;
}

export function crewResult(events: Events): string {
  const hauls = all(events, "Collected");
  const having = (wanted: number): typeof hauls => hauls.filter(({ kind }) => kind === wanted);
  const goods = ITEMS.flatMap((name, item) => {
    const sum = having(RESOURCE).reduce(
      (sofar, { id, amount, ticket }) =>
        sofar + (Number(id) === item ? amount : Number(ticket && name === "Lottery Ticket")),
      0,
    );
    return sum > 0 ? `${quantity(item, sum)} ${name}` : [];
  });
  const things = [...goods, ...having(RELIC).map(({ id }) => `1 ${relicName(id)}`)];
  if (having(UPGRADE).length > 0) things.push(plural(having(UPGRADE).length, "free upgrade"));
  const started = all(events, "TaskStarted").length;
  return [
    things.length > 0 && `Collected ${things.join(", ")}.`,
    started > 0 && `Sent out ${plural(started, "Miner")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
