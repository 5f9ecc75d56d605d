// Where the seasons and their prizes stand, with what unsealed rounds have decided. A component that
// calls one of these is drawn again when that changes.

import { tables } from "../rules.js";
import type { Game } from "../game.js";
import type { Win } from "./awards.js";
import type { ComingWin } from "./ledger.js";

export interface Season {
  number: number;
  firstId: number;
  lastId: number;
  /** Its finale's, or 0 until it has one. */
  round: bigint;
  /** Whether the finale's outcome is known, and whether the chain has it too. */
  isDecided: boolean;
  isSealed: boolean;
}

export const isShutDown = (game: Game): boolean => !!game.head.value.ledger?.books.isShutDown;

export function closedSeasons(game: Game): Season[] {
  const { closes, ledger } = game.head.value;
  const { seasons = [] } = ledger ?? {};
  return closes.map(({ lastId, seed }, index) => ({
    number: index + 1,
    firstId: (seasons[index - 1]?.lastId ?? 0) + 1,
    lastId,
    round: seasons[index]?.round ?? 0n,
    isDecided: seed !== null,
    isSealed: !!seasons[index]?.seed,
  }));
}

export const firstFinalist = ({ firstId, lastId }: Season): number =>
  Math.max(firstId, lastId + 1 - tables.lastChamber);

/** The closed season in whose finale Miner `id` takes part. */
export const finaleOf = (game: Game, id: number): Season | undefined =>
  closedSeasons(game).find((season) => firstFinalist(season) <= id && id <= season.lastId);

export const comingWins = (game: Game): ComingWin[] => game.head.value.stakes.coming;

/** Oldest first. */
export const allWins = (game: Game): Win[] => game.head.value.stakes.wins;

export const winOf = (game: Game, id: number): Win | undefined =>
  allWins(game).find((win) => win.id === id);

/** All that token `id` can collect for its owner: its prize, second prizes and any refund. */
export const claimable = (game: Game, id: number): bigint =>
  game.head.value.stakes.held.get(id)?.first ?? 0n;

const total = (wins: Win[]): bigint =>
  wins.reduce((wei, { prize }) => wei + prize.first + prize.second, 0n);

/** All the gifts that are in the pot or have been won, which is all that no mint's share explains. */
export function giftsSoFar(game: Game): bigint {
  const { wins = [], books } = game.head.value.ledger ?? {};
  return books ? total(wins) + books.gifts - game.share * books.cutOff : 0n;
}
