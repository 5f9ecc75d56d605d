// Collecting for many Miners, and sending them out again.

import type { JobNextTask } from "../../generated/protocol";
import type { Wish } from "../calls/wish";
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
