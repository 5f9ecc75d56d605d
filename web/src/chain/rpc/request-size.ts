// Finding how much an endpoint will give at once.

import { isRevert } from "./wire";

/** After this many successes the next larger size is tried, since a failure may have been chance. */
const SUCCESSES_TO_GROW = 40;

/** One of a few sizes, which descend. Providers' limits are round numbers. */
export class RequestSize {
  readonly #sizes: number[];
  readonly #checkEndpoint: () => Promise<unknown>;
  #place = 0;
  #successes = 0;

  /** `checkEndpoint` throws if the endpoint fails at a small request too. */
  constructor(sizes: number[], checkEndpoint: () => Promise<unknown>) {
    [this.#sizes, this.#checkEndpoint] = [sizes, checkEndpoint];
  }

  get size(): number {
    return this.#sizes[this.#place] ?? 1;
  }

  /** Reads up to `wanted` things, or fewer if the endpoint fails at that and is otherwise well. */
  async step<T>(wanted: number, read: (count: number) => Promise<T>): Promise<T> {
    const count = Math.min(wanted, this.size);
    try {
      const result = await read(count);
      if (count === this.size && ++this.#successes === SUCCESSES_TO_GROW) {
        [this.#place, this.#successes] = [Math.max(0, this.#place - 1), 0];
      }
      return result;
    } catch (error) {
      const smaller = this.#sizes.findIndex((size) => size < count);
      if (smaller < 0 || isRevert(error)) throw error;
      await this.#checkEndpoint();
      [this.#place, this.#successes] = [Math.max(this.#place, smaller), 0];
      return this.step(wanted, read);
    }
  }
}
