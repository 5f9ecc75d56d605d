// Keeps the player's board up to date, whichever page is open.

import { computed, effect, signal, untracked } from "@preact/signals";
import { availabilityOf, expansionsOf, isTrained } from "@dungeon-miners/sdk/internal/expansions";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { ethBalanceOf } from "@dungeon-miners/sdk/internal/rpc/views";
import { inTurns, pause } from "@dungeon-miners/sdk/internal/time";
import { minersOf } from "@dungeon-miners/sdk/internal/tokens/holdings";
import { isOver } from "../../rules";
import type { Game } from "../game";
import { mint, mintedId } from "../mint";
import type { Entry } from "../sending/entry";
import { player } from "../wallet";
import { Board, type Findings, type Marks, type News } from "./board";
import { lookAtPrizes, lookAtRuns, lookAtTasks, lookAtTrainings, waitingPrizes } from "./looks";
import { notify } from "./notifications";
import { lookAtWins } from "./wins";
import { byUrgency } from "./words";

/** From one look. The page tells the rest. */
const MAX_NOTIFICATIONS = 3;
/** The open page reads first. */
const HEAD_START_MS = 1500;

export const board = signal<Board | undefined>(undefined);

/** Runs `look` now, or once more when it has ended. One that fails is made up for by the next. */
function newsCheck(own: Board, look: () => Promise<(marks: Marks) => Findings>): () => void {
  let [isLooking, isDue, isFirst] = [false, false, true];
  const run = async (): Promise<void> => {
    isLooking = true;
    if (isFirst) await pause(HEAD_START_MS);
    while (isDue && board.peek() === own) {
      isDue = false;
      try {
        const news = await own.post(await look(), isFirst);
        if (!isFirst) byUrgency(news).slice(0, MAX_NOTIFICATIONS).forEach(notify);
        isFirst = false;
      } catch {
        // It shows as the game's outage, whose end brings a new head.
      }
    }
    isLooking = false;
  };
  return () => {
    isDue = true;
    if (!isLooking) untracked(() => void run());
  };
}

/** The mints and claims that the tray has told of, or is about to. */
function toldByTray({ journal }: Game): Record<"mint" | "claim", (id: number) => boolean> {
  const [mints, claims, notified] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const openedAt = Date.now();
  effect(() => {
    if (mint.value.step === "minted") mints.add(mint.value.id);
    for (const entry of journal.entries.value) {
      if (entry.intent.kind === "claim" && entry.outcome?.kind === "landed")
        claims.add(entry.intent.id);
      const id = mintedId(entry);
      if (!id || notified.has(id)) continue;
      mints.add(id);
      notified.add(id);
      if ((entry.outcome?.at ?? 0) > openedAt) notify({ kind: "mint", id });
    }
  });
  const isMinting = (): boolean =>
    journal.entries.peek().some(({ intent, outcome }) => intent.kind === "mint" && !outcome);
  // While a claim is on show, even a rejected one, the tray tells of anybody's payout.
  const isClaiming = (id: number): boolean =>
    journal.entries.peek().some(({ intent }) => intent.kind === "claim" && intent.id === id);
  return {
    mint: (id) => mints.has(id) || isMinting(),
    claim: (id) => claims.has(id) || isClaiming(id),
  };
}

/** Keeps the tasks and trainings of all the player's Miners up to date, for the pages too. */
function followExpansions(game: Game, own: Board): (() => void)[] {
  const { feed, expansions, journal } = game;
  const hasTraining = expansionsOf(game).includes("training");
  // The ETH shows what the player has done in another browser, as that cost gas.
  const balances = [game.view("balanceOf", [own.owner]), ethBalanceOf(own.owner)];
  let [ids, readFor] = [[] as number[], ""];
  const lastLanded = signal("");
  const noteLanded = (entries: Entry[]): void => {
    const landed = entries.findLast(({ outcome }) => outcome?.kind === "landed");
    if (landed) lastLanded.value = landed.id;
  };
  const inTurn = inTurns();
  const finished = (): Promise<number[]> =>
    inTurn(async () => {
      // They are read again when the player has acted, or has other Miners.
      const results = await game.readViews(balances);
      const reason = [...balances.map((view) => results.get(view)), lastLanded.peek()].join();
      if (reason === readFor) return ids;
      ids = (await minersOf(game, own.owner)).filter(isOver).map(({ id }) => id);
      await expansions.readStates(ids);
      // A training contract that is refused is no reason to keep quiet about tasks.
      if (hasTraining) await expansions.readHeroes(ids).catch(() => undefined);
      readFor = reason;
      return ids;
    });
  const looks = [lookAtTasks, ...(hasTraining ? [lookAtTrainings] : [])].map((look) =>
    newsCheck(own, async () => look(game, own.marks, await finished())),
  );
  const ready = computed(() => {
    const now = feed.time.value;
    const tasks = [...expansions.states.value].filter(
      ([, it]) => availabilityOf(it, now) === "ready",
    );
    const trainings = [...expansions.heroes.value].filter(([, hero]) => isTrained(hero, now));
    return JSON.stringify([tasks.map(([id]) => id), trainings.map(([id]) => id)]);
  });
  const stops = [feed.head, lastLanded, ready].flatMap((change) =>
    looks.map((look) => change.subscribe(look)),
  );
  return [...stops, journal.entries.subscribe(noteLanded), feed.watch(balances)];
}

export function followNews(game: Game): void {
  const isTold = toldByTray(game);
  const { hasSeasons } = kindOf(game);
  effect(() => {
    const owner = player.value;
    const own = owner && new Board(game.key, owner);
    board.value = own;
    if (!own) return undefined;
    const runs = newsCheck(own, async () => {
      const waiting: News[] =
        own.marks.runs || hasSeasons ? [] : await waitingPrizes(game, own.owner);
      const find = await lookAtRuns(game, own, isTold.mint);
      return (marks) => {
        const found = find(marks);
        return marks.runs ? found : { ...found, news: waiting };
      };
    });
    const prizes = newsCheck(own, () =>
      (hasSeasons ? lookAtWins : lookAtPrizes)(game, own, isTold.claim),
    );
    const stops = [
      game.head.subscribe(runs),
      game.head.subscribe(prizes),
      ...(expansionsOf(game).length > 0 ? followExpansions(game, own) : []),
    ];
    return () => stops.forEach((stop) => stop());
  });
}
