// Tokens, and where their runs stand.

import { type Address, type Hex, zeroHash } from "viem";
import { MAX_TOKENS_PAGE } from "../../generated/constants";
import type { Close, Run, Standing } from "../../generated/protocol";
import { ask, askWorker, tables } from "../../rules";
import { inTurns } from "../../time";
import type { GameReader } from "../reader";
import { type OwnedToken, range, TokenStore } from "./store";

export type ListedMiner = OwnedToken & Standing & { id: number };

export type OwnedRun = Omit<Run, "tokens"> & { tokens: OwnedToken[] };

export class TokenCache {
  readonly #game: GameReader;
  readonly #store: TokenStore;
  /** Runs that no later mint or seal can change. */
  readonly #finished = new Map<number, Standing>();
  /** The hashes of a beacon game's tokens that were due before the chain had sealed them. */
  #foreseen = new Map<number, Hex>();
  /** Likewise the finales' seeds, by season. */
  #seeds = new Map<number, string>();
  readonly #inTurn = inTurns();

  constructor(game: GameReader) {
    this.#game = game;
    this.#store = new TokenStore(game);
  }

  /** Takes the hashes and seeds that the queue's entries will have, and tells whether that is news. */
  foresee(hashes: Map<number, Hex>, seeds = new Map<number, string>()): boolean {
    const isNews =
      [...hashes].some(([id, hash]) => this.#foreseen.get(id) !== hash) ||
      [...seeds].some(([season, seed]) => this.#seeds.get(season) !== seed);
    [this.#foreseen, this.#seeds] = [hashes, seeds];
    return isNews;
  }

  /** The closed seasons, with the seeds that are foreseen. */
  closes(): Close[] {
    const { seasons = [] } = this.#game.head.peek().ledger ?? {};
    return seasons.map(({ lastId, seed }, index) => ({
      lastId,
      seed: seed ?? (this.#isRunning ? this.#seeds.get(index + 1) : undefined) ?? null,
    }));
  }

  /** After a shutdown, nothing that was foreseen will be sealed. */
  get #isRunning(): boolean {
    return !this.#game.head.peek().ledger?.books.isShutDown;
  }

  tokens(first: number, last: number): Promise<OwnedToken[]> {
    return this.#caughtUp(() => this.#read(first, last));
  }

  #runOf(firstId: number, tokens: OwnedToken[]): OwnedRun {
    const closes = this.closes().filter(({ lastId }) => lastId >= firstId);
    return { curve: this.#game.settings.curve, firstId, tokens, closes };
  }

  /** Reads these tokens afresh, for their owners. */
  reread(ids: number[]): Promise<void> {
    return this.#caughtUp(() => this.#store.download(ids.toSorted((a, b) => a - b)));
  }

  /** Token `id` and those that opened its chambers, in a game of `supply` tokens. */
  async run(id: number, supply: number): Promise<OwnedRun> {
    return this.#runOf(id, await this.tokens(id, Math.min(supply, id + tables.lastChamber)));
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
    tokens: OwnedToken[],
    start: number,
  ): Promise<Map<number, Standing | undefined>> {
    const [oldest = start + tokens.length] = ids;
    const run = this.#runOf(oldest, tokens.slice(oldest - start));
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
      const foreseen = this.#isRunning ? this.#foreseen.get(id) : undefined;
      const hash = id === supply - unsealed ? newestHash : foreseen;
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
