// The beacon game: each sender has a challenge of its own, hashes come from a beacon's rounds,
// every Miner that escapes is paid, and a finale ends each season.

import { LEAD_SECONDS } from "../../generated/constants";
import { Problem } from "../problems";
import { SHUT_DOWN } from "../refusals";
import { SEASON_CALLS } from "../seasons/calls";
import { SEASONS_AHEAD } from "../seasons/outlook";
import { isShutDown } from "../seasons/standing";
import type { GameKind } from "./kind";

export const THE_BEACON: [string, string] = [
  "The beacon.",
  `A Miner's hash comes from a round of drand, a public random beacon, about ${LEAD_SECONDS} ` +
    "seconds after its mint. Nobody knows it before. Each mint stores the rounds that are " +
    "due, so you have nothing to seal.",
];

export const BEACON_GAME: GameKind = {
  hasQueue: true,
  hasSeasons: true,
  isRace: false,
  calls: SEASON_CALLS,
  lookahead: SEASONS_AHEAD,

  async checkCanMint(game) {
    if (isShutDown(game)) throw new Problem("other", ...SHUT_DOWN);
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

  words: {
    nonceAdvice: "Take your time: nobody else's mint can spoil this nonce.",
    prizeWaiting: "A Miner keeps what it wins, so nobody else can take this.",
    prizeClaimed: "Its prize has been paid to its owner.",
    worthKnowing: [
      THE_BEACON,
      [
        "No race.",
        "Nobody else's mint can spoil your nonce. A Miner keeps what it wins until it is claimed, " +
          "however late its owner returns, and no claim waits for another.",
      ],
      [
        "Every run ends.",
        "When the mints stop for long enough, a finale ends the season, and the Miners that get " +
          "furthest share what is left of the pot.",
      ],
    ],
    ending:
      "If minting stops, the season's finale ends every run, and those that get furthest share " +
      "the pot. So the time of a mint matters: one in a short season has fewer rivals.",
    mining:
      "A real miner hashes your address, a number that changes with each of your own mints, and a " +
      "nonce. So your nonce is no use to anyone else, and nobody else can spoil it.",
    assumptions: [
      "These odds assume that nobody knows a round of the beacon early. Enough of drand's members " +
        "together could, and so could anyone while the chain's clock runs slow.",
    ],
  },
};
