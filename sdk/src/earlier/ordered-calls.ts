// The calls of 0.2.0's beacon game.

import type { GameCalls } from "../calls/game-calls.js";
import { INSTANT_CALLS } from "../calls/instant.js";
import { SEASON_CALLS } from "../seasons/calls.js";

export const ORDERED_CALLS: GameCalls = {
  async facts({ head }) {
    const { supply, unsealed, rounds } = head.peek();
    const sealed = supply - unsealed;
    return {
      kind: "ordered",
      queue: rounds.map((round, place) => ({ round: Number(round), id: sealed + 1 + place })),
      isQueueLonger: rounds.length < unsealed,
      sealed,
    };
  },

  seal: ({ call }, [[round = 0n], [signature = "0x"]]) =>
    call("Seal", "sealRound", [round, signature]),
  mint: SEASON_CALLS.mint,
  claim: INSTANT_CALLS.claim,
};
