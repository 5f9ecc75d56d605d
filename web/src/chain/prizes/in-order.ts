// Prizes that follow from the last claim alone, as an instant game's do.

import { CLAIM_GAS_MARGIN } from "../../generated/constants";
import { ask, tables } from "../../rules";
import type { Game } from "../game";
import type { Call } from "../sending/entry";
import { send } from "../sending/send";
import type { ListedMiner } from "../tokens/cache";
import { claimLabel, type Prizes, type Split } from ".";

/** How many tokens are replayed at a time, back to the last escapee. */
const ESCAPE_SEARCH = 150;

/** What token `id` pays if the claim before it was `lastClaimed`'s: by default, if it claimed now. */
export function prizeAfter(
  game: Game,
  id: number,
  lastClaimed = game.head.peek().lastClaimed,
): Split {
  const { first, second } = ask("prize", { price: String(game.settings.price), id, lastClaimed });
  return { first: BigInt(first), second: BigInt(second) };
}

/** The last Miner before `id` that has escaped and not claimed. */
export async function unpaidBefore(game: Game, id: number): Promise<ListedMiner | undefined> {
  const { lastClaimed, supply } = game.head.peek();
  for (let end = id; end > lastClaimed + 1; end -= ESCAPE_SEARCH) {
    const first = Math.max(lastClaimed + 1, end - ESCAPE_SEARCH);
    const miners = await game.tokenCache.entries(first, Math.min(supply, end + tables.lastChamber));
    const found = miners.findLast((miner) => miner.id < end && miner.status === "Escaped");
    if (found) return found;
  }
  return undefined;
}

/** What token `id` wins if every escapee before it claims first. These prizes add up to the pot. */
export const ownPrize = async (game: Game, id: number): Promise<Split> =>
  prizeAfter(game, id, (await unpaidBefore(game, id))?.id);

export const claimCall = (game: Game, id: number, expected: bigint): Call => ({
  ...game.call(claimLabel(id), "claim", [BigInt(id)]),
  gasMargin: CLAIM_GAS_MARGIN,
  purpose: { kind: "claim", id, expected: String(expected) },
});

export const IN_ORDER: Prizes = {
  ownPrize,
  canClaim: (game, { id, status }) => status === "Escaped" && id > game.head.value.lastClaimed,
  claim: (operation, id) =>
    send(operation, claimCall(operation.game, id, prizeAfter(operation.game, id).first)),

  async pot(game) {
    const { pot, supply, lastClaimed } = game.head.peek();
    const last = await unpaidBefore(game, supply);
    const { first = 0n, second = 0n } = last ? prizeAfter(game, last.id, lastClaimed) : {};
    return { open: pot - first - second, won: first + second };
  },
};
