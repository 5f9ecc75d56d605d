// A game's expansions, and what its finished Miners are doing there, read for many at once.

import { signal } from "@preact/signals-core";
import { IDLE, NO_ROUND_YET, TASK } from "./generated/constants.js";
import { once } from "./time.js";
import type { GameReader } from "./reader.js";
import type { TokenCache } from "./tokens/cache.js";
import { openExpeditions, openTraining } from "./expansions/contracts.js";
import { heroOfUnsealedRun } from "./expansions/heroes.js";

export type Expansion = "expeditions" | "training";

export interface ExpeditionState {
  id: number;
  /** How many tasks it has begun. */
  tasks: number;
  coolsUntil: number;
  /** A draw has no task. */
  open?: { task: number | undefined; readyAt: number; round: bigint };
}

export type Availability = "ready" | "out" | "cooling" | "idle";

export function availabilityOf({ open, coolsUntil }: ExpeditionState, now: number): Availability {
  if (open) return now >= open.readyAt ? "ready" : "out";
  return now < coolsUntil ? "cooling" : "idle";
}

export interface HeroState {
  power: number;
  /** Its open training. */
  open?: { readyAt: number; round: bigint };
}

/** Whether a hero has a training to collect. */
export const isTrained = (hero: HeroState | undefined, now: number): boolean =>
  !!hero?.open && hero.open.round !== NO_ROUND_YET && now >= hero.open.readyAt;

/** Those that the deployment names. Training is paid for in the expeditions' resources. */
export function expansionsOf({ source }: GameReader): Expansion[] {
  if (!source.expeditions) return [];
  return source.training ? ["expeditions", "training"] : ["expeditions"];
}

export const subjectOf = (page: Expansion, id: number): string => `${page}:${id}`;

export class Expansions {
  /** As last read, by any page. */
  readonly states = signal(new Map<number, ExpeditionState>());
  /** Likewise. */
  readonly heroes = signal(new Map<number, HeroState>());
  readonly expeditions = once(() => openExpeditions(this.#game));
  readonly training = once(async () => openTraining(this.#game, await this.expeditions()));
  readonly #game: GameReader;
  readonly #tokenCache: TokenCache;

  constructor(game: GameReader, tokenCache: TokenCache) {
    [this.#game, this.#tokenCache] = [game, tokenCache];
  }

  /** Reads these finished Miners afresh. */
  async readStates(ids: number[]): Promise<ExpeditionState[]> {
    const { view, rolls } = await this.expeditions();
    const views = ids.map((id) => ({ id, ...view("getExpedition", [BigInt(id)]) }));
    const results = await this.#game.readViews(views);
    const states = views.map((each): ExpeditionState => {
      const { action, task, endsAt, round, tasks, coolsUntil } = results.require(each);
      const readyAt = Math.max(Number(endsAt), rolls.timeOf(round));
      const open = { task: action === TASK ? task : undefined, readyAt, round };
      return {
        id: each.id,
        tasks,
        coolsUntil: Number(coolsUntil),
        ...(action !== IDLE && { open }),
      };
    });
    const fresh = states.map((state) => [state.id, state] as const);
    this.states.value = new Map([...this.states.peek(), ...fresh]);
    return states;
  }

  /** Reads the heroes of these finished Miners afresh. One that the contract can't give is left out. */
  async readHeroes(ids: number[]): Promise<void> {
    const { view, rolls } = (await this.training()).training;
    const head = this.#game.head.peek();
    const views = ids.map((id) => ({ id, ...view("getHero", [BigInt(id)]) }));
    const results = await this.#game.readViews(views);
    const fresh = new Map<number, HeroState>();
    for (const each of views) {
      const hero = results.get(each) ?? (await heroOfUnsealedRun(this.#tokenCache, head, each.id));
      if (!hero) continue;
      const { power, round } = hero;
      fresh.set(each.id, {
        power,
        ...(round > 0n && { open: { readyAt: rolls.timeOf(round), round } }),
      });
    }
    this.heroes.value = new Map([...this.heroes.peek(), ...fresh]);
  }
}
