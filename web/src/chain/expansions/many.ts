// Collecting for many Miners, and sending them out again.

import type { Wish } from "@dungeon-miners/sdk/internal/calls/wish";
import type { JobNextTask } from "@dungeon-miners/sdk/internal/generated/protocol";
import type { Game } from "../game";
import type { Job } from "../sending/entry";
import { rememberRests, restsOf } from "../sending/rests";

export const MANY_SUBJECT = "expeditions:all";

export const crewJob = (
  game: Game,
  label: string,
  ids: number[],
  next: JobNextTask,
): Job & { wish: Extract<Wish, { kind: "crew" }> } => ({
  subject: MANY_SUBJECT,
  label,
  wish: { kind: "crew", ids, next, rests: restsOf(game) },
  purpose: { kind: "batch" },
});

/** Lets "the same task again" send these Miners out later, if they now stay at home. */
export function rememberTasks(game: Game, ids: number[]): void {
  const rests = ids.flatMap((id) => {
    const { open, tasks = 0 } = game.expansions.states.peek().get(id) ?? {};
    return open?.task === undefined ? [] : [{ id, task: open.task, tasks, until: null }];
  });
  rememberRests(game, rests);
}
