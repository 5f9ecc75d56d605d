// The calls of an instant game, which has no rounds to carry.

import type { GameCalls } from "./game-calls.js";

export const INSTANT_CALLS: GameCalls = {
  facts: async () => ({ kind: "instant" }),
  seal: ({ call }) => call("Seal", "seal", []),
  mint: ({ call }, _, { nonce, choices }) =>
    call("Mint", "mine", [BigInt(nonce), choices.classId, choices.gender, choices.item]),
  claim: ({ call }, _, id) => call("Claim", "claim", [BigInt(id)]),
};
