// What a player is asked to agree to, when a job takes transactions that its button did not name.

import type { Plan } from "@dungeon-miners/sdk/internal/calls/plan";
import type { PlannedWish } from "@dungeon-miners/sdk/internal/calls/wish";
import type { JobCall } from "@dungeon-miners/sdk/internal/generated/protocol";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import { plural, roughEth } from "../../format";

export class Quote extends Problem {
  /** The words of the button that agrees. */
  readonly action: string;

  constructor(headline: string, advice: string, action: string) {
    super("quote", headline, advice);
    this.action = action;
  }
}

const UNSEALED_RUN =
  "The run is not final yet on the chain, so its last chambers are sealed first.";

const REASONS: Partial<Record<JobCall["kind"], string>> = {
  seal: "More rounds are waiting than one call can carry, so the oldest are sealed first.",
  giveRound: UNSEALED_RUN,
  payEarlier: "Miners that escaped earlier are paid first. Your prize stays yours.",
  fixRound: "What began through the delayed inbox is given its round first.",
  approve:
    "Training pays by burning your resources, which you allow once. It can burn them only when " +
    "you yourself train.",
};

/** A season's buttons say beforehand how many confirmations they take. */
export function quoteOf({ kind }: PlannedWish, plan: Plan, fee: bigint): Quote | undefined {
  if (kind === "close" || kind === "finale") return undefined;
  const isWork = kind === "order" || kind === "crew";
  const kinds = [...new Set(plan.steps.map(({ call }) => call.kind))];
  const reasons = kinds.flatMap((step) =>
    isWork && step === "seal" ? UNSEALED_RUN : (REASONS[step] ?? []),
  );
  if (reasons.length === 0) return undefined;
  const count = `${plan.hasMore ? "at least " : ""}${plural(plan.steps.length, "confirmation")}`;
  const action = reasons.includes(UNSEALED_RUN)
    ? "Seal the run, and go on"
    : kinds.includes("approve")
      ? "Approve, and train"
      : "Go on";
  const advice = `${reasons.join(" ")} The gas comes to about ${roughEth(fee, 2)} in all.`;
  return new Quote(`This takes ${count}`, advice, action);
}
