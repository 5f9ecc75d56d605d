// What this tab's buttons have begun. It lives outside the pages, so that a refusal is told even when
// its button has gone.

import { signal } from "@preact/signals";
import type { Game } from "../game";
import { explain, type Problem } from "../problems";
import { isAwaited } from "./entry";
import { Ended, type Operation } from "./send";

export interface Plan {
  subject: string;
  label: string;
  task: (operation: Operation) => Promise<unknown>;
  /** What puts a refusal right, and goes on. Its label is its button's. */
  cure?: (problem: Problem) => Plan | undefined;
}

export interface Running {
  plan: Plan;
  reason?: string;
  problem?: Problem;
}

export const operations = signal<Running[]>([]);

export const closeOperation = (subject: string): void =>
  void (operations.value = operations.peek().filter(({ plan }) => plan.subject !== subject));

export const isRunning = (subject: string): boolean =>
  operations.value.some(({ plan, problem }) => plan.subject === subject && !problem);

/** Whether a subject's buttons must wait, for this tab or another. */
export const isBusy = ({ journal }: Game, subject: string): boolean =>
  isRunning(subject) ||
  journal.entries.value.some((entry) => entry.subject === subject && isAwaited(entry));

export function runOperation(game: Game, plan: Plan): void {
  const { subject } = plan;
  if (isBusy(game, subject)) return;
  const show = (state: Omit<Running, "plan">): void => {
    const others = operations
      .peek()
      .filter((other) => other.plan.subject !== subject && !other.problem);
    operations.value = [...others, { plan, ...state }];
  };
  for (const { id, outcome, ...old } of game.journal.entries.peek()) {
    if (old.subject === subject && outcome && outcome.kind !== "landed") game.journal.dismiss(id);
  }
  show({});
  plan.task({ game, subject, say: (reason) => show({ reason }) }).then(
    () => closeOperation(subject),
    (error: unknown) => {
      if (error instanceof Ended) closeOperation(subject);
      else show({ problem: explain(error) });
      void game.feed.refresh();
    },
  );
}
