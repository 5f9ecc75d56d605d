// Every token that has been read so far. A token's hash and choices never change once it is
// sealed, so only transfers and the newest token are ever read twice.

import type { Address } from "viem";
import { ask, study, tables } from "../rules";
import type { Run, Standing, Token } from "../rules/protocol";

/** The most tokens that `getTokens` returns. */
const PAGE = 1000;
/** Pages in flight at once, so that a large game doesn't trip an endpoint's limits. */
const PAGES_AT_ONCE = 10;

export interface OwnedToken extends Token {
  owner: Address;
}

export type Entry = OwnedToken & Standing & { id: number };

type ReadPage = (first: number, count: number) => Promise<readonly OwnedToken[]>;

const range = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

export class Ledger {
  readonly #tokens = new Map<number, OwnedToken>();
  /** Runs that no later mint or seal can change. */
  readonly #finished = new Map<number, Standing>();
  readonly #curve: number;
  readonly #readPage: ReadPage;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(curve: number, readPage: ReadPage) {
    this.#curve = curve;
    this.#readPage = readPage;
  }

  /** Makes the next read fetch these tokens afresh. */
  forget(ids: number[] | "all"): void {
    void this.#inTurn(() => {
      if (ids === "all") this.#finished.clear();
      for (const id of ids === "all" ? this.#tokens.keys() : ids) this.#tokens.delete(id);
    });
  }

  /** Token `id` and those that opened its chambers, in a game of `supply` tokens. */
  run(id: number, supply: number): Promise<{ curve: number; tokens: OwnedToken[] }> {
    const ids = range(id, Math.min(supply, id + tables.lastChamber));
    return this.#inTurn(async () => ({ curve: this.#curve, tokens: await this.#read(ids) }));
  }

  /** Replays the tokens from `first` to the newest. */
  entries(first: number, supply: number): Promise<Entry[]> {
    const ids = range(Math.max(1, first), supply);
    return this.#inTurn(async () => {
      const tokens = await this.#read(ids);
      const open = ids.findIndex((id) => !this.#finished.has(id));
      const fresh = open < 0 ? [] : await this.#replay(tokens.slice(open));
      return ids.flatMap((id, index) => {
        const [token, standing] = [tokens[index], this.#finished.get(id) ?? fresh[index - open]];
        if (!token || !standing) return [];
        if (id + tables.lastChamber < supply) this.#finished.set(id, standing);
        return [{ id, ...token, ...standing }];
      });
    });
  }

  #replay(tokens: Token[]): Standing[] | Promise<Standing[]> {
    const run: Run = { curve: this.#curve, tokens };
    return (tokens.length > PAGE / 4 ? study : ask)("standings", { run });
  }

  async #read(ids: number[]): Promise<OwnedToken[]> {
    const pages: { first: number; count: number }[] = [];
    for (const id of ids.filter((wanted) => !this.#tokens.has(wanted))) {
      const last = pages.at(-1);
      if (last && id - last.first < PAGE) last.count = id - last.first + 1;
      else pages.push({ first: id, count: 1 });
    }
    while (pages.length > 0) {
      const reads = pages.splice(0, PAGES_AT_ONCE).map(async ({ first, count }) => {
        const page = await this.#readPage(first, count);
        page.forEach((token, index) => this.#tokens.set(first + index, token));
      });
      await Promise.all(reads);
    }
    return ids.map((id) => {
      const token = this.#tokens.get(id);
      if (!token) throw new Error(`the endpoint left out token ${id}`);
      return token;
    });
  }

  /** One task at a time, so that a slow read can't put back what was just forgotten. */
  #inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
