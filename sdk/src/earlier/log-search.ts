// Release 0.1.0's contracts list neither claims nor relics, so their logs are searched. What a
// search has found is saved, for as long as the chain has the block that it reached.

import { type Address, type Hash, pad } from "viem";
import { type Claim, claimsBetween, type FindClaim, missingClaim } from "../history/claims.js";
import type { GameReader } from "../reader.js";
import { type Searching, searchBack, topicsOf } from "../rpc/logs.js";
import { LAG_BLOCKS } from "../generated/constants.js";
import { LAG_TRIES, lagPause } from "../rpc/node.js";

interface Search<T> {
  oldest: bigint;
  newest: bigint;
  saved: T | undefined;
  save: (found: T) => Promise<void>;
}

async function resume<T>(
  { node, key, source, host }: GameReader,
  name: string,
): Promise<Search<T>> {
  const newest = node.height.block;
  const record = await host.records?.load<{ block: bigint; hash: Hash; found: T }>(
    `${name}:${key}`,
  );
  let hash: Hash | undefined;
  return {
    oldest: source.block <= newest ? source.block : 0n,
    newest,
    saved: record && (await node.hasBlock(record.block, record.hash)) ? record.found : undefined,
    async save(found) {
      hash ??= (await node.block(newest)).hash;
      await host.records?.save(`${name}:${key}`, { block: newest, hash, found });
    },
  };
}

interface FoundClaims {
  claims: Map<number, Claim>;
  /** The Miner whose claim a search stopped at, and the last block that it can be in. */
  stoppedAt?: { id: number; last: bigint };
}

export async function searchedClaims(game: GameReader, searching: Searching): Promise<FindClaim> {
  const { oldest, newest, saved, save } = await resume<FoundClaims>(game, "winners");
  const found: FoundClaims = saved ?? { claims: new Map() };
  return async (id, last = newest) => {
    for (let misses = 0; ;) {
      const wanted = found.claims.get(id);
      if (wanted) return wanted;
      searching.stop.throwIfAborted();
      if (found.stoppedAt?.id === id) last = found.stoppedAt.last;
      const { claims, from } = await claimsBetween(game, oldest, last);
      for (const claim of claims) found.claims.set(Number(claim.tokenId), claim);
      const isOlder = from > oldest && claims.every(({ tokenId }) => tokenId > id);
      found.stoppedAt = isOlder ? { id, last: from - 1n } : undefined;
      if (isOlder) {
        searching.onProgress(Number(from - oldest));
      } else if (!found.claims.has(id)) {
        // A node that lags has left it out, which it does only near the newest block.
        if (++misses > LAG_TRIES) throw missingClaim(id);
        last = newest;
        await lagPause(misses);
      }
      await save(found);
    }
  };
}

interface FoundItems {
  ids: Set<bigint>;
  /** The ranges of blocks still to search, oldest first, and the first block after them all. */
  gaps: [first: bigint, last: bigint][];
  next: bigint;
}

/** Every item that `owner` has received, resources too. */
export async function searchItems(
  game: GameReader,
  address: Address,
  owner: Address,
  { stop, onProgress }: Searching,
): Promise<bigint[]> {
  const name = `relics:${address}:${owner}`;
  const { oldest, newest, saved, save } = await resume<FoundItems>(game, name);
  const found = saved ?? { ids: new Set<bigint>(), gaps: [], next: oldest };
  found.gaps.push([found.next, newest]);
  if (newest - LAG_BLOCKS > found.next) found.next = newest - LAG_BLOCKS;

  const topics = [topicsOf("TransferSingle", "TransferBatch"), null, null, pad(owner)];
  for (let gap; (gap = found.gaps.pop());) {
    stop.throwIfAborted();
    const { events, from } = await searchBack(game.node, { address, topics }, ...gap);
    // Anyone can send none of any id, so only what really arrived counts.
    for (const { eventName, args } of events) {
      if (eventName === "TransferSingle" && args.value > 0n) found.ids.add(args.id);
      if (eventName !== "TransferBatch") continue;
      for (const [index, id] of args.ids.entries()) if (args.values[index]) found.ids.add(id);
    }
    if (from > gap[0]) found.gaps.push([gap[0], from - 1n]);
    await save(found);
    onProgress(found.gaps.reduce((sum, [first, last]) => sum + Number(last - first) + 1, 0));
  }
  return [...found.ids].sort((a, b) => Number(a - b));
}
