// The beacon game of 0.2.0: it has no seasons, pays its winners in order, and refuses mints while a
// round is overdue.

import { BEACON_GAME } from "../kinds/beacon.js";
import type { GameKind } from "../kinds/kind.js";
import { ORDERED_CALLS } from "./ordered-calls.js";
import { ORDERED_AHEAD } from "./ordered-queue.js";

export const ORDERED_GAME: GameKind = {
  ...BEACON_GAME,
  name: "ordered",
  hasSeasons: false,
  calls: ORDERED_CALLS,
  lookahead: ORDERED_AHEAD,
};
