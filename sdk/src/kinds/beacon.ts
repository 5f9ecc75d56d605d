// The beacon game: each sender has a challenge of its own, hashes come from a beacon's rounds,
// every Miner that escapes is paid, and a finale ends each season.

import { Problem } from "../problems.js";
import { SHUT_DOWN } from "../refusals.js";
import { SEASON_CALLS } from "../seasons/calls.js";
import { SEASONS_AHEAD } from "../seasons/outlook.js";
import { isShutDown } from "../seasons/standing.js";
import type { GameKind } from "./kind.js";

export const BEACON_GAME: GameKind = {
  name: "beacon",
  hasQueue: true,
  hasSeasons: true,
  isRace: false,
  calls: SEASON_CALLS,
  lookahead: SEASONS_AHEAD,

  async checkCanMint(game) {
    if (isShutDown(game)) throw new Problem("other", ...SHUT_DOWN, { kind: "shutDown" });
    await (await game.beacon()).checkAlive();
  },

  async challenge({ read }, sender) {
    const tokenId = Number(await read("totalSupply", [])) + 1;
    const [turn, prev, low, high] = await read("challengeOf", [sender]);
    return { prev, low, high, tokenId, turn: Number(turn) };
  },

  async mintedBy({ read, feed, tokenCache }, { sender, tokenId, turn = 0 }) {
    const [current] = await read("challengeOf", [sender]);
    if (current <= turn) return undefined;
    await feed.refresh();
    const [own] = await tokenCache.entries(tokenId, feed.head.peek().supply, sender);
    return own?.id ?? (feed.outage.peek() ? undefined : "stale");
  },
};
