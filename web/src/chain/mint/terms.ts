import type { Attempt } from "@dungeon-miners/sdk/internal/calls/attempt";
import { eth } from "../../format";
import { className, entry, tables } from "../../rules";
import type { Game } from "../game";
import type { Purpose } from "../sending/entry";

/** What the player is told of an attempt, and what it costs. */
export function mintTerms(
  game: Game,
  attempt: Attempt,
): { label: string; value: bigint; purpose: Purpose } {
  const { classId, gender, item } = attempt.choices;
  const gear = item > 0 ? ` with ${entry(tables.items, item).name}` : "";
  const value = game.mintPrice(item);
  const label = `Mint a ${entry(tables.genders, gender)} ${className(classId)}${gear}, for ${eth(value)}`;
  return { label, value, purpose: { kind: "mint", attempt } };
}
