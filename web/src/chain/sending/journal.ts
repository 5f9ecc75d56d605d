// Every transaction of one game, from before the wallet hears of it until the player has seen its
// result. All tabs share it. Each entry has a key of its own, so that none overwrites another.

import { signal } from "@preact/signals";
import { onStorageChange, slotNames, storageSlot } from "../../storage";
import type { Events } from "../abi";
import { decodeLogs } from "../rpc/logs";
import { type Entry, isEntry } from "./entry";

export class Journal {
  /** Oldest first. */
  readonly entries = signal<Entry[]>([]);
  readonly #prefix: string;
  /** Those that a blocked or full storage did not take. They last as long as the page. */
  readonly #unsaved = new Map<string, Entry>();

  constructor(gameKey: string) {
    this.#prefix = `transaction:${gameKey}:`;
    onStorageChange(this.#prefix, () => this.#load());
    this.#load();
  }

  get(id: string): Entry | undefined {
    return this.#unsaved.get(id) ?? storageSlot(this.#prefix + id, isEntry).get();
  }

  /** Those whose outcome is unknown. */
  open(): Entry[] {
    this.#load();
    return this.entries.peek().filter(({ outcome }) => !outcome);
  }

  put(entry: Entry): void {
    this.#unsaved.delete(entry.id);
    if (!storageSlot(this.#prefix + entry.id, isEntry).set(entry))
      this.#unsaved.set(entry.id, entry);
    this.#load();
  }

  /** Changes an entry as it is now, unless it is gone. */
  update(id: string, change: (entry: Entry) => Partial<Entry>): void {
    const entry = this.get(id);
    const changed = entry && { ...entry, ...change(entry) };
    // Another tab's write reaches this one late, so a write that changes nothing could undo it.
    if (changed && JSON.stringify(changed) !== JSON.stringify(entry)) this.put(changed);
  }

  /** Drops a result that has been seen. An entry without one is only hidden. */
  dismiss(id: string, attention: Entry["attention"] = "hidden"): void {
    if (!this.get(id)?.outcome) return this.update(id, () => ({ attention }));
    this.#unsaved.delete(id);
    storageSlot(this.#prefix + id, isEntry).set(undefined);
    this.#load();
  }

  #load(): void {
    const stored = slotNames(this.#prefix).map((name) => name.slice(this.#prefix.length));
    const entries = [...new Set([...stored, ...this.#unsaved.keys()])]
      .flatMap((id) => this.get(id) ?? [])
      .sort((a, b) => a.askedAt - b.askedAt);
    if (JSON.stringify(entries) !== JSON.stringify(this.entries.peek()))
      this.entries.value = entries;
  }
}

/** What its own contract logged, once it has landed. */
export const eventsOf = ({ outcome }: Entry): Events =>
  outcome?.kind === "landed" ? decodeLogs(outcome.logs) : [];
