// The tokens that 0.2.0's beacon game has not sealed, and the hashes that they will have.

import { MAX_TOKENS_PAGE } from "../generated/constants.js";
import { ask } from "../rules.js";
import type { Lookahead } from "../foresight.js";
import { foreseeEscapes } from "../prizes/escapes.js";

export const ORDERED_AHEAD: Lookahead = {
  async rounds({ read }, { supply, unsealed }) {
    const page = [
      BigInt(supply - unsealed + 1),
      BigInt(Math.min(unsealed, MAX_TOKENS_PAGE)),
    ] as const;
    return unsealed > 0 ? read("getRounds", page) : [];
  },

  foresee(game, state, randomness) {
    const firstId = state.supply - state.unsealed + 1;
    const origin = { chainId: game.settings.chainId, game: game.source.game };
    const prev = firstId > 1 ? state.newestHash : ask("genesisHash", origin);
    const coming = prev ? ask("arrivingHashes", { prev, firstId, randomness }) : [];
    const hashes = new Map(coming.map((hash, index) => [firstId + index, hash]));
    return foreseeEscapes(game, state, { isRace: false, hashes });
  },
};
