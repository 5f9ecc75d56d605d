// What happens outside the two tabs: other players, the player's other browser, and time.

import type { Address, Hash } from "viem";
import { LEAD_SECONDS } from "@dungeon-miners/sdk/internal/generated/constants";
import type { Devnet } from "../support/devnet";
import { untilClose } from "./game-pages";
import type { Step, Table } from "./table";
import { crewOf, isOver, type Miner, minersOf, moneyOf, winOf } from "./truth";
import { plural, short } from "./words";

const [HOUR, DAY] = [3600, 86_400];

export const sentBy = (account: Address): { account: Address; chain: null; gas: bigint } => ({
  account,
  chain: null,
  gas: 30_000_000n,
});

export async function succeed(devnet: Devnet, sent: Promise<Hash>): Promise<void> {
  const { status } = await devnet.client.getTransactionReceipt({ hash: await sent });
  if (status !== "success") throw new Error("a transaction of the test's own reverted");
}

const stranger = ({ devnet }: Table): Address => devnet.account(9);

/** A few are for one of the player's accounts, from another browser. */
async function mint(table: Table, count: number): Promise<void> {
  const { devnet, dice, accounts, truth } = table;
  const minters = Array.from({ length: count }, () =>
    dice.oneIn(25) ? dice.pick(accounts) : stranger(table),
  );
  for (const account of new Set(minters)) {
    const [first] = await devnet.game.read.challengeOf([account]);
    const options = { ...sentBy(account), value: truth.price };
    for (const place of minters.filter((minter) => minter === account).keys()) {
      const choices = [dice.between(0, 3), dice.between(0, 1), 0] as const;
      await devnet.game.write.mineAt([first + BigInt(place), 0n, ...choices], options);
    }
  }
}

async function seal(table: Table): Promise<string | undefined> {
  const { devnet, dice, truth } = table;
  const { rounds, signatures } = truth.unsealed;
  if (rounds.length === 0) return undefined;
  const count = dice.oneIn(3) ? dice.between(1, rounds.length) : rounds.length;
  const args = [rounds.slice(0, count), signatures.slice(0, count)] as const;
  await succeed(devnet, devnet.game.write.sealRounds(args, sentBy(stranger(table))));
  return `${count} of ${plural(rounds.length, "round")}`;
}

/** The queue must stay within what one call seals. */
export const sealIfLong = async (table: Table): Promise<string | undefined> =>
  table.truth.books.sealedSupply - table.truth.onChain.sealedSupply > 100n
    ? seal(table)
    : undefined;

/** Prefers a Miner with money, and then one that may yet win. */
async function hand(table: Table, miners: Miner[], to: Address): Promise<string | undefined> {
  const { dice, devnet, truth } = table;
  const kinds = [
    miners.filter(({ id }) => moneyOf(truth, id) > 0n),
    miners.filter((miner) => !isOver(miner)).slice(0, 3),
    miners.slice(-10),
  ].filter((some) => some.length > 0);
  const miner = dice.pick(dice.pick(kinds) ?? []);
  if (!miner) return undefined;
  await devnet.give(BigInt(miner.id), to);
  return `#${miner.id} from ${short(miner.owner)} to ${short(to)}`;
}

async function payOut(table: Table, miners: Miner[]): Promise<string | undefined> {
  const { dice, devnet, truth, asking } = table;
  const rich = miners.filter(({ id }) => moneyOf(truth, id) > 0n);
  const isClaiming = ({ id }: Miner): boolean => asking.some((job) => job.id === id);
  const hasWon = ({ id }: Miner): boolean => winOf(truth, id)?.isClaimed === false;
  const [miner] = dice.shuffle(rich, (one) => (isClaiming(one) || hasWon(one) ? 10 : 1));
  if (!miner) return undefined;
  const { rounds, signatures } = truth.unsealed;
  const args = [rounds, signatures, BigInt(miner.id), true] as const;
  await succeed(devnet, devnet.game.write.sealAndClaim(args, sentBy(stranger(table))));
  return `#${miner.id} of ${short(miner.owner)}`;
}

/** The site gives a request up after a day, so none is left open for that long. */
async function wait(table: Table, seconds: number): Promise<string | undefined> {
  const oldest = Math.min(...table.asking.map(({ open }) => open?.askedAt ?? Infinity));
  if (table.now + seconds - oldest > DAY - HOUR) return undefined;
  await table.pass(seconds);
  return `${seconds} s`;
}

/** Wins are rare, so most new winners become the player's before any page has seen them win. */
export async function bringLuck(table: Table): Promise<string> {
  const { devnet, dice, truth, accounts, me } = table;
  const { wins } = await table.readTruth(table.now);
  const lucky = wins.slice(truth.wins.length).filter((_, place) => place === 0 || dice.oneIn(2));
  for (const { tokenId } of lucky)
    await devnet.give(tokenId, dice.oneIn(4) ? dice.pick(accounts) : me);
  return lucky.map(({ tokenId }) => `, and #${tokenId} wins for the player`).join("");
}

/** It stops short of more than one call can seal. */
async function mintUntilEscape(table: Table): Promise<string | undefined> {
  const { truth, me } = table;
  if (minersOf(truth, me).some(({ id }) => winOf(truth, id)?.isClaimed === false)) return undefined;
  let count = 0;
  do {
    await mint(table, 15);
    await table.pass(2 * LEAD_SECONDS);
    count += 15;
  } while (count < 150 && (await table.readTruth(table.now)).wins.length === truth.wins.length);
  return plural(count, "Miner");
}

export const WORLD_STEPS: Step[] = [
  {
    name: "others mint",
    weight: 6,
    async take(table) {
      const count = table.dice.between(1, 4);
      await mint(table, count);
      return plural(count, "Miner");
    },
  },
  { name: "a crowd mints", weight: 2, take: mintUntilEscape },
  { name: "others seal", weight: 3, take: seal },
  {
    name: "others pay out the player",
    weight: 3,
    take: (table) =>
      payOut(
        table,
        table.accounts.flatMap((account) => minersOf(table.truth, account)),
      ),
  },
  {
    name: "others claim",
    weight: 1,
    take: (table) => payOut(table, minersOf(table.truth, stranger(table))),
  },
  {
    name: "others send a Miner",
    weight: 5,
    take(table) {
      const theirs = minersOf(table.truth, stranger(table)).reverse();
      return hand(table, theirs, table.dice.pick([table.me, ...table.accounts]));
    },
  },
  {
    name: "buy a Miner that has been paid",
    weight: 1,
    take(table) {
      const { truth, accounts, me } = table;
      const winner = truth.wins.findLast(({ isClaimed, first }) => isClaimed && first > 0n);
      const away = accounts[me === accounts[0] ? 1 : 0];
      const miners = truth.miners.filter(
        ({ id, owner }) => id === Number(winner?.tokenId) && owner !== away,
      );
      return hand(table, miners, away);
    },
  },
  {
    name: "transfer",
    weight: 3,
    take(table) {
      const { truth, accounts, me, dice } = table;
      const others = [stranger(table), ...accounts].filter((account) => account !== me);
      return hand(table, minersOf(truth, me).reverse(), dice.pick(others) ?? me);
    },
  },
  {
    name: "others close a season",
    weight: 2,
    async take(table) {
      const { devnet, truth } = table;
      if (untilClose(truth) > 0) return undefined;
      await succeed(devnet, devnet.game.write.closeSeason(sentBy(stranger(table))));
      return `season ${truth.seasons.length + 1}`;
    },
  },
  {
    name: "start a task in another browser",
    weight: 1,
    async take({ devnet, dice, truth, me }) {
      const idle = (await crewOf(truth, me)).filter(({ duty }) => duty.state === "Idle");
      const { id } =
        dice.pick(idle.filter((one) => one.id + 46 <= truth.onChain.sealedSupply)) ?? {};
      if (!id) return undefined;
      const args = [BigInt(id), dice.between(0, 3)] as const;
      await succeed(devnet, devnet.expeditions.write.startTask(args, sentBy(me)));
      return `#${id}`;
    },
  },
  { name: "seconds pass", weight: 4, take: (table) => wait(table, table.dice.between(5, 40)) },
  {
    name: "hours pass",
    weight: 5,
    take: (table) => wait(table, table.dice.between(HOUR, 14 * HOUR)),
  },
  {
    name: "days pass",
    weight: 3,
    take: (table) => wait(table, table.dice.between(2 * DAY, 5 * DAY)),
  },
];
