// What one player has yet to be told, and how far the game has been looked through for them. All
// tabs share it, and it outlasts them.

import { signal } from "@preact/signals";
import type { Address } from "viem";
import {
  exclusively,
  isRecord,
  onStorageChange,
  type StorageSlot,
  storageSlot,
} from "../../storage";

const FORMAT = 1;
/** Of the news that is not about money. That stays until it is read. */
const MAX_MINOR_ITEMS = 200;

export type News = { id: number } & (
  | { kind: "escape" | "mint" | "task" | "training" | "overtaken" }
  | { kind: "death"; chamber: number }
  /** Of one that is only `paid`, the endpoint does not tell to whom. */
  | { kind: "prize" | "paid" | "second"; wei: string }
  | { kind: "finale"; wei: string; isPaid: boolean }
);

export type Item = News & { isFromAway: boolean };

/** Whether it tells of money that has come to the player, or waits for them. */
export const isGain = ({ kind }: News): boolean =>
  ["escape", "finale", "prize", "paid", "second"].includes(kind);

export interface Marks {
  /** The last token, and the last whose hash was known, and how many finales were. */
  runs?: { supply: number; known: number; finales?: number };
  lastClaimed?: number;
  /** In a game with seasons: how many wins there were, the newest that were seen, and the player's that were unclaimed. */
  wins?: { count: number; seen?: string[]; unpaid: number[] };
  /** For each Miner whose finished task has been told, when it finished. */
  tasks?: Record<number, number>;
  /** For each Miner whose finished training has been told, its round. */
  trainings?: Record<number, string>;
}

interface Kept extends Marks {
  format: typeof FORMAT;
  items: Item[];
}

export interface Findings {
  marks: Marks;
  news: News[];
  /** Whether what was found earlier no longer holds. */
  isStale?: (item: Item) => boolean;
}

const isKept = (value: unknown): value is Kept =>
  isRecord(value) &&
  value.format === FORMAT &&
  Array.isArray(value.items) &&
  value.items.every((item) => isRecord(item) && Number.isSafeInteger(item.id));

export class Board {
  readonly owner: Address;
  /** Oldest first. */
  readonly items = signal<Item[]>([]);
  readonly #name: string;
  readonly #slot: StorageSlot<Kept>;
  #kept: Kept = { format: FORMAT, items: [] };

  constructor(gameKey: string, owner: Address) {
    this.owner = owner;
    this.#name = `news:${gameKey}:${owner}`;
    this.#slot = storageSlot(this.#name, isKept);
    onStorageChange(this.#name, () => this.#load());
    this.#load();
  }

  get marks(): Marks {
    return this.#load();
  }

  /** Adds what `find` makes of the marks as they now stand, and returns that. */
  post(find: (marks: Marks) => Findings, isAway: boolean): Promise<News[]> {
    return exclusively(this.#name, () => {
      const kept = this.#load();
      const { marks, news, isStale } = find(kept);
      // On a first visit, nobody has been away.
      const isFromAway = isAway && Object.keys(marks).every((mark) => mark in kept);
      const isRepeated = ({ id, kind }: Item): boolean =>
        news.some((fresh) => fresh.id === id && fresh.kind === kind && kind !== "second");
      const old = kept.items.filter((item) => !isStale?.(item) && !isRepeated(item));
      const all = [...old, ...news.map((fresh) => ({ ...fresh, isFromAway }))];
      const minor = all.filter((item) => !isGain(item) && item.kind !== "overtaken");
      const dropped = new Set(minor.slice(0, -MAX_MINOR_ITEMS));
      const items = all.filter((item) => !dropped.has(item));
      this.#save({ ...kept, ...marks, items });
      return news;
    });
  }

  /** Takes down what has been read: by default, all. */
  clear(isRead: (item: Item) => boolean = () => true): void {
    const kept = this.#load();
    this.#save({ ...kept, items: kept.items.filter((item) => !isRead(item)) });
  }

  #load(): Kept {
    return this.#show(this.#slot.get() ?? this.#kept);
  }

  #save(kept: Kept): void {
    this.#slot.set(this.#show(kept));
  }

  #show(kept: Kept): Kept {
    this.#kept = kept;
    if (JSON.stringify(kept.items) !== JSON.stringify(this.items.peek()))
      this.items.value = kept.items;
    return kept;
  }
}
