// Where a host may keep what has been read. None of it is needed to read a game.

/** One JSON value in a host's storage. */
export interface StorageSlot<T> {
  get(): T | undefined;
  /** Stores a value, or clears the slot. Says whether it could. */
  set(value: T | undefined): boolean;
}

/** Values that can be read from the chain again. Neither function rejects. */
export interface Records {
  load: <T>(key: string) => Promise<T | undefined>;
  save: (key: string, value: unknown) => Promise<void>;
}

/** One of those. */
export interface RecordSlot<T> {
  load: () => Promise<T | undefined>;
  save: (value: T) => Promise<void>;
}

export const recordSlot = <T>(records: Records | undefined, key: string): RecordSlot<T> => ({
  load: async () => records?.load<T>(key),
  save: async (value) => records?.save(key, value),
});
