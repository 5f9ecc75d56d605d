// What is too large for `localStorage`. All of it can be read from the chain again, so a browser
// that blocks IndexedDB, or a record of another format, only costs time.

import { createStore, get, set, type UseStore } from "idb-keyval";
import { isRecord } from "./storage";

const FORMAT = 1;

let store: UseStore | undefined;
const open = (): UseStore => (store ??= createStore("dungeon-miners", "records"));

export async function loadRecord<T>(key: string): Promise<T | undefined> {
  try {
    const record: unknown = await get(key, open());
    return isRecord(record) && record.format === FORMAT ? (record.value as T) : undefined;
  } catch {
    return undefined;
  }
}

export async function saveRecord(key: string, value: unknown): Promise<void> {
  try {
    await set(key, { format: FORMAT, value }, open());
  } catch {
    // Blocked, or full.
  }
}
