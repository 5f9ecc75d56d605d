import type { StorageSlot } from "@dungeon-miners/sdk/internal/memory";
import { inTurns } from "@dungeon-miners/sdk/internal/time";

export type { StorageSlot };
export { isRecord, isString } from "@dungeon-miners/sdk/internal/values";

const PREFIX = "dungeon-miners:";

/** Reads as empty where storage is blocked, or holds something that `isValid` refuses. */
export function storageSlot<T>(
  name: string,
  isValid: (value: unknown) => value is T,
  area: "localStorage" | "sessionStorage" = "localStorage",
): StorageSlot<T> {
  const key = PREFIX + name;
  return {
    get() {
      try {
        const value: unknown = JSON.parse(window[area].getItem(key) ?? "null");
        return isValid(value) ? value : undefined;
      } catch {
        return undefined;
      }
    },
    set(value) {
      try {
        if (value === undefined) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        // The game stays playable without storage; it only forgets on a reload.
        return false;
      }
    },
  };
}

/** The names of the slots in `localStorage` that begin with `prefix`. */
export function slotNames(prefix: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + prefix));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Tells when another tab has changed a slot whose name begins with `prefix`. */
export function onStorageChange(prefix: string, listener: () => void): void {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX + prefix)) listener();
  });
}

const inTurn = inTurns();

/** Runs `task` while no tab runs another of this name. A page served over plain HTTP has no locks. */
export const exclusively = async <T>(name: string, task: () => T | Promise<T>): Promise<T> =>
  "locks" in navigator ? await navigator.locks.request(PREFIX + name, task) : inTurn(task);

/** Runs `task` unless a tab is running another of this name, and says whether it did. */
export async function unlessTaken(name: string, task: () => Promise<void>): Promise<boolean> {
  const run = (lock: unknown): Promise<boolean> | false => !!lock && task().then(() => true);
  return "locks" in navigator
    ? await navigator.locks.request(PREFIX + name, { ifAvailable: true }, run)
    : run(true);
}
