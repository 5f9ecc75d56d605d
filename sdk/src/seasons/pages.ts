// Reading one of the game's lists.

import { Garbled } from "../rpc/wire.js";
import { sideBySide } from "../time.js";

/** It keeps an answer under 100 kB. */
const LIST_PAGE = 150;

type ReadPage<T> = (args: [skip: bigint, count: bigint]) => Promise<readonly T[]>;

/** A list of this length, or all of it but the first `skip`. */
export async function whole<T>(length: bigint, read: ReadPage<T>, skip = 0): Promise<T[]> {
  const starts: number[] = [];
  for (let start = skip; start < length; start += LIST_PAGE) starts.push(start);
  const pages = await sideBySide(starts, async (start) => {
    const count = Math.min(LIST_PAGE, Number(length) - start);
    const page = await read([BigInt(start), BigInt(count)]);
    if (page.length !== count) throw new Garbled("a part of the game's books is left out");
    return page;
  });
  return pages.flat();
}
