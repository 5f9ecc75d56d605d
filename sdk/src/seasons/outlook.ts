// What published rounds decide in a game with seasons, before anybody has sealed them.

import { ask, entry, tables } from "../rules.js";
import type { Lookahead } from "../foresight.js";
import { stakesFrom } from "../stakes.js";
import type { ChainState } from "../view.js";
import type { Ledger } from "./ledger.js";

function ledgerOf({ ledger }: ChainState): Ledger {
  if (!ledger) throw new Error("a game with seasons has no books");
  return ledger;
}

export const SEASONS_AHEAD: Lookahead = {
  rounds: async (_, state) => ledgerOf(state).queue.map(({ round }) => round),

  async foresee({ settings, source, tokenCache }, state, randomness) {
    const { books, queue, seasons, wins, held } = ledgerOf(state);
    const sealed = Number(books.sealedSupply);
    const firstId = Math.max(1, sealed + 1 - tables.lastChamber);
    const closes = seasons.map(({ lastId, seed }) => ({ lastId, seed }));
    const onChain = { ...state, hashes: new Map(), closes };
    const tokens =
      randomness.length > 0
        ? await tokenCache.tokens(firstId, sealed + randomness.length, onChain)
        : [];
    const { hashes, seeds, places, stakes } = ask("outlook", {
      game: {
        price: String(settings.price),
        genesis: ask("genesisHash", { chainId: settings.chainId, game: source.game }),
        recent: { curve: settings.curve, firstId, tokens, closes },
        supply: Number(books.supply),
        sealedSupply: sealed,
        finales: Number(books.finales),
        cutOff: Number(books.cutOff),
        arrivingExtras: Number(books.arrivingExtras),
        gifts: String(books.gifts),
        sealedGifts: String(books.sealedGifts),
        queuedGifts: queue.map(({ gift }) => String(gift)),
        isShutDown: books.isShutDown,
        pot: String(state.pot),
        wins: wins.map(({ prize, ...win }) => ({
          ...win,
          first: String(prize.first),
          second: String(prize.second),
        })),
        held: [...held].map(([id, wei]): [number, string] => [id, String(wei)]),
      },
      randomness,
    });
    const decided = new Map(seeds);
    return {
      hashes: new Map(hashes),
      closes: closes.map(({ lastId, seed }, index) => ({
        lastId,
        seed: seed ?? decided.get(index + 1) ?? null,
      })),
      stakes: stakesFrom(
        stakes,
        places.map((place) => entry(queue, place).round),
      ),
    };
  },
};
