// Every token that has been read so far. A token's hash and choices never change once it is
// sealed, so only transfers and the newest tokens are ever read twice.

import { type Address, type Hex, zeroHash } from "viem";
import { MAX_TOKENS_PAGE } from "../generated/constants";
import { ask, askWorker, tables } from "../rules";
import type { Run, Standing, Token } from "../generated/protocol";

/** Pages in flight at once, so that a large game doesn't trip an endpoint's limits. */
const PAGES_AT_ONCE = 10;

export interface OwnedToken extends Token {
  owner: Address;
}

export type ListedMiner = OwnedToken & Standing & { id: number };

type ReadPage = (first: number, count: number) => Promise<readonly OwnedToken[]>;

export const range = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

export class TokenCache {
  readonly #tokens = new Map<number, OwnedToken>();
  /** Runs that no later mint or seal can change. */
  readonly #finished = new Map<number, Standing>();
  readonly #curve: number;
  readonly #readPage: ReadPage;
  /** The hashes of a beacon game's tokens that were due before the chain had sealed them. */
  readonly #foreseen = new Map<number, Hex>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(curve: number, readPage: ReadPage) {
    this.#curve = curve;
    this.#readPage = readPage;
  }

  /** Makes the next read fetch these tokens afresh. */
  forget(ids: number[] | "all"): void {
    void this.#inTurn(() => {
      if (ids === "all") this.#finished.clear();
      if (ids === "all") this.#foreseen.clear();
      for (const id of ids === "all" ? this.#tokens.keys() : ids) this.#tokens.delete(id);
    });
  }

  /** Takes the hashes that arriving tokens will have, and tells whether any is news. */
  foresee(hashes: Map<number, Hex>): Promise<boolean> {
    return this.#inTurn(() => {
      const news = [...hashes].filter(([id, hash]) => this.#foreseen.get(id) !== hash);
      for (const [id, hash] of news) this.#foreseen.set(id, hash);
      return news.length > 0;
    });
  }

  /** Token `id` and those that opened its chambers, in a game of `supply` tokens. */
  run(id: number, supply: number): Promise<{ curve: number; tokens: OwnedToken[] }> {
    const ids = range(id, Math.min(supply, id + tables.lastChamber));
    return this.#inTurn(async () => ({ curve: this.#curve, tokens: await this.#read(ids) }));
  }

  /** Replays the tokens from `first` to the newest, or those of them that `owner` holds. */
  entries(first: number, supply: number, owner?: Address): Promise<ListedMiner[]> {
    const start = Math.max(1, first);
    return this.#inTurn(async () => {
      const tokens = await this.#read(range(start, supply));
      const wanted = tokens
        .map((token, index) => ({ id: start + index, ...token }))
        .filter((token) => !owner || token.owner === owner);
      const open = wanted.map(({ id }) => id).filter((id) => !this.#finished.has(id));
      const fresh = await this.#replay(open, tokens, start);
      return wanted.flatMap((token) => {
        const standing = this.#finished.get(token.id) ?? fresh.get(token.id);
        if (!standing) return [];
        const lastHash = tokens[token.id + tables.lastChamber - start]?.hash;
        const isFinal = token.id + tables.lastChamber < supply && lastHash !== zeroHash;
        if (isFinal) this.#finished.set(token.id, standing);
        return [{ ...token, ...standing }];
      });
    });
  }

  /** The standings of `ids`, which ascend, given every token from `start` on. */
  async #replay(
    ids: number[],
    tokens: Token[],
    start: number,
  ): Promise<Map<number, Standing | undefined>> {
    const [oldest = start + tokens.length] = ids;
    const run: Run = { curve: this.#curve, tokens: tokens.slice(oldest - start) };
    const request = { run, places: ids.map((id) => id - oldest) };
    const isLong = run.tokens.length > MAX_TOKENS_PAGE;
    const standings = await (isLong ? askWorker("standings", request) : ask("standings", request));
    return new Map(ids.map((id, index) => [id, standings[index]]));
  }

  async #read(ids: number[]): Promise<OwnedToken[]> {
    const pages: { first: number; count: number }[] = [];
    for (const id of ids.filter((wanted) => !this.#tokens.has(wanted))) {
      const last = pages.at(-1);
      if (last && id - last.first < MAX_TOKENS_PAGE) last.count = id - last.first + 1;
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
      return token.hash === zeroHash
        ? { ...token, hash: this.#foreseen.get(id) ?? zeroHash }
        : token;
    });
  }

  /** One task at a time, so that a slow read can't put back what was just forgotten. */
  #inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
