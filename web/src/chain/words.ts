// What the site says of each kind of game.

import {
  LEAD_SECONDS,
  ORDERED_OVERDUE_SECONDS,
} from "@dungeon-miners/sdk/internal/generated/constants";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import type { Settings } from "@dungeon-miners/sdk/internal/reader";

interface Words {
  /** While the wallet is open for a mint. */
  nonceAdvice: string;
  /** Of an escaped Miner's prize, before and after its claim. */
  prizeWaiting: string;
  prizeClaimed: string;
  /** These four are the Guide's. */
  worthKnowing: [title: string, text: string][];
  mining: string;
  /** What becomes of a Miner if minting stops. */
  ending: string;
  assumptions: string[];
}

const THE_BEACON: [string, string] = [
  "The beacon.",
  `A Miner's hash comes from a round of drand, a public random beacon, about ${LEAD_SECONDS} ` +
    "seconds after its mint. Nobody knows it before. Each mint stores the rounds that are " +
    "due, so you have nothing to seal.",
];

const STRANDED =
  "Your Miner moves only when someone mints. If minting stops for good, it is stranded, and the " +
  "pot stays locked.";

const BEACON: Words = {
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
};

const INSTANT: Words = {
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
};

const ORDERED: Words = {
  ...BEACON,
  prizeWaiting: "Every Miner that escapes is paid, so nobody else can take this.",
  worthKnowing: [
    THE_BEACON,
    [
      "No race.",
      "Nobody else's mint can spoil your nonce. Every Miner that escapes is paid, in order, " +
        "however late its owner returns.",
    ],
    [
      "If the beacon stops,",
      `mints stop ${ORDERED_OVERDUE_SECONDS / 60} minutes later. Miners that have escaped can still be ` +
        "paid, and the rest of the pot stays locked.",
    ],
  ],
  ending: STRANDED,
};

const SEALED: Words = {
  ...INSTANT,
  worthKnowing: [
    ...INSTANT.worthKnowing,
    [
      "Sealing.",
      "In this game, a Miner's hash comes from the block of its mint. The next mint stores it. " +
        "If none comes, this site shows a Seal button, which anyone may press.",
    ],
  ],
};

const WORDS = { beacon: BEACON, instant: INSTANT, ordered: ORDERED, sealed: SEALED };

export const wordsOf = (game: { settings: Settings } | undefined): Words =>
  WORDS[kindOf(game).name];
