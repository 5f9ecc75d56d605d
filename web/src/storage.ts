/** One JSON value in the browser's storage. */
export interface StorageSlot<T> {
  get(): T | undefined;
  /** Stores a value, or clears the slot. */
  set(value: T | undefined): void;
}

/** Reads as empty where storage is blocked, or holds something that `isValid` refuses. */
export function storageSlot<T>(
  name: string,
  isValid: (value: unknown) => value is T,
  area: "localStorage" | "sessionStorage" = "localStorage",
): StorageSlot<T> {
  const key = `dungeon-miners:${name}`;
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
      } catch {
        // The game stays playable without storage; it only forgets on a reload.
      }
    },
  };
}

export const isString = (value: unknown): value is string => typeof value === "string";

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
