// What a game with seasons has on the chain besides its tokens. Each head has it whole.

import type { gameAbi } from "../generated/abi.js";
import type { Close } from "../generated/protocol.js";
import type { Contract, Result } from "../contract.js";
import type { View, ViewReader, ViewResults } from "../rpc/views.js";
import { Garbled } from "../rpc/wire.js";

type GameContract = Contract<typeof gameAbi>;
export type Books = Result<typeof gameAbi, "getBooks">;
export type Queue = Result<typeof gameAbi, "getQueue">;
type Wins = Result<typeof gameAbi, "getWins">;

/** More than one call can seal. Like a page of a list, it keeps an answer under 100 kB. */
export const QUEUE_PAGE = 400n;
const LIST_PAGE = 150;

export interface Win {
  id: number;
  secondId: number;
  prize: { first: bigint; second: bigint };
  isClaimed: boolean;
}

/** One that the chain will have once it has sealed `round`. */
export type ComingWin = Win & { round: bigint };

export interface Ledger {
  books: Books;
  queue: Queue;
  /** The closed seasons, oldest first, with their finales' rounds. */
  seasons: (Close & { round: bigint })[];
  /** Oldest first. */
  wins: Win[];
  /** The wei that each token can collect, where that is any. */
  held: Map<number, bigint>;
}

export async function whole<T>(
  length: bigint,
  page: (args: [skip: bigint, count: bigint]) => Promise<readonly T[]>,
): Promise<T[]> {
  const list: T[] = [];
  while (list.length < length) {
    const count = Math.min(LIST_PAGE, Number(length) - list.length);
    const more = await page([BigInt(list.length), BigInt(count)]);
    if (more.length === 0) throw new Garbled("a part of the game's books is left out");
    list.push(...more);
  }
  return list;
}

export class LedgerReader {
  readonly #game: GameContract;
  readonly #reader: ViewReader;
  readonly #books: View<Books>;
  readonly #queue: View<Queue>;
  /** The lists are read again only when the books show that they have changed. */
  #money = { key: "", wins: [] as Win[], held: new Map<number, bigint>() };

  constructor(game: GameContract, reader: ViewReader) {
    [this.#game, this.#reader] = [game, reader];
    [this.#books, this.#queue] = [game.view("getBooks", []), game.view("getQueue", [QUEUE_PAGE])];
  }

  /** What `read` needs to have been read at one block. */
  get views(): View[] {
    return [this.#books, this.#queue];
  }

  /** What shows any change in a ledger: the books, and the newest finale's round. */
  watched(ledger: Ledger | undefined): View[] {
    const closed = ledger?.books.closedSeasons ?? 0n;
    return [this.#books, ...(closed ? [this.#game.view("getSeasons", [closed - 1n, 1n])] : [])];
  }

  async read(results: ViewResults): Promise<Ledger> {
    const { read } = this.#game;
    const books = results.require(this.#books);
    // These may come from a later block, so the books say which finales have been played.
    const closed = await whole(books.closedSeasons, (args) => read("getSeasons", args));
    const seasons = closed.map(({ lastId, round, seed }, index) => ({
      lastId: Number(lastId),
      round,
      seed: index < books.finales ? String(seed) : null,
    }));
    const [newest] = books.wins ? await read("getWins", [books.wins - 1n, 1n]) : [];
    const key = [books.wins, books.held, books.isShutDown, newest?.tokenId, newest?.first].join();
    if (key !== this.#money.key) {
      const list = await whole(books.wins, (args) => read("getWins", args));
      const wins = list.map(({ tokenId, secondTokenId, first, second, isClaimed }) => ({
        id: Number(tokenId),
        secondId: Number(secondTokenId),
        prize: { first, second },
        isClaimed,
      }));
      this.#money = { key, wins, held: await this.#held(books, list) };
    }
    return { ...this.#money, books, queue: results.require(this.#queue), seasons };
  }

  async #held({ isShutDown, cutOff, supply }: Books, wins: Wins): Promise<Map<number, bigint>> {
    const sums = wins.flatMap((win): [bigint, bigint][] => [
      [win.tokenId, win.claimable],
      [win.secondTokenId, win.secondClaimable],
    ]);
    const refunded = Array.from(
      { length: isShutDown ? Number(supply - cutOff) : 0 },
      (_, place) => {
        const id = cutOff + BigInt(place + 1);
        return { id, ...this.#game.view("claimable", [id]) };
      },
    );
    const results = await this.#reader.read(refunded, "latest");
    for (const view of refunded) sums.push([view.id, results.require(view)]);
    return new Map(sums.filter(([, wei]) => wei > 0n).map(([id, wei]) => [Number(id), wei]));
  }
}
