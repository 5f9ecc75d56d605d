// The instant game, for play money: all race for one challenge, a mint fixes its token's hash at
// once, and a claim takes all that earlier Miners have left unclaimed.

import { INSTANT_CALLS } from "../calls/instant.js";
import { foreseeEscapes } from "../prizes/escapes.js";
import type { GameKind } from "./kind.js";

export const INSTANT_GAME: GameKind = {
  name: "instant",
  hasQueue: false,
  hasSeasons: false,
  isRace: true,
  lookahead: { foresee: (game, state) => foreseeEscapes(game, state, { isRace: true }) },
  calls: INSTANT_CALLS,

  async challenge({ read }) {
    // Each further turn takes another player's mint between the reads.
    for (;;) {
      const supply = await read("totalSupply", []);
      const [prev, low, high] = await read("challenge", []);
      if (supply === (await read("totalSupply", []))) {
        return { prev, low, high, tokenId: Number(supply) + 1 };
      }
    }
  },

  async mintedBy({ read }, { sender, tokenId }) {
    if ((await read("totalSupply", [])) < tokenId) return undefined;
    return (await read("ownerOf", [BigInt(tokenId)])) === sender ? tokenId : "stale";
  },
};
