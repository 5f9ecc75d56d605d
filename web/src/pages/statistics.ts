// Counting what has happened in a game.

import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import { tables } from "../rules";

/** The latest first. A Miner dies at the mint that opened its fatal chamber. */
export const recentDeaths = (miners: ListedMiner[], limit: number): ListedMiner[] =>
  miners
    .filter(({ status }) => status === "Dead")
    .sort((a, b) => b.id + b.chamber - (a.id + a.chamber))
    .slice(0, limit);

export function deathsByChamber(miners: ListedMiner[]): number[] {
  const deaths = Array.from({ length: tables.lastChamber + 1 }, () => 0);
  for (const { status, chamber } of miners) {
    if (status === "Dead") deaths[chamber] = (deaths[chamber] ?? 0) + 1;
  }
  return deaths;
}

/**
 * The share alive after each chamber that any Miner has reached. It is the Kaplan–Meier estimate:
 * a Miner that is still exploring counts only in the chambers that it has entered.
 */
export function survival(miners: ListedMiner[]): number[] {
  const curve: number[] = [];
  for (const [chamber, deaths] of deathsByChamber(miners).entries()) {
    const entered = miners.reduce((sum, miner) => sum + Number(miner.chamber >= chamber), 0);
    if (entered === 0) break;
    curve.push((curve.at(-1) ?? 1) * (1 - deaths / entered));
  }
  return curve;
}
