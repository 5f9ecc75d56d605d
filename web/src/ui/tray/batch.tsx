// What a transaction for many Miners brought.

import type { VNode } from "preact";
import { LOST } from "../../chain/earlier/block-hashes";
import { SealReminder } from "../../chain/earlier/notices";
import type { Game } from "../../chain/game";
import type { Entry } from "../../chain/sending/entry";
import { isRunning } from "../../chain/sending/operations";
import { eventsOf } from "../../chain/sending/journal";
import { plural } from "../../format";
import { NOTHING, UPGRADE } from "../../generated/constants";
import { tables } from "../../rules";
import { amountText } from "../../rules/items";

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
  const close = (): void => entries.forEach(({ id }) => game.journal.dismiss(id));
  return (
    <section class="notice good" aria-label="Expeditions">
      <Brought entries={entries} />
      <SealReminder game={game} entry={last} />
      {!isRunning(last.subject) && (
        <div class="buttons">
          <button onClick={close}>Close</button>
        </div>
      )}
    </section>
  );
}
