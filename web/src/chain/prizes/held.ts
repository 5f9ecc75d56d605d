// The prizes of a game with seasons, which each token holds until it is claimed.

import { claim } from "../seasons/calls";
import { claimable, comingWins, total, winOf } from "../seasons/standing";
import type { Prizes } from ".";

export const HELD_BY_TOKENS: Prizes = {
  claim,
  canClaim: (game, { id }) => claimable(game, id) > 0n,
  ownPrize: async (game, id) => winOf(game, id)?.prize ?? game.outlook.peek().most.get(id),

  async pot(game) {
    const { pot, ledger } = game.head.peek();
    const won = (ledger?.books.held ?? 0n) + total(comingWins(game));
    return { open: pot - won, won };
  },
};
