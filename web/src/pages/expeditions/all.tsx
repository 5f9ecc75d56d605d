// All of a player's finished Miners at once.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { secondsToSeal } from "../../chain/expansions";
import type { Game } from "../../chain/game";
import {
  canBatch,
  collectAll,
  MANY_SUBJECT,
  type Order,
  ordersFor,
  starts,
  stepsOf,
} from "../../chain/many";
import { type DutyState, stateOf } from "../../chain/roster";
import { isBusy, runErrand } from "../../chain/sending/errands";
import { count, duration, plural } from "../../format";
import { MAX_BATCH } from "../../generated/constants";
import { tables } from "../../rules";
import { useLoad } from "../../ui/hooks";
import { Figure, Panel } from "../../ui/parts";
import { Await } from "../../ui/trouble";
import { expansionPlan } from "../expansion/transactions";

const STATES: Record<DutyState, string> = {
  ready: "Ready",
  out: "Out",
  cooling: "Cooling",
  idle: "Idle",
};

export function AllMiners({ game, ids }: { game: Game; ids: number[] }): VNode {
  const { roster, feed } = game;
  const loaded = useLoad(async () => {
    await roster.read(ids);
    return canBatch(game, await roster.expeditions());
  }, [ids.join(), feed.outage.value]);
  return (
    <Panel title="Your expeditions">
      <Await loaded={loaded}>
        {(isBatch) => <Orders game={game} ids={ids} isBatch={isBatch} />}
      </Await>
    </Panel>
  );
}

function Orders({ game, ids, isBatch }: { game: Game; ids: number[]; isBatch: boolean }): VNode {
  const [chosen, choose] = useState<number>();
  const now = game.feed.time.value;
  const duties = ids.flatMap((id) => game.roster.duties.value.get(id) ?? []);
  const orders = ordersFor(duties, now, chosen);
  const isSendOnly = orders.length > 0 && orders.every(({ open }) => !open);
  const label = isSendOnly
    ? `Send out ${plural(orders.length, "Miner")}`
    : "Collect all and send out again";
  const isOff = orders.length === 0 || isBusy(game, MANY_SUBJECT);
  const go = (): void => {
    const wanted = orders.map(({ id }) => id);
    const lastToken = Math.max(...wanted) + tables.lastChamber;
    const planOf = expansionPlan(game, MANY_SUBJECT, lastToken);
    runErrand(
      game,
      planOf(label, (errand) => collectAll(errand, wanted, chosen)),
    );
  };
  return (
    <>
      <dl class="figures small">
        {Object.entries(STATES).map(([state, name]) => (
          <Figure key={state} label={name}>
            {count(duties.filter((duty) => stateOf(duty, now) === state).length)}
          </Figure>
        ))}
      </dl>
      <div class="buttons">
        <label>
          Send them on
          <select
            value={chosen ?? -1}
            onChange={({ currentTarget: { selectedIndex } }) =>
              choose(selectedIndex > 0 ? selectedIndex - 1 : undefined)
            }
          >
            <option value={-1}>The same task again</option>
            {tables.expeditions.tasks.map((name, task) => (
              <option key={name} value={task}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <button class="gold" aria-disabled={isOff} onClick={() => isOff || go()}>
          {label}
        </button>
      </div>
      <small class="dim">
        {orders.length > 0 ? terms(game, orders, isBatch) : "No Miner is ready."}
        {chosen === undefined && " Choose a task to send the idle ones too."}
      </small>
    </>
  );
}

function terms({ beacon }: Game, orders: Order[], isBatch: boolean): string {
  if (!isBatch) {
    return `This game's contract takes one Miner at a time: ${plural(stepsOf(orders), "confirmation")}.`;
  }
  const prompts = `It takes ${plural(Math.ceil(orders.length / MAX_BATCH), "confirmation")}.`;
  return beacon || !orders.some(starts)
    ? prompts
    : `${prompts} The new tasks must then be sealed within ${duration(secondsToSeal())}: by your ` +
        "next collection, by anyone's next action, or with the button that you will be shown.";
}
