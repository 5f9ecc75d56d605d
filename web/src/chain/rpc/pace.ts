// Keeping within a rate limit that no endpoint states.

import { inTurns, pause } from "../../time";

/** The least suits ten calls a second. */
const [FIRST_GAP_MS, MAX_GAP_MS] = [110, 2000];
const MAX_ASKED_WAIT_MS = 30_000;

/** The gap between calls, which is none until a limit is met. */
export class Pace {
  readonly #inTurn = inTurns();
  #gap = 0;
  #next = 0;
  #slowedAt = 0;

  /** Waits until a call may go, and returns that time. */
  turn(): Promise<number> {
    return this.#inTurn(async () => {
      // Only a call already in flight can put `#next` off again.
      while (this.#next > performance.now()) await pause(this.#next - performance.now());
      this.#next = performance.now() + this.#gap;
      return performance.now();
    });
  }

  /** Calls that met a limit together widen the gap once. */
  slowDown(sentAt: number, askedWaitMs = 0): void {
    const now = performance.now();
    if (sentAt >= this.#slowedAt) {
      this.#gap = Math.min(MAX_GAP_MS, Math.max(FIRST_GAP_MS, 1.3 * this.#gap));
      this.#slowedAt = now;
    }
    const wait = Math.max(this.#gap, Math.min(askedWaitMs || 0, MAX_ASKED_WAIT_MS));
    this.#next = Math.max(this.#next, now + wait);
  }

  speedUp(): void {
    this.#gap = Math.max(0, this.#gap * (this.#gap > FIRST_GAP_MS ? 0.9 : 0.99) - 0.2);
  }
}
