import type { VNode } from "preact";
import { winOf } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { Game } from "../chain/game";
import { eth } from "../format";

interface Props {
  game: Game;
  id: number;
  format?: (wei: bigint) => string;
}

/** What a Miner has won for its owner, or the most that it can. */
export function Prize({ game, id, format = eth }: Props): VNode {
  const { stakes, ledger } = game.head.value;
  const won = ledger ? winOf(game, id)?.prize : stakes.held.get(id);
  const wei = won?.first ?? stakes.upTo.get(id);
  return <>{wei === undefined ? "…" : format(wei)}</>;
}

/** A Miner ahead that escapes takes most of this, and a finale may share it out. */
export const upTo = (wei: bigint): string => `up to ${eth(wei)}`;
