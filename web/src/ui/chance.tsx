import type { VNode } from "preact";
import type { Run } from "@dungeon-miners/sdk/internal/generated/protocol";
import { percent } from "../format";
import { askWorker } from "../rules";
import { useLoad } from "./hooks";

/** A living Miner's chance of escape from where it stands. */
export function Chance({ run }: { run: Run }): VNode {
  const inputs = [run.tokens.length, run.tokens.findLast(({ hash }) => BigInt(hash) > 0n)?.hash];
  const { value: odds, problem } = useLoad(() => askWorker("escapeChance", { run }), inputs);
  if (!odds) return <>{problem ? "unknown" : "…"}</>;
  const { escaped, runs } = odds;
  const chance = escaped / runs;
  // Rounding must not promise an escape, or rule one out.
  const figure = chance < 0.001 ? "under 0.1%" : chance > 0.99 ? "over 99%" : percent(chance);
  return <>{figure}</>;
}
