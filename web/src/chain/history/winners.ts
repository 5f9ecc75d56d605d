// Past claims, from the newest back.
//
// A prize's size tells which Miner was paid before, so a claim that an endpoint leaves out is always
// missed. From release 0.2.0 on a claim also logs the block of that one, and nothing is searched.

import { type Address, getAbiItem, toEventSelector } from "viem";
import { claimHistoryAbi } from "../../generated/abi";
import { everyAbi, type Events, reader } from "../contract";
import type { Game } from "../game";
import { Problem } from "../problems";
import { searchBack } from "../rpc/logs";
import { LAG_TRIES, lagPause, unlessRevert } from "../rpc/node";
import { Kept, type Searching } from "./kept";

const TOPICS = (["Claimed", "ClaimFollows"] as const).map((name) =>
  toEventSelector(getAbiItem({ abi: everyAbi, name })),
);

export interface Claim {
  tokenId: bigint;
  winner: Address;
  first: bigint;
  secondTokenId: bigint;
  secondWinner: Address;
  second: bigint;
}

interface Found {
  /** Each claim by its Miner, with the last block that the claim before it can be in. */
  claims: Map<number, Claim & { before: bigint }>;
  /** The Miner whose claim a search stopped at, and the last block that it can be in. */
  stoppedAt?: { id: number; last: bigint };
}

/** The Miner that was paid before this claim's, or 0. */
export const paidBefore = (game: Game, { tokenId, first, second }: Claim): number =>
  Number(tokenId) - Math.max(1, Number((first + second) / game.share));

function note({ claims }: Found, events: Events): void {
  events.forEach((event, index) => {
    if (event.eventName !== "Claimed") return;
    const next = events[index + 1];
    const before = next?.eventName === "ClaimFollows" ? next.args.previousBlock : event.blockNumber;
    claims.set(Number(event.args.tokenId), { ...event.args, before: BigInt(before) });
  });
}

/** The claims back to the first for which `isLast` holds. */
export async function pastClaims(
  game: Game,
  isLast: (claim: Claim, count: number) => boolean,
  { stop, onProgress }: Searching,
): Promise<Claim[]> {
  const { node, source } = game;
  const newest = node.height.block;
  const oldest = source.block <= newest ? source.block : 0n;
  let wanted = game.head.peek().lastClaimed;
  if (wanted === 0) return [];
  const link = await reader(
    node,
    claimHistoryAbi,
    source.game,
  )("lastClaimBlock", []).catch(unlessRevert);
  const kept = link === undefined ? new Kept<Found>(game, "winners") : undefined;
  const found: Found = (await kept?.recall()) ?? { claims: new Map() };
  const filter = { address: source.game, topics: [TOPICS] };
  const claims: Claim[] = [];

  for (let [last, misses] = [link ?? newest, 0]; wanted > 0;) {
    const claim = found.claims.get(wanted);
    if (claim) {
      if (isLast(claim, claims.push(claim))) break;
      [wanted, last, misses] = [paidBefore(game, claim), claim.before, 0];
      continue;
    }
    stop.throwIfAborted();
    if (found.stoppedAt?.id === wanted) last = found.stoppedAt.last;
    const { events, from } = await searchBack(node, filter, kept ? oldest : last, last);
    note(found, events);
    const ids = events.flatMap((event) =>
      event.eventName === "Claimed" ? [Number(event.args.tokenId)] : [],
    );
    found.stoppedAt = undefined;
    if (ids.includes(wanted)) {
      // The next turn takes it.
    } else if (!kept && Math.max(...ids) > wanted) {
      // A claim has come since the head was read, and leads back to this one.
      last = found.claims.get(Math.min(...ids))?.before ?? last;
      if (++misses > LAG_TRIES) throw missing(wanted);
    } else if (kept && from > oldest && !ids.some((id) => id < wanted)) {
      found.stoppedAt = { id: wanted, last: from - 1n };
      onProgress(Number(from - oldest));
    } else {
      // A node that lags has left it out, which it does only near the newest block.
      if (++misses > LAG_TRIES) throw missing(wanted);
      if (kept) last = newest;
      await lagPause(misses);
    }
    await kept?.keep(found);
  }
  return claims;
}

const missing = (id: number): Problem =>
  new Problem("endpoint", "The endpoint lacks a claim", `It gives no log of Miner #${id}'s prize.`);
