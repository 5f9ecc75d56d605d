// The places where news is looked for. Each look reads the chain, and gives a function that
// holds what it read against the board's marks, which another tab may have moved meanwhile.

import type { Address } from "viem";
import {
  availabilityOf,
  type ExpeditionState,
  isTrained,
} from "@dungeon-miners/sdk/internal/expansions";
import type { Payout } from "@dungeon-miners/sdk/internal/history/claims";
import { paidBefore, pastClaims } from "@dungeon-miners/sdk/internal/history/winners";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { closedSeasons, firstFinalist } from "@dungeon-miners/sdk/internal/seasons/standing";
import { ownersOf } from "@dungeon-miners/sdk/internal/tokens/holdings";
import { isOver, tables } from "../../rules";
import type { Game } from "../game";
import type { Board, Findings, Marks, News } from "./board";

export type Find = (marks: Marks) => Findings;

/** Mints, deaths and escapes. `isTold` knows the mints that this browser tells of in another way. */
export async function lookAtRuns(
  game: Game,
  { owner, marks, items }: Board,
  isTold: (id: number) => boolean,
): Promise<Find> {
  const { supply, unsealed, lastClaimed } = game.head.peek();
  // Where tokens hold their prizes, `lookAtWins` tells of escapes.
  const tellsEscapes = !kindOf(game).hasSeasons;
  const seasons = closedSeasons(game);
  const finales = seasons.filter(({ isDecided }) => isDecided).length;
  const since = Math.min(marks.runs?.known ?? supply, supply - unsealed);
  const miners = await game.tokenCache.entries(since - tables.lastChamber, supply);
  const known = miners.findLast(({ status }) => status !== "Arriving")?.id ?? 0;
  const own = miners.filter((miner) => miner.owner === owner);
  const welcomed = items.peek().flatMap(({ kind, id }) => (kind === "mint" ? [id] : []));
  const owners = await ownersOf(game, welcomed);

  return ({ runs = { supply, known, finales } }) => {
    // An earlier look had a newer block, or more rounds. Only a chain that has started again has
    // far fewer tokens.
    const isBehind =
      (supply < runs.supply || known < runs.known || finales < (runs.finales ?? 0)) &&
      runs.supply - supply < tables.lastChamber;
    if (isBehind) return { marks: {}, news: [] };
    const news = own.flatMap((miner): News[] => {
      const { id, status, chamber } = miner;
      if (!isOver(miner)) return id > runs.supply && !isTold(id) ? [{ kind: "mint", id }] : [];
      const finale = seasons.find((season) => firstFinalist(season) <= id && id <= season.lastId);
      const wasKnown =
        finale && id + chamber > finale.lastId
          ? finale.number <= (runs.finales ?? 0)
          : id + chamber <= runs.known;
      if (wasKnown) return [];
      if (status === "Dead") return [{ kind: "death", id, chamber }];
      return tellsEscapes && id > lastClaimed ? [{ kind: "escape", id }] : [];
    });
    // A reorg can take an ending back.
    const isUndone = ({ kind, id }: News): boolean =>
      (kind === "death" || (tellsEscapes && kind === "escape")) &&
      own.some((one) => one.id === id && !isOver(one));
    const isPast = ({ kind, id }: News): boolean =>
      kind === "mint"
        ? news.some((fresh) => fresh.id === id) || (owners.get(id) ?? owner) !== owner
        : tellsEscapes && kind === "escape" && id <= lastClaimed;
    const isStale = (item: News): boolean => isUndone(item) || isPast(item);
    return { marks: { runs: { supply, known, finales } }, news, isStale };
  };
}

/** Prizes paid to the player, and those that a later escapee took. */
export async function lookAtPrizes(
  game: Game,
  { owner, marks }: Board,
  isTold: (id: number) => boolean,
): Promise<Find> {
  const { lastClaimed, supply } = game.head.peek();
  const since = marks.lastClaimed ?? lastClaimed;
  const searching = { stop: new AbortController().signal, onProgress: () => undefined };
  const isLast = (claim: Payout): boolean => paidBefore(game, claim) <= since;
  const claims = lastClaimed > since ? await pastClaims(game, isLast, searching) : [];
  const oldest = claims.at(-1);
  const first = oldest ? paidBefore(game, oldest) + 1 : Infinity;
  const last = Math.min(supply, lastClaimed + tables.lastChamber);
  const own =
    oldest && kindOf(game).isRace ? await game.tokenCache.entries(first, last, owner) : [];
  const overtaken = own.filter(
    ({ id, status }) =>
      status === "Escaped" &&
      id < lastClaimed &&
      !claims.some(({ tokenId }) => Number(tokenId) === id),
  );

  return ({ lastClaimed: seen = lastClaimed }) => {
    const fresh = claims.filter(({ tokenId }) => tokenId > seen).reverse();
    const paid = fresh.flatMap(({ tokenId, winner, secondTokenId, secondWinner, ...claim }) => {
      const news: News[] = [];
      if (isTold(Number(tokenId))) return news;
      if (winner === owner)
        news.push({ kind: "prize", id: Number(tokenId), wei: String(claim.first) });
      if (secondWinner === owner) {
        news.push({ kind: "second", id: Number(secondTokenId), wei: String(claim.second) });
      }
      return news;
    });
    const lost = overtaken
      .filter(({ id }) => id > seen && !isTold(id))
      .map(({ id }): News => ({ kind: "overtaken", id }));
    // A node that lags lacks the newest claim, but only a chain that has started again lacks its Miner.
    const newest = seen > supply ? lastClaimed : Math.max(seen, lastClaimed);
    return { marks: { lastClaimed: newest }, news: [...paid, ...lost] };
  };
}

/** Tasks that are over, among all of a player's finished Miners. */
export async function lookAtTasks(game: Game, marks: Marks, ids: number[]): Promise<Find> {
  const now = game.feed.time.peek();
  const back = (): ExpeditionState[] =>
    ids
      .flatMap((id) => game.expansions.states.peek().get(id) ?? [])
      .filter((state) => availabilityOf(state, now) === "ready" && state.open?.task !== undefined);
  const isNew = ({ tasks }: Marks, { id, open }: ExpeditionState): boolean =>
    tasks?.[id] !== open?.readyAt;
  // One may have been collected elsewhere since it was read.
  const untold = back().filter((state) => isNew(marks, state));
  if (untold.length > 0) await game.expansions.readStates(untold.map(({ id }) => id));

  const ready = back();
  const tasks = Object.fromEntries(ready.map(({ id, open }) => [id, open?.readyAt ?? 0]));
  return (kept) => ({
    marks: { tasks },
    news: ready.filter((state) => isNew(kept, state)).map(({ id }) => ({ kind: "task", id })),
    isStale: ({ kind, id }) => kind === "task" && !(id in tasks),
  });
}

/** Trainings that are over, among all of a player's finished Miners. */
export async function lookAtTrainings(game: Game, marks: Marks, ids: number[]): Promise<Find> {
  const { expansions, feed } = game;
  const roundOf = (id: number): string => String(expansions.heroes.peek().get(id)?.open?.round);
  const back = (): number[] =>
    ids.filter((id) => isTrained(expansions.heroes.peek().get(id), feed.time.peek()));
  // One may have been collected elsewhere since it was read.
  const untold = back().filter((id) => marks.trainings?.[id] !== roundOf(id));
  if (untold.length > 0) await expansions.readHeroes(untold);

  const ready = back();
  const trainings = Object.fromEntries(ready.map((id) => [id, roundOf(id)]));
  return (kept) => ({
    marks: { trainings },
    news: ready
      .filter((id) => kept.trainings?.[id] !== trainings[id])
      .map((id) => ({ kind: "training", id })),
    isStale: ({ kind, id }) => kind === "training" && !(id in trainings),
  });
}

/** On a first visit to a game without seasons: the prizes that are waiting. */
export async function waitingPrizes(game: Game, owner: Address): Promise<News[]> {
  const owners = await ownersOf(game, [...game.head.peek().stakes.held.keys()]);
  return [...owners].flatMap(([id, theirs]) => (theirs === owner ? [{ kind: "escape", id }] : []));
}
