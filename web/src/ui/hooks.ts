import { useEffect, useRef, useState } from "preact/hooks";
import { explain, type Problem } from "../chain/problems";

export interface Loaded<T> {
  /** The last good result. It stays while a newer one loads, so that live pages don't blink. */
  value?: T;
  problem?: Problem;
  retry: () => void;
}

/** Runs `load` whenever one of `inputs` changes. */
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
  return { ...state, retry: () => setTries(tries + 1) };
}

export interface Action {
  busy: boolean;
  problem?: Problem;
  run: (task: () => Promise<unknown>) => void;
  /** Forgets the problem. */
  dismiss: () => void;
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
  return { ...state, run, dismiss: () => setState(({ busy }) => ({ busy })) };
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
