// The news of a game with seasons: prizes when they are won, and again when another pays them out.

import type { Game } from "../game";
import type { Win } from "../seasons/ledger";
import { allWins, claimable, closedSeasons, finaleOf, firstFinalist } from "../seasons/standing";
import { ownersOf } from "../tokens/holdings";
import type { Board, News } from "./board";
import type { Find } from "./looks";
import { isUnclaimed } from "./words";

function newsOf(game: Game, { id, prize, isClaimed: isPaid }: Win): News {
  const wei = String(prize.first);
  if (finaleOf(game, id)) return { kind: "finale", id, wei, isPaid };
  return isPaid ? { kind: "prize", id, wei } : { kind: "escape", id };
}

/** `isTold` knows the claims that this browser tells of in another way. */
export async function lookAtWins(
  game: Game,
  { owner, marks }: Board,
  isTold: (id: number) => boolean,
): Promise<Find> {
  const wins = allWins(game);
  const isWhole = !game.head.peek().ledger?.queue.length;
  // A first visit hears of the money that waits, and of the newest finale.
  const finale = closedSeasons(game).findLast(({ isDecided }) => isDecided);
  const isLately = ({ id }: Win): boolean =>
    !!finale && firstFinalist(finale) <= id && id <= finale.lastId;
  const isWaiting = (win: Win): boolean => !win.isClaimed || claimable(game, win.secondId) > 0n;
  const unseen = marks.wins
    ? wins.slice(marks.wins.count)
    : wins.filter((win) => isLately(win) || isWaiting(win));
  const ids = [
    ...unseen.flatMap(({ id, secondId }) => [id, secondId]),
    ...(marks.wins?.unpaid ?? []),
  ];
  const owners = await ownersOf(game, ids);
  const isOwn = (id: number): boolean => owners.get(id) === owner;
  const isPaid = (id: number): boolean => wins.some((win) => win.id === id && win.isClaimed);

  return ({ wins: seen }) => {
    const { count = 0, unpaid = [] } = seen ?? {};
    const fresh = unseen.filter((win) => wins.indexOf(win) >= count);
    const won = fresh.filter((win) => isOwn(win.id) && (seen || isLately(win) || !win.isClaimed));
    const paid = wins.filter(({ id }) => unpaid.includes(id) && isPaid(id) && isOwn(id));
    const drawn = fresh.filter(
      (win) =>
        isOwn(win.secondId) &&
        win.prize.second > 0n &&
        (seen || isLately(win) || claimable(game, win.secondId) > 0n),
    );
    const news = [
      ...[...won, ...paid]
        .filter(({ id }) => !isPaid(id) || !isTold(id))
        .map((win) => newsOf(game, win)),
      ...drawn.map(({ secondId: id, prize }): News => ({
        kind: "second",
        id,
        wei: String(prize.second),
      })),
    ];
    return {
      marks: {
        wins: {
          // Wins that an earlier look foresaw may still be in the queue.
          count: isWhole ? wins.length : Math.max(count, wins.length),
          unpaid: [...unpaid, ...won.map(({ id }) => id)].filter((id) => !isPaid(id)),
        },
      },
      news,
      isStale: (item) => isUnclaimed(item) && isPaid(item.id),
    };
  };
}
