// Collecting for many Miners, and sending them out again.

import type { Wish } from "@dungeon-miners/sdk/internal/calls/wish";
import type { JobNextTask } from "@dungeon-miners/sdk/internal/generated/protocol";
import type { Game } from "../game";
import type { Job } from "../sending/entry";
import { restsOf } from "../sending/rests";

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
