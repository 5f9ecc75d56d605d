// A finished Miner's training and power, under its card.

import type { VNode } from "preact";
import { expansionsOf, isTrained } from "@dungeon-miners/sdk/internal/expansions";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../chain/game";
import { player } from "../chain/wallet";
import { count } from "../format";
import { isOver } from "../rules";
import { useLoad, useWatch } from "./hooks";

/** Reads the heroes of those Miners that are finished, and keeps the player's own up to date. */
export function useHeroes(game: Game, miners: ListedMiner[]): void {
  const { expansions, head } = game;
  const finished = expansionsOf(game).includes("training") ? miners.filter(isOver) : [];
  const ids = finished.map(({ id }) => id).sort((a, b) => a - b);
  const contracts = useLoad(async () => {
    if (ids.length === 0) return undefined;
    await expansions.readHeroes(ids);
    return expansions.training();
  }, [ids.join(), head.value]).value;
  // A hero costs the endpoint a replay, so only those in training are watched. Another's first
  // step is a payment, which the player's purse shows.
  const busy = finished.filter(
    ({ id, owner }) => owner === player.value && expansions.heroes.value.get(id)?.open,
  );
  useWatch(
    game,
    contracts ? busy.map(({ id }) => contracts.training.view("getHero", [BigInt(id)])) : [],
  );
}

interface Props {
  game: Game;
  id: number;
  /** Whether to say so if it has no open training. */
  isAboutTraining: boolean;
}

export function HeroLine({ game, id, isAboutTraining }: Props): VNode | null {
  const hero = game.expansions.heroes.value.get(id);
  if (!hero) return null;
  const isReady = isTrained(hero, game.feed.time.value);
  return (
    <>
      {hero.open ? (
        <small class={`duty ${isReady ? "ready" : "out"}`}>
          {isReady ? "Training to collect" : "In training"}
        </small>
      ) : (
        isAboutTraining && <small class="duty idle">Free to train</small>
      )}
      <small class="dim">Power {count(hero.power)}</small>
    </>
  );
}

/** Those with a training to collect come first. */
export function trainedFirst<T extends { id: number }>(
  { expansions, feed }: Game,
  miners: T[],
): T[] {
  const [heroes, now] = [expansions.heroes.value, feed.time.value];
  const rank = ({ id }: T): number => Number(isTrained(heroes.get(id), now));
  return miners.toSorted((a, b) => rank(b) - rank(a));
}
