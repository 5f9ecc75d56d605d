// All of a player's finished Miners at once.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { NothingNew } from "../../chain/earlier/notices";
import { type Availability, availabilityOf } from "../../chain/expansions";
import { collectAll, MANY_SUBJECT, ordersFor } from "../../chain/expansions/many";
import type { Rolls } from "../../chain/expansions/rolls";
import type { Game } from "../../chain/game";
import { isBusy, runOperation } from "../../chain/sending/operations";
import { count, plural } from "../../format";
import { MAX_BATCH } from "../../generated/constants";
import { tables } from "../../rules";
import { useLoad } from "../../ui/hooks";
import { Figure, Panel } from "../../ui/parts";
import { Await } from "../../ui/trouble";
import { expansionPlan } from "../expansion/transactions";

const STATES: Record<Availability, string> = {
  ready: "Ready",
  out: "Out",
  cooling: "Cooling",
  idle: "Idle",
};

interface Props {
  game: Game;
  ids: number[];
}

export function AllMiners({ game, ids }: Props): VNode {
  const { expansions, feed } = game;
  const loaded = useLoad(async () => {
    await expansions.readStates(ids);
    return (await expansions.expeditions()).rolls;
  }, [ids.join(), feed.outage.value]);
  return (
    <>
      <Panel title="Your expeditions">
        <Await loaded={loaded}>{(rolls) => <Orders game={game} ids={ids} rolls={rolls} />}</Await>
      </Panel>
      {loaded.value?.canBegin === false && <NothingNew />}
    </>
  );
}

function Orders({ game, ids, rolls }: Props & { rolls: Rolls }): VNode {
  const [chosen, choose] = useState<number>();
  const now = game.feed.time.value;
  const states = ids.flatMap((id) => game.expansions.states.value.get(id) ?? []);
  const orders = ordersFor(rolls, states, now, chosen);
  const isSendOnly = orders.length > 0 && orders.every(({ open }) => !open);
  const label = isSendOnly
    ? `Send out ${plural(orders.length, "Miner")}`
    : `Collect all${rolls.canBegin ? " and send out again" : ""}`;
  const isOff = orders.length === 0 || isBusy(game, MANY_SUBJECT);
  const go = (): void => {
    const wanted = orders.map(({ id }) => id);
    const planOf = expansionPlan(game, MANY_SUBJECT, Math.max(...wanted) + tables.lastChamber);
    runOperation(
      game,
      planOf(label, (operation) => collectAll(operation, wanted, chosen)),
    );
  };
  const figures = (
    <dl class="figures small">
      {Object.entries(STATES).map(([availability, name]) => (
        <Figure key={name} label={name}>
          {count(states.filter((state) => availabilityOf(state, now) === availability).length)}
        </Figure>
      ))}
    </dl>
  );
  if (!rolls.canBatch)
    return (
      <>
        {figures}
        <small class="dim">Open each Miner to collect for it.</small>
      </>
    );
  const prompts = plural(Math.ceil(orders.length / MAX_BATCH), "confirmation");
  return (
    <>
      {figures}
      <div class="buttons">
        {rolls.canBegin && <TaskChoice chosen={chosen} choose={choose} />}
        <button class="gold" aria-disabled={isOff} onClick={() => isOff || go()}>
          {label}
        </button>
      </div>
      <small class="dim">
        {orders.length > 0 ? `It takes ${prompts}.` : "No Miner is ready."}
        {rolls.canBegin && chosen === undefined && " Choose a task to send the idle ones too."}
      </small>
    </>
  );
}

const TaskChoice = (props: { chosen?: number; choose: (task?: number) => void }): VNode => (
  <label>
    Send them on
    <select
      value={props.chosen ?? -1}
      onChange={({ currentTarget: { selectedIndex } }) =>
        props.choose(selectedIndex > 0 ? selectedIndex - 1 : undefined)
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
);
