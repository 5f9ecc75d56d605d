// Tokens, and where their runs stand.

import { type Address, zeroHash } from "viem";
import { MAX_TOKENS_PAGE } from "../generated/constants.js";
import type { Run, Standing } from "../generated/protocol.js";
import { ask, isOver, tables } from "../rules.js";
import { inTurns } from "../time.js";
import type { GameReader, Host } from "../reader.js";
import type { ChainState, Foreseen } from "../view.js";
import { type OwnedToken, range, TokenStore } from "./store.js";

export type ListedMiner = OwnedToken & Standing & { id: number };

export type OwnedRun = Omit<Run, "tokens"> & { tokens: OwnedToken[] };

/** The part of a head that decides every run. */
type Sight = ChainState & Foreseen;

/** Each answer is as of one head: by default, the one that is published when it is asked for. */
export class TokenCache {
  readonly #game: GameReader;
  readonly #store: TokenStore;
  /** Runs that no later mint or seal can change. */
  readonly #finished = new Map<number, Standing>();
  readonly #inTurn = inTurns();
  #newest: ChainState;

  constructor(game: GameReader) {
    this.#game = game;
    this.#store = new TokenStore(game);
    this.#newest = game.head.peek();
  }

  /** Takes the chain's newest state, before a head is made of it. */
  follow(state: ChainState): void {
    this.#newest = state;
  }

  tokens(first: number, last: number, head: Sight): Promise<OwnedToken[]> {
    return this.#caughtUp(() => this.#read(first, last, head));
  }

  #runOf(firstId: number, tokens: OwnedToken[], head: Sight): OwnedRun {
    const closes = head.closes.filter(({ lastId }) => lastId >= firstId);
    return { curve: this.#game.settings.curve, firstId, tokens, closes };
  }

  /** Reads these tokens afresh, for their owners. */
  reread(ids: number[]): Promise<void> {
    return this.#caughtUp(() => this.#store.download(ids.toSorted((a, b) => a - b)));
  }

  /** Token `id` and those that opened its chambers, in a game of `supply` tokens. */
  async run(id: number, supply: number, head: Sight = this.#game.head.peek()): Promise<OwnedRun> {
    const tokens = await this.tokens(id, Math.min(supply, id + tables.lastChamber), head);
    return this.#runOf(id, tokens, head);
  }

  /** Replays the tokens from `first` to the newest, or those of them that `owner` was seen to hold. */
  entries(
    first: number,
    supply: number,
    owner?: Address,
    head: Sight = this.#game.head.peek(),
  ): Promise<ListedMiner[]> {
    const start = Math.max(1, first);
    return this.#caughtUp(async () => {
      const tokens = await this.#read(start, supply, head);
      const wanted = tokens
        .map((token, index) => ({ id: start + index, ...token }))
        .filter((token) => !owner || token.owner === owner);
      const lastFinal = Math.min(supply, head.supply, this.#store.settled) - tables.lastChamber;
      const final = (id: number): Standing | undefined =>
        id <= lastFinal ? this.#finished.get(id) : undefined;
      const open = wanted.map(({ id }) => id).filter((id) => !final(id));
      const [oldest = start + tokens.length] = open;
      const fresh = await replay(
        this.#game.host,
        open,
        this.#runOf(oldest, tokens.slice(oldest - start), head),
      );
      return wanted.flatMap((token) => {
        const standing = final(token.id) ?? fresh.get(token.id);
        if (!standing) return [];
        if (token.id <= lastFinal && isOver(standing)) this.#finished.set(token.id, standing);
        return [{ ...token, ...standing }];
      });
    });
  }

  /** The store may have read a later block, so the head alone says which tokens have hashes. */
  async #read(first: number, last: number, head: Sight): Promise<OwnedToken[]> {
    const sealed = head.supply - head.unsealed;
    const ids = range(first, Math.min(last, head.supply, this.#newest.supply));
    return (await this.#store.read(ids)).map((token, index) => {
      const id = first + index;
      if (id < sealed) return token;
      const hash = id === sealed ? (head.newestHash ?? token.hash) : head.hashes.get(id);
      return { ...token, hash: hash ?? zeroHash };
    });
  }

  /** One task at a time, so that a slow read can't put back what was just dropped. */
  #caughtUp<T>(task: () => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      if (await this.#store.catchUp(this.#newest)) this.#finished.clear();
      return task();
    });
  }
}

/** The standings of `ids`, which ascend from the run's first token. */
async function replay(
  { askWorker }: Host,
  ids: number[],
  run: OwnedRun,
): Promise<Map<number, Standing | undefined>> {
  const request = { run, places: ids.map((id) => id - run.firstId) };
  const isLong = run.tokens.length > MAX_TOKENS_PAGE;
  const standings = await (isLong && askWorker
    ? askWorker("standings", request)
    : ask("standings", request));
  return new Map(ids.map((id, index) => [id, standings[index]]));
}
