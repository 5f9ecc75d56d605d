import { useEffect, useRef, useState } from "preact/hooks";
import { explain, type Problem } from "@dungeon-miners/sdk/internal/problems";
import type { Searching } from "@dungeon-miners/sdk/internal/rpc/logs";
import { keyOf, type View } from "@dungeon-miners/sdk/internal/rpc/views";
import type { Game } from "../chain/game";

export interface Loaded<T> {
  /** The last good result. It stays while a newer one loads, so that live pages don't blink. */
  value?: T;
  problem?: Problem;
  retry: () => void;
  /** While the logs are being searched. */
  blocksLeft?: number;
}

const FIRST_RETRY_MS = 3000;
const LONGEST_RETRY_MS = 60_000;

/** Runs `load` whenever one of `inputs` changes, and again after a failure: on a quiet chain, none would. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const [state, setState] = useState<{ value?: T; problem?: Problem }>({});
  const [tries, setTries] = useState(0);
  const started = useRef(0);
  const shown = useRef(0);
  useEffect(() => {
    // An overtaken result still shows, or a busy game on a slow endpoint would never load.
    const turn = ++started.current;
    const show = (next: typeof state): void => {
      if (turn < shown.current) return;
      shown.current = turn;
      setState(({ value }) => ({ value, ...next }));
    };
    load().then(
      (value) => show({ value }),
      (error: unknown) => show({ problem: explain(error) }),
    );
    // oxlint-disable-next-line exhaustive-deps -- the caller lists what `load` reads
  }, [...inputs, tries]);
  useEffect(() => {
    if (!state.problem) return undefined;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** tries, LONGEST_RETRY_MS);
    const timer = setTimeout(() => setTries(tries + 1), wait);
    return () => clearTimeout(timer);
    // oxlint-disable-next-line exhaustive-deps -- a try that is under way needs no timer
  }, [state]);
  return { ...state, retry: () => setTries(tries + 1) };
}

/** As `useLoad`, for what may be a long search. It stops when its inputs change or its page closes. */
export function useSearch<T>(
  search: (searching: Searching) => Promise<T>,
  inputs: unknown[],
): Loaded<T> {
  const [blocksLeft, setBlocksLeft] = useState<number>();
  const current = useRef<AbortController>(undefined);
  useEffect(() => () => current.current?.abort(), []);
  const loaded = useLoad(async () => {
    current.current?.abort();
    const { signal: stop } = (current.current = new AbortController());
    try {
      return await search({ stop, onProgress: (left) => stop.aborted || setBlocksLeft(left) });
    } catch (error) {
      // One that was stopped has nothing to show.
      return stop.aborted ? new Promise<never>(() => undefined) : Promise.reject(error);
    } finally {
      if (!stop.aborted) setBlocksLeft(undefined);
    }
  }, inputs);
  return { ...loaded, blocksLeft };
}

/** For as long as the component is shown, a change in any of these views brings a new head. */
export function useWatch({ feed }: Game, views: View[]): void {
  // oxlint-disable-next-line exhaustive-deps -- the list is new at each render
  useEffect(() => feed.watch(views), [feed, views.map(keyOf).join()]);
}

export interface Action {
  busy: boolean;
  problem?: Problem;
  run: (task: () => Promise<unknown>) => void;
}

/** The state of something that a button does. */
export function useAction(): Action {
  const [state, setState] = useState<Pick<Action, "busy" | "problem">>({ busy: false });
  const run: Action["run"] = (task) => {
    if (state.busy) return;
    setState({ busy: true });
    task().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, problem: explain(error) }),
    );
  };
  return { ...state, run };
}

/** Whether `ms` have passed since `since` last changed. */
export function useElapsed(ms: number, since: unknown): boolean {
  const [elapsedFor, setElapsedFor] = useState<{ since: unknown }>();
  useEffect(() => {
    const timer = setTimeout(() => setElapsedFor({ since }), ms);
    return () => clearTimeout(timer);
  }, [ms, since]);
  return elapsedFor !== undefined && elapsedFor.since === since;
}

/** A clock that was read as `seconds`, and runs on from there by itself as far as `until`. */
export function useTicking(seconds: number, until: number): number {
  const [ran, setRan] = useState({ from: seconds, to: seconds });
  useEffect(() => {
    const readAt = Date.now();
    const timer = setInterval(() => {
      const to = seconds + Math.max(0, Math.floor((Date.now() - readAt) / 1000));
      setRan({ from: seconds, to });
      if (to >= until) clearInterval(timer);
    }, 1000);
    return () => clearInterval(timer);
  }, [seconds, until]);
  return ran.from === seconds ? ran.to : seconds;
}
