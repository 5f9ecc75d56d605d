// Claims, as the game logs them.

import type { Address } from "viem";
import { Problem } from "../problems.js";
import type { GameReader } from "../reader.js";
import { searchBack, topicsOf } from "../rpc/logs.js";

/** The `Claimed` event's arguments. */
export interface Payout {
  tokenId: bigint;
  winner: Address;
  first: bigint;
  secondTokenId: bigint;
  secondWinner: Address;
  second: bigint;
}

/** `before` is the last block that the claim before it can be in. */
export type Claim = Payout & { before: bigint };

/** Finds Miner `id`'s claim, which is in block `last` or an earlier one. */
export type FindClaim = (id: number, last?: bigint) => Promise<Claim>;

/** As `searchBack`, for claims. They come oldest first. */
export async function claimsBetween(
  { node, source }: GameReader,
  first: bigint,
  last: bigint,
): Promise<{ claims: Claim[]; from: bigint }> {
  const filter = { address: source.game, topics: [topicsOf("Claimed", "ClaimFollows")] };
  const { events, from } = await searchBack(node, filter, first, last);
  const claims = events.flatMap((event, index) => {
    if (event.eventName !== "Claimed") return [];
    const next = events[index + 1];
    const before = next?.eventName === "ClaimFollows" ? next.args.previousBlock : event.blockNumber;
    return [{ ...event.args, before: BigInt(before) }];
  });
  return { claims, from };
}

export const missingClaim = (id: number): Problem =>
  new Problem("endpoint", "The endpoint lacks a claim", `It gives no log of Miner #${id}'s prize.`);
