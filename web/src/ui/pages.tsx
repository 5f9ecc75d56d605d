import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../format";
import { recall, remember } from "../place";

/** One page of a list, and the buttons that turn it. Back finds it again by its `name`. */
export function usePages<T>(items: T[], size: number, name: string): [T[], VNode | null] {
  const [wanted, setWanted] = useState(recall(name) ?? 0);
  const turnTo = (to: number): void => {
    remember(name, to);
    setWanted(to);
  };
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(wanted, last);
  const pager = (
    <div class="buttons pager">
      <button aria-disabled={page === 0} onClick={() => turnTo(Math.max(0, page - 1))}>
        Newer
      </button>
      <span class="dim">
        {count(page + 1)} of {count(last + 1)}
      </span>
      <button aria-disabled={page === last} onClick={() => turnTo(Math.min(last, page + 1))}>
        Older
      </button>
    </div>
  );
  return [items.slice(page * size, (page + 1) * size), last > 0 ? pager : null];
}
