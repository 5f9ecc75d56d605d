// What has become of a transaction. A wallet may replace it, or never name it, so the account's nonce
// decides: until that is spent the outcome is unknown, and then it is whatever spent it.

import {
  type Address,
  type Hash,
  type Hex,
  isAddressEqual,
  type RpcTransactionReceipt,
} from "viem";
import { isRecord } from "../../storage";
import { EARLIER_EVENTS } from "../earlier/abi";
import type { Game } from "../game";
import { explain, revertOf } from "../problems";
import { decodeLogs } from "../rpc/logs";
import { LAG_TRIES, lagPause, type Node } from "../rpc/node";
import { Refused } from "../rpc/wire";
import { account } from "../wallet";
import type { Entry, Outcome } from "./entry";
import { estimate } from "./prepare";

/** The events that a result is told from. */
const TOLD = [
  "Mined",
  "TaskStarted",
  "Claimed",
  "SecondPrizesPaid",
  "Refunded",
  "PaymentDeferred",
  "Withdrawn",
  "Collected",
  "Trained",
  ...EARLIER_EVENTS,
];

export const UNTRACED = {
  kind: "untraced",
  headline: "This page can't tell how it ended",
  advice: "The endpoint does not show the transaction. Look it up in your wallet's history.",
} as const;

interface Spender {
  hash: Hash;
  from: Address;
  to: Address | null;
  nonce: Hex;
  input: Hex;
}

/** What is new about an entry, if anything. */
export async function trace(game: Game, entry: Entry): Promise<Partial<Entry> | undefined> {
  const { node } = game;
  const block = node.height.block;
  const [count, ...receipts] = await Promise.all([
    node.nonce(entry.from, block),
    ...entry.hashes.map((hash) => receiptOf(node, hash)),
  ]);
  // Of two requests that were both confirmed, the second reverts.
  const receipt = receipts.find((one) => one?.status === "0x1") ?? receipts.find(Boolean);
  const isLastWord = receipt?.status === "0x1" || receipts.every(Boolean);
  if (receipt && isLastWord) return { outcome: await outcomeOf(game, entry, receipt) };

  const nonce = entry.isNonceKnown ? undefined : await nonceOf(node, entry.hashes[0]);
  if (nonce !== undefined) return { nonce, isNonceKnown: true };
  if (count <= entry.nonce)
    return block === BigInt(entry.block) ? undefined : { block: String(block) };

  const found = await findSpender(node, entry, block);
  if (!found) return lastLook(game, entry);
  const { spender, number } = found;
  const isTo = (address: Address): boolean => !!spender?.to && isAddressEqual(spender.to, address);
  if (spender && isTo(entry.to) && spender.input === entry.data) {
    const own = await receiptOf(node, spender.hash);
    return own ? { outcome: await outcomeOf(game, entry, own) } : undefined;
  }
  const isCancel = isTo(entry.from) && spender?.input === "0x";
  if (!entry.isNonceKnown && !(isCancel && entry.hashes.length > 0)) {
    // The account sent something else first.
    return { nonce: entry.nonce + 1, block: String(number - 1n) };
  }
  if (!spender) return lastLook(game, entry);
  const headline = isCancel
    ? "You cancelled it in your wallet"
    : "Another transaction took its place";
  const advice = "It never reached the game, so at most some gas was paid.";
  const placed = { block: String(number), blockHash: found.hash };
  return { outcome: { kind: "replaced", headline, advice, placed, at: Date.now() } };
}

/** A receipt may only be late, or have been asked of a node that lags. */
async function lastLook(game: Game, entry: Entry): Promise<Partial<Entry>> {
  for (let tries = 1; tries <= LAG_TRIES; tries += 1) {
    for (const hash of entry.hashes) {
      const receipt = await receiptOf(game.node, hash);
      if (receipt) return { outcome: await outcomeOf(game, entry, receipt) };
      await lagPause(tries);
    }
  }
  return { outcome: { ...UNTRACED, at: Date.now() } };
}

const receiptOf = (node: Node, hash: Hash): Promise<RpcTransactionReceipt | null> =>
  node.pool.request("eth_getTransactionReceipt", [hash]);

/** Arbitrum has no mempool, so a transaction that waits may be known only to its wallet. */
async function nonceOf(node: Node, hash: Hash | undefined): Promise<number | undefined> {
  if (!hash) return undefined;
  const method = "eth_getTransactionByHash";
  const known: unknown =
    (await node.pool.request(method, [hash])) ??
    (await Promise.race([
      account
        .peek()
        ?.wallet?.provider.request({ method, params: [hash] })
        .catch(() => undefined),
      new Promise((resolve) => setTimeout(resolve, 2000)),
    ]));
  const nonce = isRecord(known) ? Number(known.nonce) : NaN;
  return Number.isSafeInteger(nonce) ? nonce : undefined;
}

/** The block that spent the entry's nonce, by bisection. Nothing, if the endpoint keeps no state so old. */
async function findSpender(
  node: Node,
  { from, nonce, block }: Entry,
  newest: bigint,
): Promise<{ number: bigint; hash: Hash; spender: Spender | undefined } | undefined> {
  let [unspent, spent] = [BigInt(block) < newest ? BigInt(block) : 0n, newest];
  try {
    while (spent - unspent > 1n) {
      const middle = (unspent + spent) / 2n;
      if ((await node.nonce(from, middle)) > nonce) spent = middle;
      else unspent = middle;
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // If this fails too, the endpoint is at fault, and not the block's age.
    await node.nonce(from);
    return undefined;
  }
  const { hash, transactions } = await node.block<Spender>(spent, true);
  const spender = transactions.find(
    (one) => isAddressEqual(one.from, from) && Number(one.nonce) === nonce,
  );
  return { number: spent, hash, spender };
}

async function outcomeOf(
  game: Game,
  entry: Entry,
  receipt: RpcTransactionReceipt,
): Promise<Outcome> {
  const block = BigInt(receipt.blockNumber);
  game.node.height.note(block);
  const common = { placed: { block: String(block), blockHash: receipt.blockHash }, at: Date.now() };
  if (receipt.status === "0x1") {
    // A prize's recipient can emit look-alike events from its own address.
    const own = receipt.logs.filter((log) => isAddressEqual(log.address, entry.to));
    const told = decodeLogs(own).filter(({ eventName }) => TOLD.includes(eventName));
    return { kind: "landed", ...common, logs: told.map(({ topics, data }) => ({ topics, data })) };
  }
  // A receipt gives no reason. A new estimate does, if it still holds.
  const reason = await estimate(game, { ...entry, value: BigInt(entry.value) }).then(
    () => undefined,
    (error: unknown) => revertOf(error) && explain(error),
  );
  const headline = reason?.message ?? "The transaction failed";
  const advice = `${reason?.advice ?? ""} The chain undid it, so it cost only its gas.`.trim();
  return { kind: "reverted", ...common, headline, advice };
}
