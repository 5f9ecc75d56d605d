// What one press brought for many Miners.

import type { VNode } from "preact";
import { LOST } from "@dungeon-miners/sdk/internal/earlier/block-hashes";
import { NOTHING, RELIC, UPGRADE } from "@dungeon-miners/sdk/internal/generated/constants";
import { amountsOf, amountText } from "@dungeon-miners/sdk/internal/rules/items";
import type { Entry } from "../../chain/sending/entry";
import { reportOf } from "../../chain/sending/report";
import { plural } from "../../format";

/** `entries` are the landed batches of one job. */
export function Brought({ entries: [first, ...later] }: { entries: [Entry, ...Entry[]] }): VNode {
  const { brought, total, started } = reportOf(first, ...later);
  const having = (wanted: number): typeof brought => brought.filter(({ kind }) => kind === wanted);
  const things = [...amountsOf(total), ...having(RELIC)].map(amountText);
  const [upgrades, lost] = [having(UPGRADE).length, having(NOTHING).length];
  if (upgrades > 0) things.push(plural(upgrades, "free upgrade"));
  return (
    <p>
      {things.length > 0 && `Collected ${things.join(", ")}. `}
      {lost > 0 && `For ${plural(lost, "Miner")} it was too late. ${LOST} `}
      {started.length > 0 && `Sent out ${plural(started.length, "Miner")}.`}
    </p>
  );
}
