// Tokens, and where their runs stand.

import { type Address, zeroHash } from "viem";
import { MAX_TOKENS_PAGE } from "../generated/constants.js";
import type { Run, Standing } from "../generated/protocol.js";
import { ask, entry, isOver, tables } from "../rules.js";
import { inTurns } from "../time.js";
import type { GameReader, Host } from "../reader.js";
import type { ChainState, Foreseen } from "../view.js";
import { type OwnedToken, range, settledAt, TokenStore } from "./store.js";

export type ListedMiner = OwnedToken & Standing & { id: number };

export type OwnedRun = Omit<Run, "tokens"> & { tokens: OwnedToken[] };

/** The part of a head that decides every run. */
type Sight = ChainState & Foreseen;

/** Each answer is as of one head: by default, the one that is published when it is asked for. */
export class TokenCache {
  readonly #game: GameReader;
  readonly #store: TokenStore;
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

  /** The ids of the tokens that `owner` was seen to hold. It reads only the newest. */
  seenWith(owner: Address, head: Sight): Promise<number[]> {
    return this.#caughtUp(async () => {
      // A newer head has dropped all that was not settled at this one.
      await this.#read(Math.min(this.#store.settled, settledAt(head)) + 1, head.supply, head);
      return (await this.#store.seenWith(owner)).filter((id) => id <= head.supply);
    });
  }

  /** Replays the tokens from `first` to the newest, or those of them that `owner` was seen to hold. */
  entries(
    first: number,
    supply: number,
    owner?: Address,
    head: Sight = this.#game.head.peek(),
  ): Promise<ListedMiner[]> {
    return this.#caughtUp(async () => {
      const ids = this.#existing(Math.max(1, first), supply, head);
      const tokens = await this.#store.read(ids);
      const wanted = ids.filter((_, index) => !owner || tokens[index]?.owner === owner);
      return this.#replay(wanted, supply, head);
    });
  }

  /** Replays these tokens, and reads only what their runs need. It leaves out any that don't exist. */
  listed(ids: number[], head: Sight = this.#game.head.peek()): Promise<ListedMiner[]> {
    return this.#caughtUp(() => {
      const newest = Math.min(head.supply, this.#newest.supply);
      const wanted = [...new Set(ids)].filter((id) => id >= 1 && id <= newest);
      wanted.sort((a, b) => a - b);
      return this.#replay(wanted, head.supply, head);
    });
  }

  /** `ids` ascend. */
  async #replay(ids: number[], supply: number, head: Sight): Promise<ListedMiner[]> {
    const lastFinal = Math.min(supply, settledAt(head), this.#store.settled) - tables.lastChamber;
    const final = (id: number): Standing | undefined =>
      id <= lastFinal ? this.#store.endOf(id) : undefined;
    const groups = groupsOf(ids.filter((id) => !final(id)));
    const needs = groups.map(({ first, last }) =>
      this.#existing(first, Math.min(last, supply), head),
    );
    // One read of all, so that their calls go side by side.
    await this.#store.read(needs.flat());
    const fresh = new Map<number, Standing>();
    for (const [place, { first, members }] of groups.entries()) {
      const run = this.#runOf(first, await this.#sighted(entry(needs, place), head), head);
      const standings = await replay(this.#game.host, members, run);
      for (const [index, id] of members.entries()) fresh.set(id, entry(standings, index));
    }
    this.#store.noteEnds([...fresh].filter(([id, end]) => id <= lastFinal && isOver(end)));
    return (await this.#sighted(ids, head)).flatMap((token, index) => {
      const id = entry(ids, index);
      const standing = fresh.get(id) ?? final(id);
      return standing ? [{ id, ...token, ...standing }] : [];
    });
  }

  #existing(first: number, last: number, head: Sight): number[] {
    return range(first, Math.min(last, head.supply, this.#newest.supply));
  }

  #read(first: number, last: number, head: Sight): Promise<OwnedToken[]> {
    return this.#sighted(this.#existing(first, last, head), head);
  }

  /** The store may have read a later block, so the head alone says which tokens have hashes. */
  async #sighted(ids: number[], head: Sight): Promise<OwnedToken[]> {
    const sealed = head.supply - head.unsealed;
    return (await this.#store.read(ids)).map((token, index) => {
      const id = entry(ids, index);
      if (id < sealed) return token;
      const hash = id === sealed ? (head.newestHash ?? token.hash) : head.hashes.get(id);
      return { ...token, hash: hash ?? zeroHash };
    });
  }

  /** One task at a time, so that a slow read can't put back what was just dropped. */
  #caughtUp<T>(task: () => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      await this.#store.catchUp(this.#newest);
      return task();
    });
  }
}

/** Miners whose runs overlap, and the tokens from `first` to `last` that those runs need. */
interface Group {
  first: number;
  last: number;
  members: number[];
}

/** `ids` ascend. */
function groupsOf(ids: number[]): Group[] {
  const groups: Group[] = [];
  for (const id of ids) {
    let group = groups.at(-1);
    if (!group || id > group.last) groups.push((group = { first: id, last: id, members: [] }));
    group.last = id + tables.lastChamber;
    group.members.push(id);
  }
  return groups;
}

/** The standings of `ids`, which ascend from the run's first token. */
async function replay({ askWorker }: Host, ids: number[], run: OwnedRun): Promise<Standing[]> {
  const request = { run, places: ids.map((id) => id - run.firstId) };
  const isLong = run.tokens.length > MAX_TOKENS_PAGE;
  return isLong && askWorker ? askWorker("standings", request) : ask("standings", request);
}
