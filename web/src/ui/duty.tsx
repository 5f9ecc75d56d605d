// What a finished Miner is doing, under its card.

import type { VNode } from "preact";
import { expansionAt, expansionsOf } from "../chain/expansions";
import type { Game } from "../chain/game";
import { type Duty, stateOf } from "../chain/roster";
import { count, shortTime } from "../format";
import { useLoad, useWatch } from "./hooks";

/** Keeps these finished Miners' duties up to date, and returns their heroes' power. */
export function useRoster(game: Game, ids: number[]): Map<number, number> | undefined {
  const { roster, source, head } = game;
  const isWanted = expansionsOf(game).length > 0 && ids.length > 0;
  const view = source.expeditions && expansionAt(game, source.expeditions).view;
  useWatch(
    game,
    view ? ids.map((id) => view("getExpedition", [BigInt(id)]).field("startBlock")) : [],
  );
  const inputs = [ids.toSorted((a, b) => a - b).join(), head.value];
  useLoad(async () => isWanted && roster.read(ids), inputs);
  return useLoad(() => roster.powers(ids), inputs).value;
}

function words(duty: Duty, now: number): string {
  switch (stateOf(duty, now)) {
    case "ready":
      return "Ready to collect";
    case "out":
      return `Out until ${shortTime((duty.open?.readyAt ?? now) - now)}`;
    case "cooling":
      return `Cooling until ${shortTime(duty.coolsUntil - now)}`;
    case "idle":
      return "Idle";
  }
}

export function DutyLine(props: { game: Game; id: number; power: number | undefined }): VNode {
  const { game, id, power } = props;
  const [duty, now] = [game.roster.duties.value.get(id), game.feed.time.value];
  return (
    <>
      {duty && <small class={`duty ${stateOf(duty, now)}`}>{words(duty, now)}</small>}
      {power !== undefined && <small class="dim">Power {count(power)}</small>}
    </>
  );
}

/** Those with something to collect come first. */
export function readyFirst<T extends { id: number }>({ roster, feed }: Game, miners: T[]): T[] {
  const [duties, now] = [roster.duties.value, feed.time.value];
  const isReady = ({ id }: T): boolean => {
    const duty = duties.get(id);
    return !!duty && stateOf(duty, now) === "ready";
  };
  return [...miners.filter(isReady), ...miners.filter((miner) => !isReady(miner))];
}
