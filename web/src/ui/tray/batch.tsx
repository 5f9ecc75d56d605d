// What a transaction for many Miners brought, and the seal that its new tasks need.

import type { VNode } from "preact";
import type { Game } from "../../chain/game";
import type { Entry } from "../../chain/sending/entry";
import { isRunning } from "../../chain/sending/errands";
import { eventsOf } from "../../chain/sending/journal";
import { plural } from "../../format";
import { NOTHING, UPGRADE } from "../../generated/constants";
import { tables } from "../../rules";
import { amountText } from "../../rules/items";
import { LOST, SealDeadline, useKeeping } from "./unsealed";

function Brought({ entries }: { entries: Entry[] }): VNode {
  const events = entries.flatMap(eventsOf);
  const outcomes = events.flatMap(({ eventName, args }) =>
    eventName === "Collected" ? [args] : [],
  );
  const totals = new Map<number, number>();
  const add = (id: number, amount: number): void =>
    void totals.set(id, (totals.get(id) ?? 0) + amount);
  for (const { kind, id, amount, ticket } of outcomes) {
    if (kind !== NOTHING && kind !== UPGRADE) add(Number(id), amount);
    if (ticket) add(tables.expeditions.ticket, 1);
  }
  const having = (wanted: number): number => outcomes.filter(({ kind }) => kind === wanted).length;
  const things = [...totals]
    .sort(([a], [b]) => a - b)
    .map(([id, amount]) => amountText({ id, amount }));
  if (having(UPGRADE) > 0) things.push(plural(having(UPGRADE), "free upgrade"));
  const sent = events.filter(({ eventName }) => eventName === "TaskStarted").length;
  return (
    <p>
      {things.length > 0 && `Collected ${things.join(", ")}. `}
      {having(NOTHING) > 0 && `For ${plural(having(NOTHING), "Miner")} it was too late. ${LOST} `}
      {sent > 0 && `Sent out ${plural(sent, "Miner")}.`}
    </p>
  );
}

/** All such transactions that have landed are told as one. `last` is the newest. */
export function BatchResult(props: { game: Game; entries: Entry[]; last: Entry }): VNode {
  const { game, entries, last } = props;
  const hasStarted = eventsOf(last).some(({ eventName }) => eventName === "TaskStarted");
  const { keeping, block } = useKeeping(game, last, hasStarted && !game.beacon);
  const close = (
    <button onClick={() => entries.forEach(({ id }) => game.journal.dismiss(id))}>
      {keeping === "open" ? "Not now" : "Close"}
    </button>
  );
  return (
    <section class={`notice ${keeping === "lost" ? "bad" : "good"}`} aria-label="Expeditions">
      <Brought entries={entries} />
      {keeping === "lost" && <p>The new tasks were lost. {LOST}</p>}
      {isRunning(last.subject) ? null : keeping === "open" ? (
        <SealDeadline game={game} subject={last.subject} contract={last.to} block={block}>
          {close}
        </SealDeadline>
      ) : (
        <div class="buttons">{close}</div>
      )}
    </section>
  );
}
