import type { VNode } from "preact";
import { IDLE } from "@dungeon-miners/sdk/internal/generated/constants";
import { itemName, amountText } from "@dungeon-miners/sdk/internal/rules/items";
import { count, hours, percent, plural } from "../../format";
import { entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { ActionButton } from "../expansion/transactions";
import { ItemIcon } from "../expansion/parts";
import type { ExpeditionProps } from "./props";

const { cooldownSeconds, resources, tasks, tasksPerCooldown, ticket } = tables.expeditions;

export function Tasks({ id, state, odds, transactions, now }: ExpeditionProps): VNode {
  const isCooling = now < state.coolsUntil;
  const left = tasksPerCooldown - (state.tasks % tasksPerCooldown);
  const rest = hours(cooldownSeconds);
  return (
    <Panel title="Tasks">
      {left === 1 && (
        <p class="notice">
          After its next task the tools cool down, and it can start no other for {rest}.
        </p>
      )}
      <ul class="tiles tasks">
        {odds.forecasts.map(({ seconds, yields, ticketChance, worth }, task) => (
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
              {yields.map((item) => (
                <li key={item.id}>
                  <ItemIcon id={item.id} /> {amountText(item)}{" "}
                  <span>{percent(item.chance, 3)}</span>
                </li>
              ))}
              {ticketChance > 0 && (
                <li>
                  <ItemIcon id={ticket} /> A ticket too <span>{percent(ticketChance, 3)}</span>
                </li>
              )}
            </ul>
            <ActionButton
              transactions={transactions}
              label={`Start ${entry(tasks, task)}`}
              isReady={state.action === IDLE && !isCooling}
              onPress={() =>
                transactions.order(`Send Miner #${id} on ${entry(tasks, task)}`, {
                  kind: "start",
                  task,
                })
              }
            >
              Start
            </ActionButton>
          </li>
        ))}
      </ul>
      <small class="dim">
        {!isCooling && `The tools cool down after ${plural(left, "more task")}. `}A task brings one
        of the resources that it lists. “Worth” compares tasks by what they bring on average,
        counting{" "}
        {resources
          .map((resource) => `${itemName(resource.id)} as ${count(resource.worth)}`)
          .join(", ")}
        .
      </small>
    </Panel>
  );
}
