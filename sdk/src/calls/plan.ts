// What is left to send for a wish. The rules decide that, from what is read here. Nothing is sent.

import type { Address } from "viem";
import type { JobFacts, JobGoal, Job as Plan } from "../generated/protocol.js";
import { ask } from "../rules.js";
import type { Game } from "../game.js";
import { kindOf } from "../kinds.js";
import { Problem } from "../problems.js";
import { jobRefusal } from "../refusals.js";
import { goalOf } from "./goals.js";
import type { PlannedWish } from "./wish.js";

export type { Plan };

/** Brings the view up to date, with every round that a relay gives. It throws while the endpoint fails. */
export async function freshView(game: Game): Promise<void> {
  const { feed } = game;
  // On a quiet chain, only the beacon may know what time it is.
  await (kindOf(game).hasQueue ? (await game.beacon()).readClock() : feed.refresh());
  if (feed.missing.peek() && !feed.outage.peek()) {
    await (await game.beacon()).signedPrefix(feed.head.peek().rounds);
    await feed.refresh();
  }
  const outage = feed.outage.peek();
  if (outage) throw outage;
}

const EMPTY_GAME = {
  genesis: 0,
  period: 0,
  published: 0,
  unserved: [],
  queue: [],
  isQueueLonger: false,
  sealed: 0,
  seasonEnds: [],
  closesAt: null,
  isShutDown: false,
};

async function factsOf(game: Game): Promise<JobFacts> {
  const { calls, hasQueue } = kindOf(game);
  const facts = { ...EMPTY_GAME, now: game.feed.time.peek(), ...(await calls.facts(game)) };
  if (!hasQueue) return facts;
  const beacon = await game.beacon();
  const { genesis, period } = beacon.schedule;
  const published = Math.floor((facts.now - genesis) / period) + 1;
  const { round, isUnserved } = game.feed.missing.peek() ?? {};
  return { ...facts, genesis, period, published, unserved: round && isUnserved ? [round] : [] };
}

/** Those of a plan's rounds that are due and can't be had, from the first that no relay gives. */
async function unservedOf(game: Game, goal: JobGoal, { steps }: Plan): Promise<number[]> {
  const rounds = [...new Set(steps.flatMap((step) => step.rounds))].sort((a, b) => a - b);
  if (rounds.length === 0) return [];
  const beacon = await game.beacon();
  const last = ask("lastDueRound", { goal, ...beacon.schedule, now: beacon.time.peek() });
  const out = rounds.filter((round) => round <= last).map(BigInt);
  await beacon.signedPrefix(out);
  return out.filter((round) => !beacon.known(round)).map(Number);
}

/**
 * Every step that is left, by the view as it stands. All their published rounds are at hand, so no
 * step is paid for that a later one could not follow. It throws why none is to be sent.
 */
export const planOf = (game: Game, wish: PlannedWish, sender: Address): Promise<Plan> =>
  planToward(game, goalOf(game, wish, sender));

/** Likewise, for a goal in the rules' own terms. */
export async function planToward(game: Game, wanted: JobGoal | Promise<JobGoal>): Promise<Plan> {
  const [facts, goal] = await Promise.all([factsOf(game), wanted]);
  // It ends, since no plan carries a round that is listed as unserved.
  for (;;) {
    const answer = ask("planJob", { facts, goal });
    if ("Err" in answer) throw new Problem("other", ...jobRefusal(answer.Err), answer.Err);
    const unserved = await unservedOf(game, goal, answer.Ok);
    if (unserved.every((round) => facts.unserved.includes(round))) return answer.Ok;
    facts.unserved = [...facts.unserved, ...unserved];
  }
}
