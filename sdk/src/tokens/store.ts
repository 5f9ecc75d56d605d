// The tokens that have been read, in this visit or an earlier one. A sealed token's hash and choices
// change only in a reorg. Its owner may be out of date: `holdings.ts` checks owners.

import { type Address, zeroHash } from "viem";
import { MAX_TOKENS_PAGE, TOKEN_PAGES } from "../generated/constants.js";
import type { Standing, Token } from "../generated/protocol.js";
import { tables } from "../rules.js";
import { sideBySide } from "../time.js";
import type { GameReader } from "../reader.js";
import { RequestSize } from "../rpc/request-size.js";
import type { ChainState } from "../view.js";

const PAGES_BETWEEN_SAVES = 24;
const TOKENS_A_RECORD = 1000;
/** A page that needs no more than this is not held up by loading what earlier visits kept. */
const FEW_TOKENS = 200;

export interface OwnedToken extends Token {
  owner: Address;
}

type Tokens = Map<number, OwnedToken>;

type KeptToken = [id: number, token: OwnedToken, end?: Standing];

export const range = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

const recordOf = (id: number): number => Math.floor(id / TOKENS_A_RECORD);

/** The newest token that is too old for a reorg to be likely to change it. */
export const settledAt = ({ supply, unsealed }: ChainState): number =>
  Math.max(0, supply - unsealed - tables.lastChamber - 1);

/** It expects one caller at a time. */
export class TokenStore {
  /** Tokens up to here are read once. Later ones are read again at each new head. */
  settled = 0;
  readonly #game: GameReader;
  readonly #tokens: Tokens = new Map();
  /** How the runs ended that no later mint or seal can change. */
  readonly #ends = new Map<number, Standing>();
  readonly #pageSize = new RequestSize(TOKEN_PAGES, () => this.#game.node.advance());
  readonly #unsaved = new Set<number>();
  #head: ChainState | undefined;
  #isRestored = false;

  constructor(game: GameReader) {
    this.#game = game;
  }

  /** Drops what the game's newest head may have changed. */
  async catchUp(head: ChainState): Promise<void> {
    if (head === this.#head) return;
    const settled = settledAt(head);
    for (const id of range(Math.min(settled, this.settled) + 1, this.#head?.supply ?? 0)) {
      this.#tokens.delete(id);
    }
    if (settled < this.settled) this.#ends.clear();
    await this.#dropReplaced(this.#tokens, settled);
    [this.#head, this.settled] = [head, settled];
  }

  endOf(id: number): Standing | undefined {
    return this.#ends.get(id);
  }

  /** For runs whose every token is settled. */
  noteEnds(ends: [id: number, end: Standing][]): void {
    for (const [id, end] of ends) {
      this.#ends.set(id, end);
      this.#unsaved.add(recordOf(id));
    }
    this.#save();
  }

  /** `ids` ascend. */
  async read(ids: number[]): Promise<OwnedToken[]> {
    if (ids.length > FEW_TOKENS && !this.#isRestored) await this.#restore();
    await this.download(ids.filter((id) => !this.#tokens.has(id)));
    return ids.map((id) => {
      const token = this.#tokens.get(id);
      if (!token) throw new Error(`the endpoint left out token ${id}`);
      return token;
    });
  }

  /** The ids, ascending, of the tokens that `owner` held when they were last read. */
  async seenWith(owner: Address): Promise<number[]> {
    if (!this.#isRestored) await this.#restore();
    const ids: number[] = [];
    for (const [id, token] of this.#tokens) if (token.owner === owner) ids.push(id);
    return ids.sort((a, b) => a - b);
  }

  /** Reads these tokens afresh. What arrives before a failure is kept. */
  async download(ids: number[]): Promise<void> {
    const pages: { first: number; last: number }[] = [];
    for (const id of ids) {
      const page = pages.at(-1);
      const joins = page && id - page.first < MAX_TOKENS_PAGE && id - page.last < FEW_TOKENS;
      if (joins) page.last = id;
      else pages.push({ first: id, last: id });
    }
    const read = ({ first, last }: (typeof pages)[number]): Promise<void> =>
      this.#download(first, last);
    try {
      // The first goes alone, to find the size that the endpoint gives.
      await sideBySide(pages.splice(0, 1), read);
      while (pages.length > 0) {
        await sideBySide(pages.splice(0, PAGES_BETWEEN_SAVES), read);
        this.#save();
      }
    } finally {
      this.#save();
    }
  }

  async #download(first: number, last: number): Promise<void> {
    const { read } = this.#game;
    for (let next = first; next <= last;) {
      const page = await this.#pageSize.step(last + 1 - next, (count) =>
        read("getTokens", [BigInt(next), BigInt(count)]),
      );
      if (page.length === 0) throw new Error(`the endpoint left out token ${next}`);
      for (const token of page) {
        if (next <= this.settled) this.#unsaved.add(recordOf(next));
        this.#tokens.set(next++, token);
      }
    }
  }

  /** Each hash builds on the last, so the newest that the chain still has vouches for all before it. */
  async #dropReplaced(tokens: Tokens, settled: number): Promise<void> {
    let keepTo = settled;
    for (let depth = 0; ; depth += 1) {
      let newest = 0;
      for (const id of tokens.keys()) {
        if (id > keepTo) tokens.delete(id);
        else newest = Math.max(newest, id);
      }
      const hash = tokens.get(newest)?.hash;
      if (!hash || hash === (await this.#game.read("hashOf", [BigInt(newest)]))) return;
      this.#ends.clear();
      keepTo = depth === 0 ? newest - TOKENS_A_RECORD : 0;
      const oldestMoved = Math.max(0, keepTo - tables.lastChamber);
      for (const record of range(recordOf(oldestMoved), recordOf(newest))) {
        this.#unsaved.add(record);
      }
    }
  }

  #key(record: number): string {
    return `tokens:${this.#game.key}:${record}`;
  }

  async #restore(): Promise<void> {
    const loads = range(0, recordOf(this.settled)).map(async (record) =>
      this.#game.host.records?.load<KeptToken[]>(this.#key(record)),
    );
    const entries = (await Promise.all(loads)).flatMap((record) => record ?? []);
    const kept = new Map(entries.map(([id, token]) => [id, token]));
    await this.#dropReplaced(kept, this.settled);
    for (const [id, token, end] of entries) {
      if (kept.has(id) && !this.#tokens.has(id)) this.#tokens.set(id, token);
      if (end && kept.has(id + tables.lastChamber)) this.#ends.set(id, end);
    }
    this.#isRestored = true;
    this.#save();
  }

  #save(): void {
    if (!this.#isRestored) return;
    for (const record of this.#unsaved) {
      const last = Math.min(this.settled, (record + 1) * TOKENS_A_RECORD - 1);
      const entries = range(record * TOKENS_A_RECORD, last).flatMap((id): KeptToken[] => {
        const token = this.#tokens.get(id);
        return token && token.hash !== zeroHash ? [[id, token, this.#ends.get(id)]] : [];
      });
      void this.#game.host.records?.save(this.#key(record), entries);
    }
    this.#unsaved.clear();
  }
}
