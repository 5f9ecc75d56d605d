import type { VNode } from "preact";
import { IDLE } from "../../chain/expeditions";
import { count, hours, percent, plural } from "../../format";
import { entry, tables } from "../../rules";
import { itemName, lotName } from "../../rules/items";
import { Art } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { Order } from "../expansion/orders";
import { ItemIcon } from "../expansion/parts";
import type { Camp } from "./camp";

const { resources, tasks, tasksPerCooldown, ticket } = tables.expeditions;

export function Tasks({ contract, id, state, prospects, orders, now }: Camp): VNode {
  const isCooling = now < state.coolsUntil;
  const left = tasksPerCooldown - (state.tasks % tasksPerCooldown);
  return (
    <Panel title="Tasks">
      <ul class="tiles tasks">
        {prospects.forecasts.map(({ seconds, yields, ticketChance, worth }, task) => (
          <li key={task}>
            <div class={`emblem floor-${task}`}>
              <Art subject={{ of: "task", id: task }} />
            </div>
            <h3>{entry(tasks, task)}</h3>
            <p class="terms">
              <span>{hours(seconds)}</span>{" "}
              <span class="dim">Worth {count(Math.round(worth))}</span>
            </p>
            <ul class="odds">
              {yields.map((lot) => (
                <li key={lot.id}>
                  <ItemIcon id={lot.id} /> {lotName(lot)} <span>{percent(lot.chance, 3)}</span>
                </li>
              ))}
              {ticketChance > 0 && (
                <li>
                  <ItemIcon id={ticket} /> A ticket too <span>{percent(ticketChance, 3)}</span>
                </li>
              )}
            </ul>
            <Order
              orders={orders}
              label={`Start ${entry(tasks, task)}`}
              isReady={state.action === IDLE && !isCooling}
              onPress={() => orders.give(contract.call("startTask", [id, task]), orders.showStage)}
            >
              Start
            </Order>
          </li>
        ))}
      </ul>
      <small class="dim">
        {!isCooling && `The tools cool down after ${plural(left, "more task")}. `}A task brings one
        of its resources. Its worth is the average, counting{" "}
        {resources
          .map((resource) => `${itemName(resource.id)} as ${count(resource.worth)}`)
          .join(", ")}
        .
      </small>
    </Panel>
  );
}
