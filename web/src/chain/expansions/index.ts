// A game's expansions, and what its finished Miners are doing there, read for many at once.

import { signal } from "@preact/signals";
import { IDLE, TASK } from "../../generated/constants";
import type { Expansion } from "../../router";
import { once } from "../../time";
import type { GameReader } from "../reader";
import { openExpeditions, openTraining } from "./contracts";

export interface ExpeditionState {
  id: number;
  coolsUntil: number;
  /** A draw has no task. */
  open?: { task: number | undefined; readyAt: number; round: bigint };
}

export type Availability = "ready" | "out" | "cooling" | "idle";

export function availabilityOf({ open, coolsUntil }: ExpeditionState, now: number): Availability {
  if (open) return now >= open.readyAt ? "ready" : "out";
  return now < coolsUntil ? "cooling" : "idle";
}

/** Those that the deployment names. Training is paid for in the expeditions' resources. */
export function expansionsOf({ source }: GameReader): Expansion[] {
  if (!source.expeditions) return [];
  return source.training ? ["expeditions", "training"] : ["expeditions"];
}

export const subjectOf = (page: Expansion, id: number): string => `${page}:${id}`;

export class Expansions {
  /** As last read, by any page. */
  readonly states = signal(new Map<number, ExpeditionState>());
  readonly expeditions = once(() => openExpeditions(this.#game));
  readonly training = once(async () => openTraining(this.#game, await this.expeditions()));
  readonly #game: GameReader;

  constructor(game: GameReader) {
    this.#game = game;
  }

  /** Reads these finished Miners afresh. */
  async readStates(ids: number[]): Promise<ExpeditionState[]> {
    const { view, rolls } = await this.expeditions();
    const views = ids.map((id) => ({ id, ...view("getExpedition", [BigInt(id)]) }));
    const results = await this.#game.readViews(views);
    const states = views.map((each): ExpeditionState => {
      const { action, task, endsAt, round, coolsUntil } = results.require(each);
      const readyAt = Math.max(Number(endsAt), rolls.timeOf(round));
      const open = { task: action === TASK ? task : undefined, readyAt, round };
      return { id: each.id, coolsUntil: Number(coolsUntil), ...(action !== IDLE && { open }) };
    });
    const fresh = states.map((state) => [state.id, state] as const);
    this.states.value = new Map([...this.states.peek(), ...fresh]);
    return states;
  }

  /** Each hero's power, if the game has training. A Miner that the chain can't rate yet has none. */
  async powers(ids: number[]): Promise<Map<number, number | undefined>> {
    if (!expansionsOf(this.#game).includes("training") || ids.length === 0) return new Map();
    const { training } = await this.training();
    const views = ids.map((id) => ({ id, ...training.view("powerOf", [BigInt(id)]) }));
    const results = await this.#game.readViews(views);
    return new Map(views.map((view) => [view.id, results.get(view)]));
  }
}
