// Tokens, and where their runs stand.

import { type Address, type Hex, zeroHash } from "viem";
import { MAX_TOKENS_PAGE } from "../../generated/constants";
import type { Run, Standing, Token } from "../../generated/protocol";
import { ask, askWorker, tables } from "../../rules";
import { inTurns } from "../../time";
import type { GameReader } from "../reader";
import { type OwnedToken, range, TokenStore } from "./store";

export type ListedMiner = OwnedToken & Standing & { id: number };

export class TokenCache {
  readonly #game: GameReader;
  readonly #store: TokenStore;
  /** Runs that no later mint or seal can change. */
  readonly #finished = new Map<number, Standing>();
  /** The hashes of a beacon game's tokens that were due before the chain had sealed them. */
  #foreseen = new Map<number, Hex>();
  readonly #inTurn = inTurns();

  constructor(game: GameReader) {
    this.#game = game;
    this.#store = new TokenStore(game);
  }

  /** Takes the hashes that arriving tokens will have, and tells whether that is news. */
  foresee(hashes: Map<number, Hex>): boolean {
    const before = this.#foreseen;
    this.#foreseen = hashes;
    return [...hashes].some(([id, hash]) => before.get(id) !== hash);
  }

  /** Reads these tokens afresh, for their owners. */
  reread(ids: number[]): Promise<void> {
    return this.#caughtUp(() => this.#store.download(ids.toSorted((a, b) => a - b)));
  }

  /** Token `id` and those that opened its chambers, in a game of `supply` tokens. */
  run(id: number, supply: number): Promise<{ curve: number; tokens: OwnedToken[] }> {
    const { curve } = this.#game.settings;
    const last = Math.min(supply, id + tables.lastChamber);
    return this.#caughtUp(async () => ({ curve, tokens: await this.#read(id, last) }));
  }

  /** Replays the tokens from `first` to the newest, or those of them that `owner` was seen to hold. */
  entries(first: number, supply: number, owner?: Address): Promise<ListedMiner[]> {
    const start = Math.max(1, first);
    return this.#caughtUp(async () => {
      const tokens = await this.#read(start, supply);
      const wanted = tokens
        .map((token, index) => ({ id: start + index, ...token }))
        .filter((token) => !owner || token.owner === owner);
      const open = wanted.map(({ id }) => id).filter((id) => !this.#finished.has(id));
      const fresh = await this.#replay(open, tokens, start);
      const lastFinal = Math.min(supply, this.#store.settled) - tables.lastChamber;
      return wanted.flatMap((token) => {
        const standing = this.#finished.get(token.id) ?? fresh.get(token.id);
        if (!standing) return [];
        if (token.id <= lastFinal) this.#finished.set(token.id, standing);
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
    const run: Run = { curve: this.#game.settings.curve, tokens: tokens.slice(oldest - start) };
    const request = { run, places: ids.map((id) => id - oldest) };
    const isLong = run.tokens.length > MAX_TOKENS_PAGE;
    const standings = await (isLong ? askWorker("standings", request) : ask("standings", request));
    return new Map(ids.map((id, index) => [id, standings[index]]));
  }

  async #read(first: number, last: number): Promise<OwnedToken[]> {
    const { supply, unsealed, newestHash } = this.#game.head.peek();
    const tokens = await this.#store.read(range(first, Math.min(last, supply)));
    return tokens.map((token, index) => {
      if (token.hash !== zeroHash) return token;
      const id = first + index;
      const hash = id === supply - unsealed ? newestHash : this.#foreseen.get(id);
      return { ...token, hash: hash ?? zeroHash };
    });
  }

  /** One task at a time, so that a slow read can't put back what was just dropped. */
  #caughtUp<T>(task: () => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      if (await this.#store.catchUp()) this.#finished.clear();
      return task();
    });
  }
}
