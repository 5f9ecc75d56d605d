// The beacon game of 0.2.0: it has no seasons, pays its winners in order, and refuses mints while a
// round is overdue.

import { ORDERED_OVERDUE_SECONDS } from "../../generated/constants";
import { BEACON_GAME, THE_BEACON } from "../kinds/beacon";
import { STRANDED } from "../kinds/instant";
import type { GameKind } from "../kinds/kind";
import { ORDERED_CALLS } from "./ordered-calls";
import { ORDERED_AHEAD } from "./ordered-queue";

export const ORDERED_GAME: GameKind = {
  ...BEACON_GAME,
  hasSeasons: false,
  calls: ORDERED_CALLS,
  lookahead: ORDERED_AHEAD,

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
        `mints stop ${ORDERED_OVERDUE_SECONDS / 60} minutes later. Miners that have escaped can still be ` +
          "paid, and the rest of the pot stays locked.",
      ],
    ],
    ending: STRANDED,
  },
};
