// Where the reader was on a page, kept in its history entry so that Back finds it again.

import { isRecord } from "./storage";

const FORMAT = 1;
const SETTLE_MS = 150;
/** How long a page may take to grow back to its height. */
const RESTORE_MS = 10_000;

const kept = (): Record<string, unknown> => {
  const state: unknown = history.state;
  return isRecord(state) && state.format === FORMAT ? state : { format: FORMAT };
};

export function recall(name: string): number | undefined {
  const value = kept()[name];
  return typeof value === "number" ? value : undefined;
}

export const remember = (name: string, value: number): void =>
  history.replaceState({ ...kept(), [name]: value }, "");

let restoring: AbortController | undefined;

export function trackScroll(): void {
  // The browser's own restoring comes before the page has loaded its content.
  history.scrollRestoration = "manual";
  let timer: ReturnType<typeof setTimeout> | undefined;
  const note = (): void => {
    if (!restoring || restoring.signal.aborted) remember("scroll", scrollY);
  };
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(note, SETTLE_MS);
  });
  addEventListener("click", note, { capture: true });
  addEventListener("hashchange", () => clearTimeout(timer));
}

/** Goes to where this entry was left, as the page grows, until the reader moves. A new one starts at `otherwise`. */
export function restoreScroll(otherwise: number): void {
  restoring?.abort();
  const top = recall("scroll");
  scrollTo(0, top ?? otherwise);
  if (!top) return;
  const task = (restoring = new AbortController());
  const growth = new ResizeObserver(() => scrollTo(0, top));
  growth.observe(document.body);
  task.signal.addEventListener("abort", () => growth.disconnect());
  for (const move of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(move, () => task.abort(), { signal: task.signal });
  }
  setTimeout(() => task.abort(), RESTORE_MS);
}
