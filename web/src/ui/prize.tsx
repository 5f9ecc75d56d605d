import type { VNode } from "preact";
import type { Game } from "../chain/game";
import { eth } from "../format";
import { useLoad } from "./hooks";

interface Props {
  game: Game;
  id: number;
  part?: "first" | "second";
  format?: (wei: bigint) => string;
}

/** What a Miner wins by escaping. */
export function Prize({ game, id, part = "first", format = eth }: Props): VNode {
  const { value } = useLoad(() => game.ownPrize(id), [id, game.head.value]);
  return <>{value ? format(value[part]) : "…"}</>;
}
