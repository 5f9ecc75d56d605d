// What has become of a request. The wallet's answers and the account's nonce only say where to look:
// the game's events for the account tell whether it was done.

import type { Hash } from "viem";
import { estimate } from "@dungeon-miners/sdk/internal/calls/estimate";
import { explain, type Problem, revertOf } from "@dungeon-miners/sdk/internal/problems";
import { LAG_TRIES, lagPause } from "@dungeon-miners/sdk/internal/rpc/node";
import type { Game } from "../game";
import { account } from "../wallet";
import { type Entry, isRepeatable, sentCount } from "./entry";
import { followNonce } from "./nonces";
import {
  carriersOf,
  findLanding,
  isSuccess,
  landedIn,
  placeOf,
  type Receipt,
  receiptOf,
  unlessRefused,
} from "./receipts";
import { deedOf } from "./report";
import { areSafeNoncesSpent } from "./safes";
import { accountKind, type AccountKind, batchStatus } from "./smart-accounts";

/** A node that lags leaves out the newest logs, so those that must be there are asked for again. */
const LOG_TRIES = 5;

export const UNTRACED = {
  kind: "untraced",
  headline: "This page can't tell how it ended",
  advice: "The endpoint does not show the transaction. Look it up in your wallet's history.",
} as const;

const GIVEN_UP = {
  kind: "rejected",
  headline: "Your wallet could not send it",
  advice: "It never reached the game, so nothing was paid for it.",
} as const;

const REPLACED = {
  kind: "replaced",
  headline: "Your Safe carried out another transaction in its place",
  advice: "It never reached the game, so at most some gas was paid.",
} as const;

interface Standing {
  block: bigint;
  kind: AccountKind;
  /** What the call would now revert with. A receipt gives no reason, so this is also why it failed. */
  refusal: Problem | undefined;
}

/** As last read, by entry, since only a new block changes it. */
const standings = new Map<string, Standing>();

async function standingOf(game: Game, entry: Entry): Promise<Standing> {
  const block = game.node.height.block;
  const known = standings.get(entry.id);
  if (known?.block === block) return known;
  const [kind, refusal] = await Promise.all([
    accountKind(game.node, entry.from),
    estimate(game, { ...entry, value: BigInt(entry.value) }).then(
      () => undefined,
      (error: unknown) => (revertOf(error) ? explain(error) : unlessRefused(error)),
    ),
  ]);
  standings.set(entry.id, { block, kind, refusal });
  return { block, kind, refusal };
}

/** Where the call would now revert, somebody may have carried it out. */
async function landingOf(game: Game, entry: Entry, isSpent: boolean): Promise<Partial<Entry>> {
  const tries = isSpent && !entry.futile ? LOG_TRIES : 1;
  for (let tried = 1; ; tried += 1) {
    const found = await findLanding(game.node, entry, isSpent);
    if (found.outcome || tried === tries) return found;
    await lagPause(tried);
  }
}

/** The end of a request whose transactions are all in blocks. */
async function endOf(game: Game, entry: Entry, receipt: Receipt): Promise<Partial<Entry>> {
  if (isSuccess(entry, receipt)) return { outcome: landedIn(game.node, entry, receipt) };
  const placed = placeOf(game.node, receipt);
  const { refusal } = await standingOf(game, entry);
  // Of two requests that were both confirmed the second fails, and a reload loses the first's hash.
  const mayBeDone = entry.asks > 1 || deedOf(entry).isAnyones;
  const found = mayBeDone ? await landingOf(game, entry, !!refusal) : {};
  if (found.outcome) return found;
  const headline = refusal?.message ?? "The transaction failed";
  const advice = `${refusal?.advice ?? ""} The chain undid it, so it cost only its gas.`.trim();
  return { outcome: { kind: "reverted", placed, headline, advice, at: Date.now() } };
}

/** For each answer of the wallet's: its receipt, nothing yet, or that the wallet has given it up. */
async function answersOf(game: Game, entry: Entry): Promise<(Receipt | null | "given up")[]> {
  const { node } = game;
  const receipts = await Promise.all(entry.hashes.map((hash) => receiptOf(node, hash)));
  const isSmart = receipts.includes(null) && (await standingOf(game, entry)).kind !== "key";
  const carriers = isSmart ? await carriersOf(node, entry) : undefined;
  const inBlock = async (hash: Hash | undefined): Promise<Receipt | null> =>
    hash ? receiptOf(node, hash) : null;
  const connected = account.peek();
  const wallet = connected?.address === entry.from ? connected.wallet : undefined;
  return Promise.all([
    ...entry.hashes.map(async (hash, place) => receipts[place] ?? inBlock(carriers?.get(hash))),
    ...(entry.batches ?? []).map(async (id) => {
      const status = wallet && (await batchStatus(wallet, id));
      const hash = status?.hashes.at(-1);
      if (!status?.hasFailed) return inBlock(hash);
      // The transaction that carried a failed call may itself have succeeded.
      const carrier = await inBlock(hash);
      return hash ? carrier && { ...carrier, status: "0x0" as const } : "given up";
    }),
  ]);
}

/** That its call can still be made shows that it was not, unless it can be made twice. */
async function isReplacedInSafe(game: Game, entry: Entry): Promise<boolean> {
  const mayLand = isRepeatable(entry) || sentCount(entry) < entry.asks;
  if (mayLand || !(await areSafeNoncesSpent(game, entry))) return false;
  // It may have spent the nonce itself, in a block whose logs are late.
  for (let tries = 1; tries <= LOG_TRIES; tries += 1) {
    await lagPause(tries);
    await game.node.advance();
    if ((await answersOf(game, entry)).some((answer) => answer !== null)) return false;
  }
  return !(await standingOf(game, entry)).refusal;
}

/** A crew's label names no Miner, so the advice must say which one is refused. */
const whyFutile = ({ intent }: Entry, { message, advice }: Problem): string =>
  intent.kind === "batch" ? `${message}. ${advice.replace(/\.$/, "")}` : message;

/** What is new about an entry that has no outcome. */
export async function trace(game: Game, entry: Entry): Promise<Partial<Entry>> {
  const { node } = game;
  const answers = await answersOf(game, entry);
  const receipts = answers.filter((answer) => answer !== null && answer !== "given up");
  const isLastWord = !answers.includes(null);
  const receipt = receipts.find((one) => isSuccess(entry, one)) ?? (isLastWord && receipts[0]);
  if (receipt) return endOf(game, entry, receipt);
  if (isLastWord && sentCount(entry) >= entry.asks) {
    return { outcome: { ...GIVEN_UP, at: Date.now() } };
  }

  // It is read before the nonce, so that the entry's own transaction is not taken for a rival's.
  const { kind, refusal } = await standingOf(game, entry);
  const news = kind === "contract" ? {} : await followNonce(node, entry);
  if (news === "lost") return lastLook(game, entry, !!refusal);
  if (typeof news === "string") {
    const own = await receiptOf(node, news);
    return own ? endOf(game, entry, own) : {};
  }
  if (news.outcome || news.nonce !== undefined) return news;
  if (kind === "key" && !refusal) return { ...news, futile: undefined };
  const found = await landingOf(game, entry, !!refusal);
  if (found.outcome) return found;
  if (kind === "contract" && !refusal && (await isReplacedInSafe(game, entry))) {
    return { outcome: { ...REPLACED, at: Date.now() } };
  }
  return { ...news, ...found, futile: refusal && whyFutile(entry, refusal) };
}

/** What is new about a claim that was not made: somebody else may pay its prize out. */
export async function traceUnclaimed(game: Game, entry: Entry): Promise<Partial<Entry>> {
  const { refusal } = await standingOf(game, entry);
  const found = refusal ? await landingOf(game, entry, true) : {};
  return found.outcome ? found : { futile: refusal?.message };
}

/** A receipt may only be late, or have been asked of a node that lags. */
async function lastLook(game: Game, entry: Entry, isSpent: boolean): Promise<Partial<Entry>> {
  const found = await landingOf(game, entry, isSpent);
  if (found.outcome) return found;
  for (let tries = 1; tries <= LAG_TRIES; tries += 1) {
    for (const hash of entry.hashes) {
      const receipt = await receiptOf(game.node, hash);
      if (receipt) return endOf(game, entry, receipt);
      await lagPause(tries);
    }
  }
  return { outcome: { ...UNTRACED, at: Date.now() } };
}
