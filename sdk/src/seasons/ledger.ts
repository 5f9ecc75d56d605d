// What a game with seasons has on the chain besides its tokens. Each head has it whole.

import type { gameAbi } from "../generated/abi.js";
import type { Close } from "../generated/protocol.js";
import type { Contract, Result } from "../contract.js";
import type { View, ViewResults } from "../rpc/views.js";
import type { AwardReader, Books, Money, Win } from "./awards.js";
import { whole } from "./pages.js";

type GameContract = Contract<typeof gameAbi>;
export type Queue = Result<typeof gameAbi, "getQueue">;

/** More than one call can seal. Like a page of a list, it keeps an answer under 100 kB. */
export const QUEUE_PAGE = 400n;

/** One that the chain will have once it has sealed `round`. */
export type ComingWin = Win & { round: bigint };

export interface Ledger extends Money {
  books: Books;
  queue: Queue;
  /** The closed seasons, oldest first, with their finales' rounds. */
  seasons: (Close & { round: bigint })[];
}

export class LedgerReader {
  readonly #game: GameContract;
  readonly #awards: AwardReader;
  readonly #books: View<Books>;
  readonly #queue: View<Queue>;

  constructor(game: GameContract, awards: AwardReader) {
    [this.#game, this.#awards] = [game, awards];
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
    const { wins, held } = await this.#awards.read(books);
    return { wins, held, books, queue: results.require(this.#queue), seasons };
  }
}
