// The instant game, for play money: all race for one challenge, a mint fixes its token's hash at
// once, and a claim takes all that earlier Miners have left unclaimed.

import { INSTANT_CALLS } from "../calls/instant";
import { foreseeEscapes } from "../prizes/escapes";
import type { GameKind } from "./kind";

export const STRANDED =
  "Your Miner moves only when someone mints. If minting stops for good, it is stranded, and the " +
  "pot stays locked.";

export const INSTANT_GAME: GameKind = {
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

  words: {
    nonceAdvice: "Be quick: the nonce is good only until someone else mints.",
    prizeWaiting: "Don't wait: a later Miner that claims first takes everything.",
    prizeClaimed: "Its prize has been claimed, by this Miner or by a later one.",
    worthKnowing: [
      [
        "Claim at once.",
        "If a later Miner escapes and claims before you, it takes your prize with its own.",
      ],
    ],
    mining:
      "A real miner hashes your address, the newest Miner's hash and a nonce. So your nonce is no " +
      "use to anyone else, and no use to you after the next mint, which also moves the window.",
    ending: STRANDED,
    assumptions: [
      "These odds assume that nobody steers the hashes. In this kind of game, a minter can.",
      "A winner can shift the draw for the second prize, by waiting for another mint.",
    ],
  },
};
