// Taking turns at one endpoint, and keeping its pace for the next visit.

import type { LearnedPace, Limit, Pace } from "../generated/protocol.js";
import { ask } from "../rules.js";
import { isRecord } from "../values.js";
import type { StorageSlot } from "../memory.js";
import { inTurns, pause } from "../time.js";
import { uptime } from "./wire.js";

export type KeptPace = LearnedPace & { format: 1 };

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;

export const isKeptPace = (value: unknown): value is KeptPace =>
  isRecord(value) && value.format === 1 && isCount(value.gapMs) && isCount(value.time);

export const unixTime = (): number => Math.floor(Date.now() / 1000);

export class Pacer {
  readonly #inTurn = inTurns();
  readonly #memory: StorageSlot<KeptPace> | undefined;
  #state: Pace;

  constructor(memory?: StorageSlot<KeptPace>) {
    this.#memory = memory;
    this.#state = ask("newPace", { learned: memory?.get() ?? null, time: unixTime() });
  }

  /** Waits until a call may go, and returns that time. */
  turn(): Promise<number> {
    return this.#inTurn(async () => {
      for (;;) {
        const now = uptime();
        const [state, waitMs] = ask("paceTurn", { state: this.#state, now });
        this.#state = state;
        if (waitMs === 0) return now;
        await pause(waitMs);
      }
    });
  }

  slowDown(limit: Limit, sentAt: number, askedWaitMs: number): void {
    const [state, now] = [this.#state, uptime()];
    this.#state = ask("paceLimited", { state, limit, sentAt, askedWaitMs, now });
  }

  noteAnswer(sentAt: number): void {
    const [state, gapMs] = ask("paceAnswered", { state: this.#state, sentAt });
    this.#state = state;
    if (gapMs !== null) this.#memory?.set({ format: 1, gapMs, time: unixTime() });
  }
}
