// Reading the logs, a range at a time.

import {
  type Abi,
  type AbiEvent,
  type Address,
  type ContractEventName,
  getAbiItem,
  type Hex,
  type Log,
  parseEventLogs,
  toEventSelector,
  toHex,
} from "viem";
import { type Events, everyAbi } from "../abi.js";
import type { Node } from "./node.js";

export interface Filter {
  address: Address;
  topics: (Hex | Hex[] | null)[];
}

/** A search shows how far it is, and ends when its page closes. */
export interface Searching {
  stop: AbortSignal;
  onProgress: (blocksLeft: number) => void;
}

export const topicsOf = (...names: ContractEventName<typeof everyAbi>[]): Hex[] =>
  names.map((name) => toEventSelector(getAbiItem({ abi: everyAbi as Abi, name }) as AbiEvent));

export const decodeLogs = (logs: object[]): Events =>
  parseEventLogs({ abi: everyAbi, logs: logs as Log[] });

async function eventsIn(node: Node, filter: Filter, from: bigint, to: bigint): Promise<Events> {
  const params = [{ ...filter, fromBlock: toHex(from), toBlock: toHex(to) }];
  const effort = to > from ? "brief" : "patient";
  return decodeLogs(await node.pool.request<object[]>("eth_getLogs", params, effort));
}

/**
 * The events of as many blocks as the endpoint gives at once, from `last` back towards `first`, and
 * the oldest block that they cover. A node that lags may leave out the newest.
 */
export function searchBack(
  node: Node,
  filter: Filter,
  first: bigint,
  last: bigint,
): Promise<{ events: Events; from: bigint }> {
  return node.logRange.step(Number(last - first) + 1, async (count) => {
    const from = last + 1n - BigInt(count);
    return { events: await eventsIn(node, filter, from, last), from };
  });
}

/** Likewise from `first` on towards `last`, with the newest block that they cover. */
export function searchOn(
  node: Node,
  filter: Filter,
  first: bigint,
  last: bigint,
): Promise<{ events: Events; to: bigint }> {
  return node.logRange.step(Number(last - first) + 1, async (count) => {
    const to = first - 1n + BigInt(count);
    return { events: await eventsIn(node, filter, first, to), to };
  });
}
