// What finished Miners are doing, read for many at once.

import { signal } from "@preact/signals";
import { IDLE, NO_ROUND_YET, TASK } from "../generated/constants";
import { expansionsOf, openExpeditions, openTraining } from "./expansions";
import type { Game } from "./game";
import { type Probed, required } from "./probes";
import { MAX_PROBES } from "./rpc/glance";

export interface Duty {
  id: number;
  coolsUntil: number;
  /** A draw has no task. `startBlock` is a round in a beacon game. */
  open?: { task: number | undefined; readyAt: number; startBlock: bigint };
}

export type DutyState = "ready" | "out" | "cooling" | "idle";

export function stateOf({ open, coolsUntil }: Duty, now: number): DutyState {
  if (open) return now >= open.readyAt ? "ready" : "out";
  return now < coolsUntil ? "cooling" : "idle";
}

/** Calls `open` until it has succeeded once. */
function once<T>(open: () => Promise<T>): () => Promise<T> {
  let opened: T | undefined;
  return async () => (opened ??= await open());
}

export class Roster {
  /** As last read, by any page. */
  readonly duties = signal(new Map<number, Duty>());
  readonly expeditions = once(() => openExpeditions(this.#game));
  readonly #training = once(() => openTraining(this.#game));
  readonly #game: Game;

  constructor(game: Game) {
    this.#game = game;
  }

  /** Reads these finished Miners afresh. */
  async read(ids: number[]): Promise<Duty[]> {
    const { view } = await this.expeditions();
    const { beacon } = this.#game;
    type Field = "action" | "coolsUntil" | "task" | "endsAt" | "startBlock";
    const fields = (some: number[], ...names: Field[]): Promise<Map<number, bigint[]>> =>
      this.#words(some, (id) => names.map((name) => view("getExpedition", [id]).field(name)));

    const all = await fields(ids, "action", "coolsUntil");
    const busy = ids.filter((id) => Number(all.get(id)?.[0]) !== IDLE);
    const actions = await fields(busy, "task", "endsAt", "startBlock");
    const duties = [...all].map(([id, [action, coolsUntil]]): Duty => {
      const [task, endsAt, startBlock] = actions.get(id) ?? [];
      if (!startBlock) return { id, coolsUntil: Number(coolsUntil) };
      const round = beacon && startBlock !== NO_ROUND_YET ? beacon.timeOf(startBlock) : 0;
      const readyAt = Math.max(Number(endsAt), round);
      const open = {
        task: Number(action) === TASK ? Number(task) : undefined,
        readyAt,
        startBlock,
      };
      return { id, coolsUntil: Number(coolsUntil), open };
    });
    const fresh = duties.map((duty) => [duty.id, duty] as const);
    this.duties.value = new Map([...this.duties.peek(), ...fresh]);
    return duties;
  }

  /** Each hero's power, if the game has training. A Miner that the chain can't rate yet is left out. */
  async powers(ids: number[]): Promise<Map<number, number>> {
    if (!expansionsOf(this.#game).includes("training") || ids.length === 0) return new Map();
    const { training } = await this.#training();
    const views = ids.map((id) => [id, training.view("powerOf", [BigInt(id)])] as const);
    const words = await this.#game.glance(views.map(([, view]) => view));
    return new Map(
      views.flatMap(([id, view]) => {
        const power = view.in(words);
        return power === undefined ? [] : [[id, power]];
      }),
    );
  }

  async #words(
    ids: number[],
    viewsOf: (id: bigint) => Probed<bigint>[],
  ): Promise<Map<number, bigint[]>> {
    const found = new Map<number, bigint[]>();
    const size = Math.floor(MAX_PROBES / viewsOf(0n).length);
    for (let first = 0; first < ids.length; first += size) {
      const some = ids.slice(first, first + size).map((id) => [id, viewsOf(BigInt(id))] as const);
      const words = await this.#game.glance(some.flatMap(([, views]) => views));
      for (const [id, views] of some) {
        found.set(
          id,
          views.map((view) => required(view, words)),
        );
      }
    }
    return found;
  }
}
