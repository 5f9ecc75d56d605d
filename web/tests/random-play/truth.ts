// What the pages must show, from the contracts' own views and logs. No code of the site's has a part.

import { type Address, getContract, type Hex, parseEventLogs } from "viem";
import { beaconAbi, gameAbi } from "@dungeon-miners/sdk/internal/generated/abi";
import {
  IDLE,
  MAX_MINERS_PAGE,
  MAX_TOKENS_PAGE,
  STATUS_IDS,
} from "@dungeon-miners/sdk/internal/generated/constants";
import { type Devnet, EVERY_ABI } from "../support/devnet";
import { afterSealing, type Contracts } from "./sealed";

export const {
  Arriving: ARRIVING,
  Exploring: EXPLORING,
  Dead: DEAD,
  Escaped: ESCAPED,
} = STATUS_IDS;
export const LAST_CHAMBER = 46;

type Answer<Name extends keyof Contracts["game"]> = Awaited<ReturnType<Contracts["game"][Name]>>;

export type Miner = Answer<"getMiner"> & { id: number; owner: Address };
export type Win = Answer<"getWins">[number];
export type Events = ReturnType<typeof parseEventLogs<typeof EVERY_ABI>>;
export type Duty = Awaited<ReturnType<Contracts["expeditions"]["getExpedition"]>> & {
  state: "Ready" | "Out" | "Cooling" | "Idle";
  readyAt: number;
};
export type Hero = Awaited<ReturnType<Contracts["training"]["getHero"]>> & { isBack: boolean };

export const isOver = ({ status }: { status: number }): boolean =>
  status === DEAD || status === ESCAPED;

/** The game at one moment, with every published round sealed. */
export interface Truth extends Contracts {
  now: number;
  price: bigint;
  lull: number;
  /** The books as they really are, and the published rounds that they lack. */
  onChain: Answer<"getBooks">;
  unsealed: { rounds: bigint[]; signatures: Hex[] };
  books: Answer<"getBooks">;
  pot: bigint;
  queue: Answer<"getQueue">;
  seasons: Answer<"getSeasons">;
  wins: Answer<"getWins">;
  /** Oldest first. */
  miners: Miner[];
  /** All that the game has logged. */
  events: Events;
  timeOf: (round: bigint) => number;
  signatureOf: (round: bigint) => Promise<Hex>;
}

/** What a paged view gives for the tokens after the first `skip`. */
async function inPages<T>(
  view: (args: [bigint, bigint]) => Promise<readonly T[]>,
  skip: number,
  supply: number,
  size: number,
): Promise<T[]> {
  const pages = Array.from({ length: Math.ceil((supply - skip) / size) }, (_, page) =>
    view([BigInt(skip + 1 + page * size), BigInt(size)]),
  );
  return (await Promise.all(pages)).flat();
}

/** Returns a function that reads the truth at the chain's time `now`. */
export async function truthReader(devnet: Devnet): Promise<(now: number) => Promise<Truth>> {
  const { client, game } = devnet;
  const beacon = getContract({ address: await game.read.beacon(), abi: beaconAbi, client }).read;
  const [genesis, period] = [Number(await beacon.genesisTime()), await beacon.period()];
  const [price, lull] = [await game.read.price(), Number(await game.read.lull())];
  const timeOf = (round: bigint): number => genesis + (Number(round) - 1) * period;
  const signed = new Map<bigint, Hex>();
  const signatureOf = async (round: bigint): Promise<Hex> => {
    const signature = signed.get(round) ?? (await devnet.signatureOf(round));
    signed.set(round, signature);
    return signature;
  };
  const runs: Answer<"getMiner">[] = [];
  let runsAt = "";
  let last: (Truth & { block: bigint }) | undefined;

  return async (now) => {
    const block = await client.getBlockNumber();
    const isAnyDue = last?.queue.some(({ round }) => timeOf(round) <= now);
    if (last?.block === block && !isAnyDue) return { ...last, now };
    const [onChain, waiting, logs] = await Promise.all([
      game.read.getBooks(),
      game.read.getQueue([1000n]),
      last?.block === block
        ? []
        : client.getLogs({ address: game.address, fromBlock: (last?.block ?? 0n) + 1n }),
    ]);
    const rounds = [...new Set(waiting.map(({ round }) => round))].filter(
      (round) => timeOf(round) <= now,
    );
    const signatures = await Promise.all(rounds.map(signatureOf));
    const sealed = afterSealing(devnet, rounds, signatures);
    // Replaying is dear. Only a mint or a round changes a run, and none that is over.
    const published = waiting.filter(({ round }) => rounds.includes(round)).length;
    const mark = `${onChain.supply} ${onChain.sealedSupply + onChain.finales + BigInt(published)}`;
    const supply = Number(onChain.supply);
    const oldest =
      mark === runsAt ? supply : [...runs, { status: ARRIVING }].findIndex((run) => !isOver(run));
    const [books, pot, queue, seasons, wins, tokens, fresh] = await Promise.all([
      sealed.game.getBooks(),
      sealed.game.prizePot(),
      sealed.game.getQueue([1000n]),
      sealed.game.getSeasons([0n, 1000n]),
      sealed.game.getWins([0n, 1000n]),
      inPages(sealed.game.getTokens, 0, supply, MAX_TOKENS_PAGE),
      inPages(sealed.game.getMiners, oldest, supply, MAX_MINERS_PAGE),
    ]);
    runs.splice(oldest, fresh.length, ...fresh);
    runsAt = mark;
    if (queue.some(({ round }) => timeOf(round) <= now))
      throw new Error("more is published than one call seals");
    const miners = runs.map((run, place) => ({
      ...run,
      id: place + 1,
      owner: tokens[place]?.owner ?? "0x",
    }));
    const events = [...(last?.events ?? []), ...parseEventLogs({ abi: gameAbi, logs })];
    const standing = { onChain, books, pot, queue, seasons, wins, miners, events };
    const constant = { price, lull, timeOf, signatureOf };
    last = { ...sealed, ...standing, ...constant, now, block, unsealed: { rounds, signatures } };
    return last;
  };
}

export function minerOf({ miners }: Truth, id: number | bigint): Miner {
  const miner = miners[Number(id) - 1];
  if (!miner) throw new Error(`there is no Miner #${id}`);
  return miner;
}

/** Newest first. */
export const minersOf = ({ miners }: Truth, account: Address): Miner[] =>
  miners.filter(({ owner }) => owner === account).reverse();

export const winOf = ({ wins }: Truth, id: number): Win | undefined =>
  wins.find(({ tokenId }) => Number(tokenId) === id);

/** All that a token can collect. */
export const moneyOf = (truth: Truth, id: number): bigint =>
  winOf(truth, id)?.claimable ??
  truth.wins.find(({ secondTokenId }) => Number(secondTokenId) === id)?.secondClaimable ??
  0n;

/** The number of the closed season in whose finale a Miner takes part, or 0. */
export function finaleOf({ seasons }: Truth, id: number | bigint): number {
  const place = seasons.findIndex(({ lastId }) => id <= lastId);
  return Number(seasons[place]?.lastId) - Number(id) < LAST_CHAMBER ? place + 1 : 0;
}

/** The most that a living Miner can win for its owner, by the rules in docs/seasons.md. */
export function mostToWin({ books, seasons, queue, price }: Truth, id: number): bigint {
  const place = seasons.filter(({ lastId }) => lastId < id).length;
  const before = Number(seasons[place - 1]?.lastId ?? 0);
  const lastId = Number(seasons[place]?.lastId ?? Infinity);
  const [exit, cutOff] = [id + LAST_CHAMBER, Math.max(before, Number(books.cutOff))];
  // A living Miner is sealed, so nothing in the queue is from an earlier season.
  const end = queue.findIndex(({ tokenId }) => tokenId === 0n || tokenId === BigInt(exit));
  const gifts =
    end < 0
      ? books.gifts
      : queue.slice(0, end + 1).reduce((sum, { gift }) => sum + gift, books.sealedGifts);
  const prize = ((3n * price) / 4n) * BigInt(Math.min(exit, lastId) - cutOff) + gifts;
  return prize - prize / 10n;
}

export async function dutyOf({ expeditions, now, timeOf }: Truth, id: number): Promise<Duty> {
  const duty = await expeditions.getExpedition([BigInt(id)]);
  const readyAt = Math.max(Number(duty.endsAt), timeOf(duty.round));
  if (duty.action !== IDLE) return { ...duty, readyAt, state: now < readyAt ? "Out" : "Ready" };
  return { ...duty, readyAt, state: now < duty.coolsUntil ? "Cooling" : "Idle" };
}

export async function heroOf({ training, now, timeOf }: Truth, id: number): Promise<Hero> {
  const hero = await training.getHero([BigInt(id)]);
  return { ...hero, isBack: hero.round > 0n && timeOf(hero.round) <= now };
}

export type Worker = Miner & { duty: Duty; hero: Hero };

/** An account's finished Miners, newest first. */
export const crewOf = (truth: Truth, account: Address): Promise<Worker[]> =>
  Promise.all(
    minersOf(truth, account)
      .filter(isOver)
      .map(async (miner) => {
        const [duty, hero] = await Promise.all([dutyOf(truth, miner.id), heroOf(truth, miner.id)]);
        return { ...miner, duty, hero };
      }),
  );

export const GOODS = [0n, 1n, 2n, 3n, 4n];

/** The four resources, and tickets. */
export const purseOf = ({ expeditions }: Truth, account: Address): Promise<readonly bigint[]> =>
  expeditions.balanceOfBatch([GOODS.map(() => account), GOODS]);
