// The beacon game of 0.2.0: it has no seasons, pays its winners in order, and refuses mints while a
// round is overdue.

import { BEACON_GAME, THE_BEACON } from "../kinds/beacon";
import { STRANDED } from "../kinds/instant";
import type { GameKind } from "../kinds/kind";
import { IN_ORDER } from "../prizes/in-order";
import { claimInTurn, mintCall, sealThrough, STALL_SECONDS } from "./ordered-calls";
import { ORDERED_AHEAD } from "./ordered-queue";

export const ORDERED_GAME: GameKind = {
  ...BEACON_GAME,
  hasSeasons: false,
  prizes: { ...IN_ORDER, claim: claimInTurn },
  lookahead: ORDERED_AHEAD,
  mintCall,
  sealThrough,

  words: {
    ...BEACON_GAME.words,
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
        `mints stop ${STALL_SECONDS / 60} minutes later. Miners that have escaped can still be ` +
          "paid, and the rest of the pot stays locked.",
      ],
    ],
    ending: STRANDED,
  },
};
