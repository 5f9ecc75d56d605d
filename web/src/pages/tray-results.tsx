// What the tray tells of a transaction that has landed.

import type { VNode } from "preact";
import { SealReminder } from "../chain/earlier/notices";
import type { Game } from "../chain/game";
import { mintedId } from "../chain/mint";
import type { Entry } from "../chain/sending/entry";
import { expansionHref, minerHref } from "../router";
import { useOwners } from "../ui/holdings";
import { Owner } from "../ui/parts";
import { Brought } from "../ui/tray/batch";
import { Payouts } from "../ui/tray/prize";
import { Haul } from "./expeditions/activity";
import { Given } from "./season/sponsor";
import { Gains } from "./training/activity";

interface Props {
  game: Game;
  entry: Entry;
}

/** What the batches of one job have brought so far. */
export function Batches({ game, entries }: { game: Game; entries: Entry[] }): VNode | null {
  const [first, ...later] = entries.filter(
    ({ intent, outcome }) => intent.kind === "batch" && outcome?.kind === "landed",
  );
  return first ? (
    <>
      <Brought entries={[first, ...later]} />
      <SealReminder game={game} entry={first} />
    </>
  ) : null;
}

function Minted({ game, entry, id }: Props & { id: number }): VNode {
  const owner = useOwners(game, [id])?.get(id);
  return (
    <p>
      It has landed: <a href={minerHref(id)}>Miner #{id}</a>
      {owner === entry.from
        ? " is yours"
        : owner && (
            <>
              , which now belongs to <Owner address={owner} />
            </>
          )}
      .
    </p>
  );
}

export function Result({ game, entry }: Props): VNode | null {
  const { intent } = entry;
  switch (intent.kind) {
    case "mint":
      return <Minted game={game} entry={entry} id={mintedId(entry) ?? 0} />;
    case "action":
      return <SealReminder game={game} entry={entry} />;
    case "collect":
      return (
        <p>
          {intent.page === "training" ? <Gains entry={entry} /> : <Haul entry={entry} />}{" "}
          <a href={expansionHref(intent.page, intent.id)}>Go to Miner #{intent.id}.</a>
        </p>
      );
    case "claim":
    case "withdraw":
      return <Payouts game={game} entry={entry} />;
    case "gift":
      return <Given entry={entry} />;
    case "batch":
    case "step":
    case "upgrade":
      return null;
  }
}
