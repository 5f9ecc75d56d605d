// Past claims, from the newest back. Each logs the block of the one before, so nothing is searched,
// and a prize's size tells which Miner was paid before, so a claim that an endpoint leaves out is
// always noticed.

import type { Address } from "viem";
import { searchedClaims } from "../earlier/log-search.js";
import type { Game } from "../game.js";
import type { Searching } from "../rpc/logs.js";
import { LAG_TRIES, lagPause, unlessRevert } from "../rpc/node.js";
import { type Claim, claimsBetween, type FindClaim, missingClaim, type Payout } from "./claims.js";

/** The Miner that was paid before this one, or 0. */
export const paidBefore = (
  game: Game,
  { tokenId, first, second }: Pick<Payout, "tokenId" | "first" | "second">,
): number => Number(tokenId) - Math.max(1, Number((first + second) / game.share));

function linkedClaims(game: Game, newest: bigint, { stop }: Searching): FindClaim {
  return async (id, block = newest) => {
    for (let tries = 1; tries <= LAG_TRIES; tries += 1) {
      stop.throwIfAborted();
      const { claims } = await claimsBetween(game, block, block);
      const wanted = claims.find(({ tokenId }) => Number(tokenId) === id);
      if (wanted) return wanted;
      // Either a claim has come since the head was read, and leads back to this one, or a node lags.
      if (claims[0] && claims[0].tokenId > id) block = claims[0].before;
      else await lagPause(tries);
    }
    throw missingClaim(id);
  };
}

/** The claims back to the first for which `isLast` holds. Those in `known` are not read again. */
export async function pastClaims(
  game: Game,
  isLast: (claim: Claim, count: number) => boolean,
  searching: Searching,
  known = new Map<number, Claim>(),
): Promise<Claim[]> {
  let id = game.head.peek().lastClaimed;
  if (id === 0) return [];
  const newest = await game.read("lastClaimBlock", []).catch(unlessRevert);
  const find =
    newest === undefined
      ? await searchedClaims(game, searching)
      : linkedClaims(game, newest, searching);
  const claims: Claim[] = [];
  while (id > 0) {
    const claim = known.get(id) ?? (await find(id, claims.at(-1)?.before));
    known.set(id, claim);
    if (isLast(claim, claims.push(claim))) break;
    id = paidBefore(game, claim);
  }
  return claims;
}

/**
 * In a game with seasons: who was paid these Miners' prizes, as far as the endpoint's logs tell.
 * Claims come in any order there, so it goes back through them until it has met all.
 */
export async function payeesOf(game: Game, ids: number[]): Promise<Map<number, Address>> {
  const payees = new Map<number, Address>();
  let block = ids.length > 0 ? await game.read("lastClaimBlock", []) : 0n;
  for (let tries = 1; block > 0n && tries <= LAG_TRIES && ids.some((id) => !payees.has(id));) {
    const found = await claimsBetween(game, block, block).catch(() => undefined);
    if (!found) break;
    for (const { tokenId, winner } of found.claims) payees.set(Number(tokenId), winner);
    const before = found.claims[0]?.before ?? block;
    if (before < block) block = before;
    else await lagPause(tries++);
  }
  return payees;
}
