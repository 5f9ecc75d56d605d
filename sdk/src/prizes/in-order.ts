// Prizes that follow from the last claim alone, as an instant game's do.

import { ask } from "../rules.js";
import type { Game } from "../game.js";
import { inWei, type Split } from "../stakes.js";

/** What token `id` pays if it claims now. */
export function prizeAfter(game: Game, id: number): Split {
  const { lastClaimed } = game.head.peek();
  const { first, second } = ask("prize", { price: String(game.settings.price), id, lastClaimed });
  return inWei(first, second);
}

/** The last Miner before `id` that has escaped and not claimed. */
export function unpaidBefore(game: Game, id: number): { id: number } | undefined {
  const earlier = [...game.head.value.stakes.held.keys()].findLast((escapee) => escapee < id);
  return earlier ? { id: earlier } : undefined;
}
