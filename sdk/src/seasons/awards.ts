// The prizes that the chain has awarded, and the money that waits with tokens.
//
// A win that has been paid out never changes, so it is read once and kept. The books prove the kept
// list: a token whose money it had missed would leave its sum short of theirs.

import type { gameAbi } from "../generated/abi.js";
import type { Contract, Result } from "../contract.js";
import type { RecordSlot } from "../memory.js";
import type { ViewReader } from "../rpc/views.js";
import { whole } from "./pages.js";

type Award = Result<typeof gameAbi, "getWins">[number];
export type Books = Result<typeof gameAbi, "getBooks">;

export interface Win {
  id: number;
  secondId: number;
  prize: { first: bigint; second: bigint };
  isClaimed: boolean;
}

export interface Money {
  /** Oldest first. */
  wins: Win[];
  /** The wei that each token can collect, where that is any. */
  held: Map<number, bigint>;
}

/** Tells a win from any that a reorg, or a chain that started again, has in its place. */
const nameOf = (award: Award | undefined): string =>
  [award?.tokenId, award?.secondTokenId, award?.first].join();

const sum = (held: Map<number, bigint>): bigint => [...held.values()].reduce((a, b) => a + b, 0n);

export class AwardReader {
  readonly #game: Contract<typeof gameAbi>;
  readonly #reader: ViewReader;
  readonly #kept: RecordSlot<Award[]>;
  #awards: Award[] | undefined;
  /** It is read again only when the books show that it has changed. */
  #money: Money & { key: string } = { key: "", wins: [], held: new Map() };

  constructor(game: Contract<typeof gameAbi>, reader: ViewReader, kept: RecordSlot<Award[]>) {
    [this.#game, this.#reader, this.#kept] = [game, reader, kept];
  }

  async read(books: Books): Promise<Money> {
    const [newest] = books.wins ? await this.#game.read("getWins", [books.wins - 1n, 1n]) : [];
    const key = [books.wins, books.held, books.isShutDown, nameOf(newest)].join();
    if (key === this.#money.key) return this.#money;

    const old = this.#awards ?? (await this.#kept.load()) ?? [];
    const [awards, held] = (await this.#updated(old, books)) ?? (await this.#completed([], books));
    this.#awards = awards;
    void this.#kept.save(awards);
    const wins = awards.map(({ tokenId, secondTokenId, first, second, isClaimed }) => ({
      id: Number(tokenId),
      secondId: Number(secondTokenId),
      prize: { first, second },
      isClaimed,
    }));
    this.#money = { key, wins, held };
    return this.#money;
  }

  /** Nothing, if the chain disagrees with the old list, or it is quicker to read all. */
  async #updated(old: Award[], books: Books): Promise<[Award[], Money["held"]] | undefined> {
    const isOpen = (award: Award): boolean => award.claimable + award.secondClaimable > 0n;
    if (old.length > books.wins || 2 * old.filter(isOpen).length >= old.length) return undefined;
    const known = await this.#reread(old, (award) => isOpen(award) || award === old.at(-1));
    if (!known) return undefined;
    const [awards, held] = await this.#completed(known, books);
    if (sum(held) !== books.held) return undefined;
    // A winner that has money again may have it because a reorg has taken its claim back.
    const all = await this.#reread(awards, (it) => !it.claimable && held.has(Number(it.tokenId)));
    return all && [all, held];
  }

  /** Nothing, if the chain has another win in the place of one. */
  async #reread(old: Award[], isWanted: (award: Award) => boolean): Promise<Award[] | undefined> {
    const views = old.flatMap((award, place) =>
      isWanted(award) ? [{ place, ...this.#game.view("getWins", [BigInt(place), 1n]) }] : [],
    );
    const [results, awards] = [await this.#reader.read(views, "latest"), [...old]];
    for (const view of views) {
      const [award] = results.require(view);
      if (!award || nameOf(award) !== nameOf(old[view.place])) return undefined;
      awards[view.place] = award;
    }
    return awards;
  }

  /** With the newer ones, and the wei that each token can collect, where that is any. */
  async #completed(old: Award[], books: Books): Promise<[Award[], Money["held"]]> {
    const { read, view } = this.#game;
    const newer = await whole(books.wins, (args) => read("getWins", args), old.length);
    const awards = [...old, ...newer];
    const sums = awards.flatMap((win): [bigint, bigint][] => [
      [win.tokenId, win.claimable],
      [win.secondTokenId, win.secondClaimable],
    ]);
    const length = books.isShutDown ? Number(books.supply - books.cutOff) : 0;
    const refunded = Array.from({ length }, (_, place) => {
      const id = books.cutOff + BigInt(place + 1);
      return { id, ...view("claimable", [id]) };
    });
    const results = await this.#reader.read(refunded, "latest");
    for (const each of refunded) sums.push([each.id, results.require(each)]);
    const held = sums.filter(([, wei]) => wei > 0n).map(([id, wei]) => [Number(id), wei] as const);
    return [awards, new Map(held)];
  }
}
