// The beacon game: each sender has a challenge of its own, hashes come from a beacon's rounds, and
// every Miner that escapes is paid.

import { LEAD_SECONDS, STALL_SECONDS } from "../../generated/constants";
import { mintCall, sealThrough } from "../beacon/calls";
import { followQueue } from "../beacon/queue";
import type { GameKind } from "./kind";

export const BEACON_GAME: GameKind = {
  hasQueue: true,
  isRace: false,
  follow: followQueue,
  checkCanMint: async (game) => (await game.beacon()).checkAlive(),
  mintCall,
  sealThrough,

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

  words: {
    nonceAdvice: "Take your time: nobody else's mint can spoil this nonce.",
    prizeWaiting: "Every Miner that escapes is paid, so nobody else can take this.",
    prizeClaimed: "Its prize has been paid to its owner.",
    worthKnowing: [
      [
        "The beacon.",
        `A Miner's hash comes from a round of drand, a public random beacon, about ${LEAD_SECONDS} ` +
          "seconds after its mint. Nobody knows it before. Each mint stores the rounds that are " +
          "due, so you have nothing to seal.",
      ],
      [
        "No race.",
        "Nobody else's mint can spoil your nonce. Every Miner that escapes is paid, in order, " +
          "however late its owner returns.",
      ],
      [
        "If the beacon stops,",
        `mints stop ${STALL_SECONDS / 60} minutes later. Miners that have escaped can still be ` +
          "paid, and the rest of the pot stays locked.",
      ],
    ],
    mining:
      "A real miner hashes your address, a number that changes with each of your own mints, and a " +
      "nonce. So your nonce is no use to anyone else, and nobody else can spoil it.",
    assumptions: [
      "These odds assume that nobody knows a round of the beacon early. Enough of drand's members " +
        "together could, and so could anyone while the chain's clock runs slow.",
    ],
  },
};
