// The prizes of a game with seasons, which each token holds until it is claimed.

import { claim } from "../seasons/calls";
import type { Prizes } from ".";

export const HELD_BY_TOKENS: Prizes = { claim };
