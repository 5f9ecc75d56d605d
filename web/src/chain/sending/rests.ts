// The task that each Miner goes back to after a stay at home. The chain forgets it.

import type { JobRest } from "@dungeon-miners/sdk/internal/generated/protocol";
import { isRecord, type StorageSlot, storageSlot } from "../../storage";

interface Stored {
  format: 1;
  rests: JobRest[];
}

const isStored = (value: unknown): value is Stored =>
  isRecord(value) &&
  value.format === 1 &&
  Array.isArray(value.rests) &&
  value.rests.every(isRecord);

const slot = (game: { key: string }): StorageSlot<Stored> =>
  storageSlot(`rests:${game.key}`, isStored);

export const restsOf = (game: { key: string }): JobRest[] => slot(game).get()?.rests ?? [];

export function rememberRests(game: { key: string }, rests: JobRest[]): void {
  if (rests.length === 0) return;
  const others = restsOf(game).filter((old) => !rests.some(({ id }) => id === old.id));
  slot(game).set({ format: 1, rests: [...others, ...rests] });
}
