// What a finished Miner is doing, under its card.

import type { VNode } from "preact";
import {
  availabilityOf,
  expansionsOf,
  type ExpeditionState,
} from "@dungeon-miners/sdk/internal/expansions";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../chain/game";
import { player } from "../chain/wallet";
import { shortTime } from "../format";
import { isOver } from "../rules";
import { useLoad, useWatch } from "./hooks";

/** Reads the states of those Miners that are finished. */
export function useExpeditionStates(game: Game, miners: ListedMiner[]): void {
  const { expansions, head, feed } = game;
  const finished = miners.filter(isOver);
  const ids = finished.map(({ id }) => id);
  const isWanted = expansionsOf(game).length > 0 && ids.length > 0;
  const inputs = [ids.toSorted((a, b) => a - b).join(), head.value.block, feed.outage.value];
  const contract = useLoad(
    async () => (isWanted ? expansions.expeditions() : undefined),
    inputs,
  ).value;
  // A state is a large part of each poll, so only the player's own are watched between heads.
  const own = finished.filter(({ owner }) => owner === player.value);
  useWatch(game, contract ? own.map(({ id }) => contract.view("getExpedition", [BigInt(id)])) : []);
  useLoad(async () => isWanted && expansions.readStates(ids), inputs);
}

function words(state: ExpeditionState, now: number): string {
  switch (availabilityOf(state, now)) {
    case "ready":
      return "Ready to collect";
    case "out":
      return `Out until ${shortTime((state.open?.readyAt ?? now) - now)}`;
    case "cooling":
      return `Cooling until ${shortTime(state.coolsUntil - now)}`;
    case "idle":
      return "Idle";
  }
}

export function StateLine({ game, id }: { game: Game; id: number }): VNode | null {
  const [state, now] = [game.expansions.states.value.get(id), game.feed.time.value];
  return state ? (
    <small class={`duty ${availabilityOf(state, now)}`}>{words(state, now)}</small>
  ) : null;
}

/** Those with something to collect come first. */
export function readyFirst<T extends { id: number }>({ expansions, feed }: Game, miners: T[]): T[] {
  const [states, now] = [expansions.states.value, feed.time.value];
  const isReady = ({ id }: T): boolean => {
    const state = states.get(id);
    return !!state && availabilityOf(state, now) === "ready";
  };
  return [...miners.filter(isReady), ...miners.filter((miner) => !isReady(miner))];
}
