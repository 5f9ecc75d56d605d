// The relics that an account has ever received, which ERC-1155 alone cannot list.

import { type Address, getAbiItem, pad, toEventSelector } from "viem";
import { relicsAbi } from "../../generated/abi";
import { MAX_RELICS_PAGE } from "../../generated/constants";
import { everyAbi, reader } from "../contract";
import type { Game } from "../game";
import { searchBack } from "../rpc/logs";
import { unlessRevert } from "../rpc/node";
import { Kept, LAG_BLOCKS, type Searching } from "./kept";

const MAX_PAGES = 200;

const TOPICS = (["TransferSingle", "TransferBatch"] as const).map((name) =>
  toEventSelector(getAbiItem({ abi: everyAbi, name })),
);

interface Found {
  ids: Set<bigint>;
  /** The ranges of blocks still to search, oldest first, and the first block after them all. */
  gaps: [first: bigint, last: bigint][];
  next: bigint;
}

/** Release 0.1.0's contract has no list, so its logs are searched. They name resources too. */
export async function itemsReceived(
  game: Game,
  contract: Address,
  owner: Address,
  searching: Searching,
): Promise<bigint[]> {
  const read = reader(game.node, relicsAbi, contract);
  const ids: bigint[] = [];
  for (let pages = 0; pages < MAX_PAGES; pages += 1) {
    const page = await read("relicsReceived", [owner, BigInt(ids.length)]).catch(unlessRevert);
    if (!page) return search(game, contract, owner, searching);
    ids.push(...page);
    if (page.length < MAX_RELICS_PAGE) break;
  }
  return [...new Set(ids)];
}

async function search(
  game: Game,
  address: Address,
  owner: Address,
  { stop, onProgress }: Searching,
): Promise<bigint[]> {
  const newest = game.node.height.block;
  const kept = new Kept<Found>(game, `relics:${address}:${owner}`);
  const oldest = game.source.block <= newest ? game.source.block : 0n;
  const found = (await kept.recall()) ?? { ids: new Set<bigint>(), gaps: [], next: oldest };
  found.gaps.push([found.next, newest]);
  if (newest - LAG_BLOCKS > found.next) found.next = newest - LAG_BLOCKS;

  const filter = { address, topics: [TOPICS, null, null, pad(owner)] };
  for (let gap; (gap = found.gaps.pop());) {
    stop.throwIfAborted();
    const { events, from } = await searchBack(game.node, filter, ...gap);
    // Anyone can send none of any id, so only what really arrived counts.
    for (const { eventName, args } of events) {
      if (eventName === "TransferSingle" && args.value > 0n) found.ids.add(args.id);
      if (eventName !== "TransferBatch") continue;
      for (const [index, id] of args.ids.entries()) if (args.values[index]) found.ids.add(id);
    }
    if (from > gap[0]) found.gaps.push([gap[0], from - 1n]);
    await kept.keep(found);
    onProgress(found.gaps.reduce((sum, [first, last]) => sum + Number(last - first) + 1, 0));
  }
  return [...found.ids].sort((a, b) => Number(a - b));
}
