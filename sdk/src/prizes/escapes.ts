// Whose the pot is in a game without seasons, where that follows from the escapes since the last claim.

import type { Hex } from "viem";
import { ask } from "../rules.js";
import type { Lookahead } from "../foresight.js";
import type { Game } from "../game.js";
import { stakesFrom } from "../stakes.js";
import type { ChainState } from "../view.js";

/** `hashes` are those that the tokens in the queue will have. */
export async function foreseeEscapes(
  { settings, tokenCache }: Game,
  state: ChainState,
  { isRace, hashes = new Map() }: { isRace: boolean; hashes?: Map<number, Hex> },
): ReturnType<Lookahead["foresee"]> {
  const { supply, unsealed, lastClaimed } = state;
  const foreseen = { hashes, closes: [] };
  const miners = await tokenCache.entries(lastClaimed + 1, supply, undefined, {
    ...state,
    ...foreseen,
  });
  const escapees = miners.filter(({ status }) => status === "Escaped").map(({ id }) => id);
  const game = { supply, sealed: supply - unsealed, lastClaimed, escapees, isRace };
  return {
    ...foreseen,
    stakes: stakesFrom(ask("stakes", { price: String(settings.price), game })),
  };
}
