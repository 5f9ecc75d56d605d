// What the Miner is doing now: a task, a draw or the cooldown, and what it last brought back.

import type { VNode } from "preact";
import { LOST } from "@dungeon-miners/sdk/internal/earlier/block-hashes";
import type { Outcome } from "@dungeon-miners/sdk/internal/expansions/expeditions";
import {
  DRAW,
  IDLE,
  NOTHING,
  RELIC,
  TASK,
  UPGRADE,
} from "@dungeon-miners/sdk/internal/generated/constants";
import type { Subject } from "@dungeon-miners/sdk/internal/generated/protocol";
import { itemName, amountText } from "@dungeon-miners/sdk/internal/rules/items";
import { SealResult } from "../../chain/earlier/notices";
import { skipTime } from "../../chain/dev-chain";
import type { Entry } from "../../chain/sending/entry";
import { reportOf } from "../../chain/sending/report";
import { clock } from "../../format";
import { entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { MinerPicture } from "../../ui/miner-cards";
import { Bar, Panel } from "../../ui/parts";
import { Undecided } from "../expansion/round";
import { ActionButton, useCollected } from "../expansion/transactions";
import type { ExpeditionProps } from "./props";

const { assets, cooldownSeconds, tasks, tasksPerCooldown, ticket } = tables.expeditions;

export function Activity(props: ExpeditionProps): VNode {
  const { game, state, transactions, now } = props;
  const last = useCollected(game, transactions);
  const isIdle = state.action === IDLE;
  return (
    <div class="activity" ref={transactions.activity} tabIndex={-1}>
      {!isIdle && <Open {...props} />}
      {isIdle && last && (
        <Panel title="Collected" class="prize centred">
          <output class="revealed">
            <Haul entry={last} />
          </output>
        </Panel>
      )}
      {isIdle && now < state.coolsUntil && (
        <Panel title="The tools are cooling down">
          <Countdown {...props} until={state.coolsUntil} length={cooldownSeconds} />
          <p class="dim">
            They rest after every {tasksPerCooldown} tasks. Upgrades, the lottery and training go on
            meanwhile.
          </p>
          <div class="buttons">
            <Skip {...props} until={state.coolsUntil} />
          </div>
        </Panel>
      )}
    </div>
  );
}

function Open(props: ExpeditionProps): VNode {
  const { game, contract, miner, id, state, odds, transactions, now } = props;
  const { action, task, endsAt, outcome, round } = state;
  const label = `Collect Miner #${id}'s ${action === TASK ? "task" : "draw"}`;
  const purpose = { kind: "collect", page: "expeditions", id: miner.id } as const;
  const { rolls } = contract;
  const isAway = now < endsAt;
  // A draw's result is public, but its owner is left the surprise.
  const isSurprise = action === DRAW && transactions.isOwner && outcome?.kind !== NOTHING;
  const title =
    action === TASK ? `${isAway ? "Out on" : "Back from"} ${entry(tasks, task)}` : "A lottery draw";
  return (
    <Panel title={title} class={isAway ? "" : "prize"}>
      {!rolls.beacon && (
        <SealResult
          game={game}
          subject={transactions.subject}
          contract={contract.address}
          block={round}
        />
      )}
      <div class="open-action">
        <div class={`scene floor-${task} ${isAway ? "working" : ""}`}>
          <MinerPicture game={game} miner={{ ...miner, chamber: 0 }} of="sprite" />
          <Art
            subject={action === TASK ? { of: "task", id: task } : { of: "itemIcon", id: ticket }}
            class="goal"
          />
        </div>
        <div class="stack">
          {action === TASK && (
            <Countdown {...props} until={endsAt} length={entry(odds.forecasts, task).seconds} />
          )}
          {!outcome && rolls.beacon && isAway ? (
            <p class="dim">
              The beacon decides what it brings when it is back. Collect it any time after.
            </p>
          ) : !outcome ? (
            <Undecided
              {...{ rolls, transactions, round }}
              fixRound={contract.call("Give it a round", "fixRound", [id])}
            />
          ) : isSurprise ? (
            <p>The ticket is drawn. Collect it to see what you have won.</p>
          ) : (
            <div class="brings">
              <span class="dim">It brings</span> <Loot outcome={outcome} />
            </div>
          )}
          <div class="buttons">
            <ActionButton
              transactions={transactions}
              class="big"
              isReady={!isAway && !!outcome}
              onPress={() => transactions.order(label, { kind: "collect" }, purpose)}
            >
              Collect
            </ActionButton>
            <Skip {...props} until={endsAt} />
          </div>
        </div>
      </div>
    </Panel>
  );
}

function Countdown({
  now,
  until,
  length,
}: ExpeditionProps & { until: bigint; length: number }): VNode {
  const left = Math.max(0, Number(until) - now);
  return (
    <div class="countdown">
      <span role="timer">{left > 0 ? clock(left) : "Done"}</span>
      <Bar share={1 - left / length} kind="" />
    </div>
  );
}

function Skip({
  game,
  transactions,
  now,
  until,
}: ExpeditionProps & { until: bigint }): VNode | null {
  if (!game.isDev || now >= until) return null;
  const skip = (): Promise<void> =>
    skipTime(game, Number(until) - now).then(() => game.feed.refresh());
  return (
    <button
      aria-disabled={transactions.busy}
      onClick={() => transactions.run("Skip the wait", skip)}
    >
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
  const items = [{ id, amount }, ...(hasTicket ? [{ id: ticket, amount: 1 }] : [])];
  return items.map((item) => [{ of: "itemIcon", id: item.id }, amountText(item)]);
}

/** What a collection brought. */
export function Haul({ entry: collection }: { entry: Entry }): VNode | null {
  const [brought] = reportOf(collection).brought;
  return brought ? <Loot outcome={{ ...brought, id: BigInt(brought.id) }} /> : null;
}

const Loot = ({ outcome }: { outcome: Outcome }): VNode =>
  outcome.kind === NOTHING ? (
    <span>Nothing: it was lost. {LOST}</span>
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
