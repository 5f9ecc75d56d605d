// The news of a game with seasons: prizes when they are won, and again when another pays them out.

import { payeesOf } from "@dungeon-miners/sdk/internal/history/winners";
import type { Win } from "@dungeon-miners/sdk/internal/seasons/awards";
import {
  allWins,
  claimable,
  closedSeasons,
  finaleOf,
  firstFinalist,
} from "@dungeon-miners/sdk/internal/seasons/standing";
import { ownersOf } from "@dungeon-miners/sdk/internal/tokens/holdings";
import type { Game } from "../game";
import type { Board, Marks, News } from "./board";
import type { Find } from "./looks";
import { isUnclaimed } from "./words";

/** More wins than one block can decide. A node that lags, or a reorg, changes no older ones. */
const NEWEST_WINS = 64;

/** Tells a win from any that a reorg may put in its place. */
const nameOf = ({ id, secondId, prize }: Win): string => `${id} ${secondId} ${prize.first}`;

function newsOf(game: Game, { id, prize, isClaimed: isPaid }: Win, isPayeeKnown: boolean): News {
  const wei = String(prize.first);
  if (isPaid && prize.first > 0n && !isPayeeKnown) return { kind: "paid", id, wei };
  if (finaleOf(game, id)) return { kind: "finale", id, wei, isPaid };
  return isPaid ? { kind: "prize", id, wei } : { kind: "escape", id };
}

/** `isTold` knows the claims that this browser tells of in another way. */
export async function lookAtWins(
  game: Game,
  { owner, marks, items }: Board,
  isTold: (id: number) => boolean,
): Promise<Find> {
  const wins = allWins(game);
  // A first visit hears of the money that waits, and of the newest finale.
  const finale = closedSeasons(game).findLast(({ isDecided }) => isDecided);
  const isLately = ({ id }: Win): boolean =>
    !!finale && firstFinalist(finale) <= id && id <= finale.lastId;
  const isWaiting = (win: Win): boolean => !win.isClaimed || claimable(game, win.secondId) > 0n;
  const unseenAfter = ({ count, seen }: NonNullable<Marks["wins"]>): Win[] =>
    seen
      ? wins
          .slice(Math.max(0, Math.min(count, wins.length) - NEWEST_WINS))
          .filter((win) => !seen.includes(nameOf(win)))
      : wins.slice(count);
  const unseen = marks.wins
    ? unseenAfter(marks.wins)
    : wins.filter((win) => isLately(win) || isWaiting(win));
  const ids = [
    ...unseen.flatMap(({ id, secondId }) => [id, secondId]),
    ...(marks.wins?.unpaid ?? []),
  ];
  const owners = await ownersOf(game, ids);
  const isOwn = (id: number): boolean => owners.get(id) === owner;
  const isPaid = (id: number): boolean => wins.some((win) => win.id === id && win.isClaimed);
  // A prize goes to whoever holds the Miner at the claim, which may not be its owner of now.
  const paidOut = wins.filter(
    (win) =>
      win.isClaimed &&
      win.prize.first > 0n &&
      !isTold(win.id) &&
      (marks.wins?.unpaid.includes(win.id) || (unseen.includes(win) && isOwn(win.id))),
  );
  const payees = await payeesOf(
    game,
    paidOut.map(({ id }) => id),
  );
  const isPlayers = (id: number): boolean => (payees.get(id) ?? owners.get(id)) === owner;

  return ({ wins: last }) => {
    const { seen = [], unpaid = [] } = last ?? {};
    const fresh = last ? unseenAfter(last).filter((win) => unseen.includes(win)) : unseen;
    const won = fresh.filter(
      (win) => isPlayers(win.id) && (last || isLately(win) || !win.isClaimed),
    );
    const paid = wins.filter(({ id }) => unpaid.includes(id) && isPaid(id) && isPlayers(id));
    const drawn = fresh.filter(
      (win) =>
        isOwn(win.secondId) &&
        win.prize.second > 0n &&
        (last || isLately(win) || claimable(game, win.secondId) > 0n),
    );
    const news = [
      ...[...won, ...paid]
        .filter(({ id }) => !isPaid(id) || !isTold(id))
        .map((win) => newsOf(game, win, payees.has(win.id))),
      ...drawn.map(({ secondId: id, prize }): News => ({
        kind: "second",
        id,
        wei: String(prize.second),
      })),
    ];
    const newest = wins.slice(-2 * NEWEST_WINS).map(nameOf);
    const isSold = (id: number): boolean => !!owners.get(id) && !isOwn(id);
    // A reorg can take a win back, and a look at an older head lacks it. If it returns, it is news again.
    const isUndone = (item: News): boolean =>
      isUnclaimed(item) && !wins.some(({ id }) => id === item.id);
    const undone = items.peek().filter(isUndone);
    const stillSeen = seen.filter((name) => !undone.some(({ id }) => name.startsWith(`${id} `)));
    return {
      marks: {
        wins: {
          count: wins.length,
          // It keeps those that only an earlier look had, which may have had a newer block.
          seen: [...new Set([...stillSeen, ...newest])].slice(-4 * NEWEST_WINS),
          unpaid: [...unpaid, ...won.map(({ id }) => id)].filter((id) => !isPaid(id)),
        },
      },
      news,
      isStale: (item) =>
        isUndone(item) || (isUnclaimed(item) && (isPaid(item.id) || isSold(item.id))),
    };
  };
}
