// Choices that follow from a seed.

import { createHash } from "node:crypto";

export class Dice {
  readonly #seed: string;
  #rolls = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    const hash = createHash("sha256").update(`${this.#seed} ${this.#rolls++}`).digest();
    return least + (hash.readUIntBE(0, 6) % (most - least + 1));
  }

  oneIn(odds: number): boolean {
    return this.between(1, odds) === 1;
  }

  /** Nothing, if the list is empty. */
  pick<T>(items: readonly [T, ...T[]]): T;
  pick<T>(items: readonly T[]): T | undefined;
  pick<T>(items: readonly T[]): T | undefined {
    return items[this.between(0, Math.max(0, items.length - 1))];
  }

  /** Each item is as likely to come next as its weight, a whole number, is large. */
  shuffle<T>(items: readonly T[], weightOf: (item: T) => number): T[] {
    const keyed = items.map((item) => ({
      item,
      key: -Math.log(this.between(1, 2 ** 32) / 2 ** 32) / weightOf(item),
    }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}
