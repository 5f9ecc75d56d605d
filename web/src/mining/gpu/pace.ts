// How many tries to give the GPU at once. The page can't be drawn while a dispatch runs.

/** Dispatches under way at once, so that the GPU has the next while the last is read. */
export const IN_FLIGHT = 2;

const DISPATCH_MS = 10;
const [FEWEST, MOST] = [2 ** 10, 2 ** 28];

export class Pace {
  #tries = FEWEST;
  /** The wait that no dispatch avoids. Counted as work, it would shrink them all to nothing. */
  #idleMs = 0;

  get tries(): number {
    return this.#tries;
  }

  /** Takes in how long the answer to a dispatch took. One odd time moves the size only so far. */
  record(tries: number, ms: number): void {
    this.#idleMs = tries === FEWEST ? ms : Math.min(this.#idleMs, ms);
    const factor = Math.min(Math.max((this.#idleMs + IN_FLIGHT * DISPATCH_MS) / ms, 0.5), 2);
    this.#tries = Math.min(Math.max(Math.round(tries * factor), FEWEST), MOST);
  }
}
