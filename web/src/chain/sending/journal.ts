// Every transaction of one game, from before the wallet hears of it until the player has seen its
// result. All tabs share it.
//
// One tab's write to `localStorage` reaches another late, even under a lock, so a tab that wrote a
// whole entry could put back a copy that lacks its hash. An entry is therefore written once, and each
// later change to a field has a key of its own.

import { signal } from "@preact/signals";
import { isRecord, onStorageChange, slotNames, storageSlot } from "../../storage";
import { type Entry, FORMAT, isEntry } from "./entry";

export class Journal {
  /** Oldest first. */
  readonly entries = signal<Entry[]>([]);
  readonly #prefix: string;
  /** What a blocked or full storage did not take. It lasts as long as the page. */
  readonly #unsaved = new Map<string, Record<string, unknown>>();

  constructor(gameKey: string) {
    this.#prefix = `transaction:${gameKey}:`;
    onStorageChange(this.#prefix, () => this.#load());
    // A change that came after another tab had dropped its entry.
    const names = this.#names();
    for (const name of names) if (!names.includes(name.split("/")[0] ?? "")) this.#write(name);
    this.#load();
  }

  get(id: string): Entry | undefined {
    const changes = this.#changesOf(id).flatMap((name) => {
      const change = this.#read(name);
      return change?.format === FORMAT ? [[name.slice(id.length + 1), change.value] as const] : [];
    });
    const entry = { ...this.#read(id), ...Object.fromEntries(changes) };
    return isEntry(entry) ? entry : undefined;
  }

  /** Those whose outcome is unknown. */
  open(): Entry[] {
    this.#load();
    return this.entries.peek().filter(({ outcome }) => !outcome);
  }

  add(entry: Entry): void {
    this.#write(entry.id, { ...entry });
    this.#load();
  }

  /** Changes an entry as it is now, unless it is gone. */
  update(id: string, change: (entry: Entry) => Partial<Entry>): void {
    const entry = this.get(id);
    if (!entry) return;
    for (const [field, value] of Object.entries(change(entry))) {
      const isNew = JSON.stringify(value) !== JSON.stringify(entry[field as keyof Entry]);
      if (isNew) this.#write(`${id}/${field}`, { format: FORMAT, value });
    }
    this.#load();
  }

  /** Drops a result that has been seen. An entry without one is only hidden. */
  dismiss(id: string, attention: Entry["attention"] = "hidden"): void {
    if (!this.get(id)?.outcome) return this.update(id, () => ({ attention }));
    this.drop(id);
  }

  /** Whether an entry would outlast a reload. */
  isSaved(id: string): boolean {
    return !this.#unsaved.has(id);
  }

  drop(id: string): void {
    for (const name of [id, ...this.#changesOf(id)]) this.#write(name);
    this.#load();
  }

  #names(): string[] {
    const stored = slotNames(this.#prefix).map((name) => name.slice(this.#prefix.length));
    return [...new Set([...stored, ...this.#unsaved.keys()])];
  }

  #changesOf(id: string): string[] {
    return this.#names().filter((name) => name.startsWith(`${id}/`));
  }

  #read(name: string): Record<string, unknown> | undefined {
    return this.#unsaved.get(name) ?? storageSlot(this.#prefix + name, isRecord).get();
  }

  #write(name: string, value?: Record<string, unknown>): void {
    this.#unsaved.delete(name);
    const isSaved = storageSlot(this.#prefix + name, isRecord).set(value);
    if (value && !isSaved) this.#unsaved.set(name, value);
  }

  #load(): void {
    const entries = this.#names()
      .filter((name) => !name.includes("/"))
      .flatMap((id) => this.get(id) ?? [])
      .sort((a, b) => a.askedAt - b.askedAt);
    if (JSON.stringify(entries) !== JSON.stringify(this.entries.peek()))
      this.entries.value = entries;
  }
}
