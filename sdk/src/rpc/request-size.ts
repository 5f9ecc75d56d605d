// Finding how much an endpoint will give at once.

import type { RequestSize as State } from "../generated/protocol.js";
import { ask } from "../rules.js";
import { isRevert } from "./wire.js";

export class RequestSize {
  readonly #checkEndpoint: () => Promise<unknown>;
  #state: State;

  /** `checkEndpoint` throws if the endpoint fails at a small request too. */
  constructor(sizes: State, checkEndpoint: () => Promise<unknown>) {
    [this.#state, this.#checkEndpoint] = [sizes, checkEndpoint];
  }

  get size(): number {
    return this.#state.sizes[this.#state.place] ?? 1;
  }

  /** Reads up to `wanted` things, or fewer if the endpoint fails at that and is otherwise well. */
  async step<T>(wanted: number, read: (count: number) => Promise<T>): Promise<T> {
    const count = Math.min(wanted, this.size);
    try {
      const result = await read(count);
      this.#state = ask("resize", { state: this.#state, count, hasFailed: false });
      return result;
    } catch (error) {
      if (isRevert(error)) throw error;
      await this.#checkEndpoint();
      this.#state = ask("resize", { state: this.#state, count, hasFailed: true });
      if (this.size >= count) throw error;
      return this.step(wanted, read);
    }
  }
}
