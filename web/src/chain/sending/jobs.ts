// A job is all that one press of a button asks for. It is planned and priced whole before the wallet
// hears of it, and planned again before each later step, so it can go on from wherever it stopped.

import { effect, signal } from "@preact/signals";
import { STUCK } from "@dungeon-miners/sdk/internal/beacon/rounds";
import type { Call } from "@dungeon-miners/sdk/internal/calls/call";
import { freshView, type Plan, planOf } from "@dungeon-miners/sdk/internal/calls/plan";
import { callOf, preparationOf } from "@dungeon-miners/sdk/internal/calls/steps";
import type { PlannedWish } from "@dungeon-miners/sdk/internal/calls/wish";
import { LEAD_SECONDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { explain, Problem } from "@dungeon-miners/sdk/internal/problems";
import { pause } from "@dungeon-miners/sdk/internal/time";
import { ask } from "../../rules";
import { unlessTaken } from "../../storage";
import type { Account } from "../account";
import type { Game } from "../game";
import { account } from "../wallet";
import { type Entry, hasNext, isAwaited, type Job, type JobPlace } from "./entry";
import { checkAccount } from "./prepare";
import { quoteOf } from "./quote";
import { unlessRefused } from "./receipts";
import { rememberRests } from "./rests";
import { Ended, newId, type Operation, payer, send } from "./send";

const ROUND_PAUSE_MS = 1000;
/** A job whose last request is older than this goes on only when the player says so. */
const RESUME_MS = 600_000;

const NOTHING_TO_DO = new Problem(
  "other",
  "There is nothing to do",
  "Somebody has done it already, or no Miner is ready any more.",
);

const AWAITED = new Problem(
  "other",
  "The result is not known yet",
  "It comes with a round of the beacon that is not out. Nothing is lost by waiting.",
);

const ELSEWHERE = new Problem("other", "Another tab is doing this", "Follow it there.");

export interface Start {
  /** Whether the player has seen its quote. */
  isAgreed?: boolean;
  /** The last transaction of a job that is to go on. */
  after?: Entry;
}

/** The job's next transaction, with its plan. A round that is about to be published is waited for. */
async function nextStep(
  { game, say }: Operation,
  wish: PlannedWish,
  from: Account,
  label: string,
): Promise<{ plan: Plan; call?: Call }> {
  for (let waited = 0; waited < 2 * LEAD_SECONDS; waited += 1) {
    await freshView(game);
    const plan = await planOf(game, wish, from.address);
    const [step] = plan.steps;
    const call = step && (await callOf(game, wish, step, label));
    if (call || !step) return { plan, call };
    say("Waiting for the beacon's round");
    await pause(ROUND_PAUSE_MS);
  }
  throw AWAITED;
}

/** Throws unless the account can pay for every step. Returns about what their gas comes to. */
async function price(game: Game, from: Account, plan: Plan): Promise<bigint> {
  const [to, data] = ask("jobSample", { job: plan });
  const [gasPrice, sampleGas = 0] = await Promise.all([
    game.node.gasPrice().then(String),
    // An endpoint may refuse so odd a request, and each step is still estimated for itself.
    game.node.read("eth_estimateGas", [{ to, data }]).then(Number, unlessRefused),
  ]);
  const cost = ask("jobCost", { job: plan, gasPrice, sampleGas });
  const value = BigInt(cost.value);
  await checkAccount(game, from, value, BigInt(cost.needed) - value);
  return BigInt(cost.fee);
}

async function sendSteps(operation: Operation, start: JobPlace, isAgreed: boolean): Promise<void> {
  const { game } = operation;
  const { wish, label, purpose } = start;
  const from = payer();
  if (wish.kind === "call") {
    const call = {
      ...wish,
      label,
      gasMargin: BigInt(wish.gasMargin),
      value: BigInt(wish.value ?? 0),
    };
    await send(operation, from, { ...call, purpose, job: start });
    return;
  }
  let [place, last] = [start, ""];
  for (;;) {
    const { plan, call } = await nextStep(operation, wish, from, label);
    const [first] = plan.steps;
    if (!first || !call)
      return place.step > 1 ? endEarly(game, place) : Promise.reject(NOTHING_TO_DO);
    // A seal of one round is repeated if it has more tokens than a call seals.
    const state = `${call.data} ${game.head.peek().unsealed}`;
    if (state === last) throw STUCK;
    if (plan.needsRelay) await (await game.beacon()).checkAlive();
    place = { ...place, steps: place.step - 1 + plan.steps.length, hasMore: plan.hasMore };
    if (plan.steps.length > 1 && last === "") {
      const fee = await price(game, from, plan);
      const quote = isAgreed ? undefined : quoteOf(wish, plan, fee);
      if (quote) throw quote;
      place = { ...place, fee: place.fee ?? String(fee) };
    }
    rememberRests(game, plan.rests);
    operation.say();
    // A finale is nothing but seals.
    const preparation =
      plan.steps.length > 1 || plan.hasMore ? preparationOf(first.call) : undefined;
    const request = preparation ? { ...call, label: preparation } : { ...call, purpose };
    if (!hasNext(await send(operation, from, { ...request, job: place }))) return;
    [place, last] = [{ ...place, step: place.step + 1 }, state];
  }
}

/** Others have done what was left of a job. */
function endEarly({ journal }: Game, { id, step }: JobPlace): void {
  for (const { job, ...entry } of journal.entries.peek()) {
    if (job?.id === id)
      journal.update(entry.id, () => ({ job: { ...job, steps: step - 1, hasMore: false } }));
  }
}

/** Sends a job's transactions in turn. Only one tab at a time does so for one job. */
export async function runJob(operation: Operation, job: Job, start: Start = {}): Promise<void> {
  const { after, isAgreed = false } = start;
  if (after && after.from !== payer().address) {
    const advice = `Connect ${after.from}, then try again.`;
    throw new Problem("other", "This is another account's transaction", advice);
  }
  const place = after?.job
    ? { ...after.job, step: after.job.step + (after.outcome?.kind === "landed" ? 1 : 0) }
    : { ...job, id: newId(), step: 1, steps: 1 };
  const isOurs = await unlessTaken(`job:${place.id}`, () =>
    sendSteps(operation, place, isAgreed || !!after),
  );
  if (!isOurs) throw ELSEWHERE;
}

/** What a button of this tab has begun. It is kept here, to be told even when the button has gone. */
export interface Running {
  subject: string;
  label: string;
  reason?: string;
  problem?: Problem;
  /** Begins it again. After a quote, that is to agree. */
  retry: () => void;
}

export const running = signal<Running[]>([]);

export const closeRunning = (subject: string): void =>
  void (running.value = running.peek().filter((one) => one.subject !== subject));

export const isRunning = (subject: string): boolean =>
  running.value.some((one) => one.subject === subject && !one.problem);

/** Whether a subject's buttons must wait, for this tab or another. */
export const isBusy = ({ journal }: Game, subject: string): boolean =>
  isRunning(subject) ||
  journal.entries.value.some((entry) => entry.subject === subject && isAwaited(entry));

/** Shows a task in the tray while it runs, and its problem if it has one. */
export function startTask(
  game: Game,
  { subject, label }: Pick<Job, "subject" | "label">,
  task: (operation: Operation, problem?: Problem) => Promise<unknown>,
  lastProblem?: Problem,
): void {
  if (isBusy(game, subject)) return;
  const show = (state: Pick<Running, "reason" | "problem">): void => {
    const others = running.peek().filter((other) => other.subject !== subject && !other.problem);
    const retry = (): void => startTask(game, { subject, label }, task, state.problem);
    running.value = [...others, { subject, label, retry, ...state }];
  };
  for (const { id, outcome, ...old } of game.journal.entries.peek()) {
    if (old.subject === subject && outcome && outcome.kind !== "landed") game.journal.dismiss(id);
  }
  show({});
  task({ game, say: (reason) => show({ reason }) }, lastProblem).then(
    () => closeRunning(subject),
    (error: unknown) => {
      if (error instanceof Ended || error === ELSEWHERE) closeRunning(subject);
      else show({ problem: explain(error) });
      void game.feed.refresh();
    },
  );
}

/** `onDone` is called once its last transaction has landed. */
export function startJob(game: Game, job: Job, onDone?: () => void): void {
  startTask(game, job, (operation, problem) =>
    runJob(operation, job, { isAgreed: problem?.kind === "quote" }).then(onDone),
  );
}

/** Goes on with the job of an entry that has an outcome. */
export function resumeJob(game: Game, after: Entry): void {
  const { job } = after;
  if (job) startTask(game, job, (operation) => runJob(operation, job, { after }));
}

/**
 * Goes on with each job whose transaction was awaited when the page was loaded, once that lands. The
 * player is at the wallet then. One that stopped earlier waits for a button, and so does a payment.
 */
export function followJobs(game: Game): void {
  const { journal } = game;
  const awaited = new Set(
    journal.entries
      .peek()
      .filter(isAwaited)
      .map(({ id }) => id),
  );
  effect(() => {
    for (const entry of journal.entries.value) {
      const isDue = entry.outcome?.kind === "landed" && entry.attention === "shown";
      if (!isDue || entry.from !== account.value?.address || !awaited.delete(entry.id)) continue;
      const isRecent = Date.now() - entry.askedAt < RESUME_MS;
      if (isRecent && hasNext(entry) && entry.job?.wish.kind !== "mint")
        queueMicrotask(() => resumeJob(game, entry));
    }
  });
}
