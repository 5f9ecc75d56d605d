// Finding the receipt of a request, and telling whether it did what was asked.

import {
  type Hash,
  type Hex,
  isAddressEqual,
  pad,
  type RpcLog,
  type RpcTransactionReceipt as Receipt,
  toHex,
} from "viem";
import { EARLIER_EVENTS } from "@dungeon-miners/sdk/internal/earlier/abi";
import { decodeLogs } from "@dungeon-miners/sdk/internal/rpc/logs";
import type { Node } from "@dungeon-miners/sdk/internal/rpc/node";
import { Refused } from "@dungeon-miners/sdk/internal/rpc/wire";
import type { Entry, Outcome, Placed } from "./entry";
import { deedOf, outcomeIn } from "./report";
import { endingFilters, endingsIn } from "./smart-accounts";

export type { Receipt };

/** The events that a result is told from. */
const TOLD = [
  "Mined",
  "TaskStarted",
  "Claimed",
  "SecondPrizesPaid",
  "Refunded",
  "PaymentDeferred",
  "Withdrawn",
  "Sponsored",
  "Collected",
  "Trained",
  ...EARLIER_EVENTS,
];

/** A node that lags leaves out the newest logs, so each search goes over these blocks again. */
const OVERLAP_BLOCKS = 240n;
/** The most requests that one search makes. */
const MAX_LOG_STEPS = 40;

export const receiptOf = (node: Node, hash: Hash): Promise<Receipt | null> =>
  node.pool.request("eth_getTransactionReceipt", [hash]);

/** A prize's recipient can emit look-alike events from its own address. */
const contractLogs = ({ to }: Entry, { logs }: Receipt): RpcLog[] =>
  logs.filter((log) => isAddressEqual(log.address, to));

const isDirect = ({ from, to }: Entry, receipt: Receipt): boolean =>
  isAddressEqual(receipt.from, from) && !!receipt.to && isAddressEqual(receipt.to, to);

/** A bundle succeeds even when an operation in it fails, so there the events decide. */
export function isSuccess(entry: Entry, receipt: Receipt): boolean {
  if (receipt.status !== "0x1") return false;
  const { isIn } = deedOf(entry);
  if (isIn) return isIn(outcomeIn([entry], contractLogs(entry, receipt)));
  const endings = endingsIn(receipt.logs, entry.from);
  const named = endings.filter(({ hash }) => entry.hashes.includes(hash));
  // A Safe behind an EntryPoint has two endings for one call.
  return (named.length > 0 ? named : endings).every((ending) => ending.isSuccess);
}

export function placeOf(node: Node, { blockNumber, blockHash }: Receipt): Placed {
  node.height.note(BigInt(blockNumber));
  return { block: String(BigInt(blockNumber)), blockHash };
}

export function landedIn(node: Node, entry: Entry, receipt: Receipt, isByOther = false): Outcome {
  const logs = decodeLogs(contractLogs(entry, receipt))
    .filter(({ eventName }) => TOLD.includes(eventName))
    .map(({ topics, data }) => ({ topics, data }));
  return { kind: "landed", placed: placeOf(node, receipt), at: Date.now(), logs, isByOther };
}

/** The logs since the request was made, but for those that an earlier search was sure of. */
async function logsSince(
  node: Node,
  entry: Entry,
  filter: object,
): Promise<{ logs: RpcLog[]; searched: string }> {
  const since = BigInt(entry.since ?? entry.block) + 1n;
  const unsure = BigInt(entry.searched ?? 0) - OVERLAP_BLOCKS;
  const logs: RpcLog[] = [];
  let first = unsure > since ? unsure : since;
  for (let steps = 0; steps < MAX_LOG_STEPS && first <= node.height.block; steps += 1) {
    const from = first;
    const step = node.logRange.step(Number(node.height.block - from) + 1, async (count) => {
      const range = { fromBlock: toHex(from), toBlock: toHex(from + BigInt(count - 1)) };
      const params = [{ ...filter, ...range }];
      logs.push(
        ...(await node.pool.request<RpcLog[]>(
          "eth_getLogs",
          params,
          count > 1 ? "brief" : "patient",
        )),
      );
      return BigInt(count);
    });
    const count = await step.catch(unlessRefused);
    if (!count) break;
    first += count;
  }
  return { logs, searched: String(first - 1n) };
}

/** An endpoint that gives no logs must not hold up what receipts can tell. */
export function unlessRefused(error: unknown): undefined {
  if (error instanceof Refused) return undefined;
  throw error;
}

/** The transactions that ran the operations which the wallet has named. */
export async function carriersOf(node: Node, entry: Entry): Promise<Map<Hash, Hash>> {
  const found = await Promise.all(
    endingFilters(entry.from).map((filter) => logsSince(node, entry, filter)),
  );
  const endings = endingsIn(
    found.flatMap(({ logs }) => logs),
    entry.from,
  );
  return new Map(endings.map(({ hash, transactionHash }) => [hash, transactionHash]));
}

/** Whether a transaction that the wallet has not named carries this very call, for this account. */
async function isOwn(node: Node, entry: Entry, receipt: Receipt): Promise<boolean> {
  const topic = pad(entry.from).toLowerCase();
  const namesAccount =
    isDirect(entry, receipt) ||
    (!!receipt.to && isAddressEqual(receipt.to, entry.from)) ||
    receipt.logs.some(
      (log) => isAddressEqual(log.address, entry.from) || log.topics.some((one) => one === topic),
    );
  if (!namesAccount) return false;
  const sent = await node.pool.request<{ input: Hex } | null>("eth_getTransactionByHash", [
    receipt.transactionHash,
  ]);
  return !!sent?.input.includes(entry.data.slice(2));
}

/**
 * Looks in the game's logs for a transaction that did what was asked. Somebody else's counts only if
 * the request `isSpent`, so that it would now revert.
 */
export async function findLanding(
  node: Node,
  entry: Entry,
  isSpent: boolean,
): Promise<Pick<Entry, "outcome" | "searched">> {
  const { topics, isAnyones } = deedOf(entry);
  const { logs, searched } = await logsSince(node, entry, { address: entry.to, topics });
  const hashes = new Set(logs.flatMap(({ transactionHash }) => transactionHash ?? []));
  // Newest first, since the last payment to a token is the one that emptied it.
  for (const hash of [...hashes].reverse()) {
    const receipt = await receiptOf(node, hash);
    // Its block is searched again.
    if (!receipt) return {};
    if (!isSuccess(entry, receipt)) continue;
    const isByOther = !(await isOwn(node, entry, receipt));
    if (isByOther && !(isAnyones && isSpent)) continue;
    return { outcome: landedIn(node, entry, receipt, isByOther) };
  }
  return { searched };
}
