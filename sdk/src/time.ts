import { CALLS_AT_ONCE } from "./generated/constants.js";

export const pause = (ms: number): Promise<void> =>
  new Promise((resolve) => void setTimeout(resolve, ms));

/** Returns a function that runs its tasks one at a time, in order. */
export function inTurns(): <T>(task: () => T | Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => undefined);
    return result;
  };
}

/** Returns a function that runs `task` until it has succeeded once, and then gives that result. */
export function once<T>(task: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () =>
    (result ??= task().catch((error: unknown) => {
      result = undefined;
      throw error;
    }));
}

/** The results of `read` for each item, in order. A few are under way at a time. */
export async function sideBySide<T, R>(items: T[], read: (item: T) => Promise<R>): Promise<R[]> {
  const [results, left] = [[] as R[], [...items.entries()].reverse()];
  const work = async (): Promise<void> => {
    for (let next; (next = left.pop());) results[next[0]] = await read(next[1]);
  };
  const workers = Array.from({ length: CALLS_AT_ONCE }, () =>
    work().finally(() => (left.length = 0)),
  );
  // After a failure, nothing goes on behind the caller's back.
  await Promise.allSettled(workers);
  await Promise.all(workers);
  return results;
}
