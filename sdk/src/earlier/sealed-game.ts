// The sealed game: an instant game whose tokens take their hashes from the blocks of their mints.

import { SEAL_GAS_MARGIN } from "../generated/constants.js";
import { pause } from "../time.js";
import type { Call } from "../calls/call.js";
import { INSTANT_CALLS } from "../calls/instant.js";
import type { Game } from "../game.js";
import { INSTANT_GAME } from "../kinds/instant.js";
import type { GameKind } from "../kinds/kind.js";
import { Problem } from "../problems.js";
import { NOT_SEALED } from "./abi.js";
import { earlierAt } from "./block-hashes.js";

const CHALLENGE_TRIES = 20;

export const sealNewest = ({ call }: Game): Call => ({
  ...call("Seal the newest Miner", "seal", []),
  gasMargin: SEAL_GAS_MARGIN,
});

export const SEALED_GAME: GameKind = {
  ...INSTANT_GAME,
  name: "sealed",
  calls: {
    ...INSTANT_CALLS,
    async facts(game) {
      const isSealed = (await earlierAt(game, game.source.game).read("unsealedBlock", [])) === 0n;
      const { supply } = game.head.peek();
      const queue = isSealed ? [] : [{ round: 0, id: supply }];
      return { kind: "instant", queue, sealed: supply - queue.length };
    },
  },

  /** The window follows from the newest block's hash, which only the block to come knows. */
  async challenge(game) {
    const [supply, challenge] = [game.view("totalSupply", []), game.view("challenge", [])];
    for (let tries = 0; tries < CHALLENGE_TRIES; tries += 1) {
      const results = await game.readViews([supply, challenge]);
      if (results.get(challenge)) {
        const [prev, low, high] = results.require(challenge);
        return { prev, low, high, tokenId: Number(results.require(supply)) + 1 };
      }
      await pause(250);
    }
    throw new Problem("other", ...NOT_SEALED);
  },
};
