import type { VNode } from "preact";
import type { Game } from "../chain/game";
import { kindOf } from "../chain/kinds";
import { eth } from "../format";
import { useLoad } from "./hooks";

interface Props {
  game: Game;
  id: number;
  part?: "first" | "second";
  format?: (wei: bigint) => string;
}

/** What a Miner has won, or the most that it can. */
export function Prize({ game, id, part = "first", format = eth }: Props): VNode {
  const inputs = [id, game.head.value, game.outlook.value];
  const { value } = useLoad(() => kindOf(game).prizes.ownPrize(game, id), inputs);
  return <>{value ? format(value[part]) : "…"}</>;
}

/** A Miner ahead that escapes takes most of this, and a finale may share it out. */
export const upTo = (wei: bigint): string => `up to ${eth(wei)}`;

export const usePot = (game: Game): { open: bigint; won: bigint } | undefined =>
  useLoad(() => kindOf(game).prizes.pot(game), [game.head.value, game.outlook.value]).value;
