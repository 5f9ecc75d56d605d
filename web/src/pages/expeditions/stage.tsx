// What the Miner is doing now: a task, a draw or the cooldown, and what it last brought back.

import type { VNode } from "preact";
import { DRAW, IDLE, NOTHING, type Outcome, RELIC, TASK, UPGRADE } from "../../chain/expeditions";
import { skipTime } from "../../chain/shortcuts";
import type { Events } from "../../chain/transact";
import { clock } from "../../format";
import { entry, tables } from "../../rules";
import { itemName, lotName } from "../../rules/items";
import type { Subject } from "../../generated/protocol";
import { Art } from "../../ui/art";
import { MinerPicture } from "../../ui/miner-cards";
import { Bar, Panel } from "../../ui/parts";
import { Waiting } from "../../ui/trouble";
import { Order, useCollected } from "../expansion/orders";
import { Unsealed } from "../expansion/parts";
import type { Camp } from "./camp";

const { assets, cooldownSeconds, tasks, tasksPerCooldown, ticket } = tables.expeditions;

export function Stage(camp: Camp): VNode {
  const { state, orders, now } = camp;
  const [last, setLast] = useCollected<Outcome>(orders, state.startBlock);
  const onCollected = (events: Events): void =>
    setLast(events.find((event) => event.eventName === "Collected")?.args);
  const isIdle = state.action === IDLE;
  return (
    <div class="stage" ref={orders.stage} tabIndex={-1}>
      {!isIdle && <Open {...camp} onCollected={onCollected} />}
      {isIdle && last && (
        <Panel title="Collected" class="prize centred">
          <output class="revealed">
            <Loot outcome={last} />
          </output>
        </Panel>
      )}
      {isIdle && now < state.coolsUntil && (
        <Panel title="The tools are cooling down">
          <Countdown {...camp} until={state.coolsUntil} length={cooldownSeconds} />
          <p class="dim">
            They rest after every {tasksPerCooldown} tasks. Upgrades, the lottery and training go on
            meanwhile.
          </p>
          <div class="buttons">
            <Skip {...camp} until={state.coolsUntil} />
          </div>
        </Panel>
      )}
    </div>
  );
}

function Open(camp: Camp & { onCollected: (events: Events) => void }): VNode {
  const { game, contract, miner, id, state, prospects, orders, now, onCollected } = camp;
  const { action, task, endsAt, outcome } = state;
  const isAway = now < endsAt;
  // A draw's result is public, but its owner is left the surprise.
  const isSurprise = action === DRAW && orders.isOwner && outcome?.kind !== NOTHING;
  const title =
    action === TASK ? `${isAway ? "Out on" : "Back from"} ${entry(tasks, task)}` : "A lottery draw";
  return (
    <Panel title={title} class={isAway ? "" : "prize"}>
      <Unsealed game={game} orders={orders} {...state} seal={contract.call("seal", [])} />
      <div class="errand">
        <div class={`scene floor-${task} ${isAway ? "working" : ""}`}>
          <MinerPicture game={game} miner={{ ...miner, chamber: 0 }} of="sprite" />
          <Art
            subject={action === TASK ? { of: "task", id: task } : { of: "itemIcon", id: ticket }}
            class="goal"
          />
        </div>
        <div class="stack">
          {action === TASK && (
            <Countdown {...camp} until={endsAt} length={entry(prospects.forecasts, task).seconds} />
          )}
          {!outcome ? (
            <Waiting>The next block decides it</Waiting>
          ) : isSurprise ? (
            <p>The ticket is drawn. Collect it to see what you have won.</p>
          ) : (
            <div class="brings">
              <span class="dim">It brings</span> <Loot outcome={outcome} />
            </div>
          )}
          <div class="buttons">
            <Order
              orders={orders}
              class="big"
              isReady={!isAway && !!outcome}
              onPress={() => orders.give(contract.call("collect", [id]), onCollected)}
            >
              Collect
            </Order>
            <Skip {...camp} until={endsAt} />
          </div>
        </div>
      </div>
    </Panel>
  );
}

function Countdown({ now, until, length }: Camp & { until: bigint; length: number }): VNode {
  const left = Math.max(0, Number(until) - now);
  return (
    <div class="countdown">
      <span role="timer">{left > 0 ? clock(left) : "Done"}</span>
      <Bar share={1 - left / length} kind="" />
    </div>
  );
}

function Skip({ game, orders, now, until }: Camp & { until: bigint }): VNode | null {
  if (!game.isDev || now >= until) return null;
  const skip = (): Promise<void> => skipTime(game, Number(until) - now).then(() => game.refresh());
  return (
    <button aria-disabled={orders.busy} onClick={() => orders.run(skip)}>
      Skip the wait (dev chain)
    </button>
  );
}

function prizes({ kind, id: bigId, amount, ticket: hasTicket }: Outcome): [Subject, string][] {
  const id = Number(bigId);
  if (kind === RELIC) return [[{ of: "item", id }, itemName(id)]];
  if (kind === UPGRADE) {
    const { name, levels } = entry(assets, id);
    return [
      [
        { of: "asset", id, rarity: amount },
        `A free upgrade: ${entry(levels, amount).rarity} ${name}`,
      ],
    ];
  }
  const lots = [{ id, amount }, ...(hasTicket ? [{ id: ticket, amount: 1 }] : [])];
  return lots.map((lot) => [{ of: "itemIcon", id: lot.id }, lotName(lot)]);
}

const Loot = ({ outcome }: { outcome: Outcome }): VNode =>
  outcome.kind === NOTHING ? (
    <span>Nothing, as its block's hash was not stored in time.</span>
  ) : (
    <span class="loot">
      {prizes(outcome).map(([subject, name]) => (
        <strong key={name}>
          <Art subject={subject} />
          {name}
        </strong>
      ))}
    </span>
  );
