// Prizes that follow from the last claim alone, as an instant game's do.

import { CLAIM_GAS_MARGIN } from "../../generated/constants";
import { ask } from "../../rules";
import type { Game } from "../game";
import type { Call } from "../sending/entry";
import { send } from "../sending/send";
import { inWei, type Split } from "../stakes";
import { claimLabel, type Prizes } from ".";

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

/** What token `id` wins if every escapee before it claims first. These prizes add up to the pot. */
export const ownPrize = (game: Game, id: number): Split =>
  game.head.peek().stakes.held.get(id) ?? { first: 0n, second: 0n };

export const claimCall = (game: Game, id: number, expected: bigint): Call => ({
  ...game.call(claimLabel(id), "claim", [BigInt(id)]),
  gasMargin: CLAIM_GAS_MARGIN,
  purpose: { kind: "claim", id, expected: String(expected) },
});

export const IN_ORDER: Prizes = {
  claim: (operation, id) =>
    send(operation, claimCall(operation.game, id, prizeAfter(operation.game, id).first)),
};
