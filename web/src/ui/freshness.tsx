// On every page: that what it shows may be out of date, and why.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Missing } from "@dungeon-miners/sdk/internal/view";
import type { Game } from "../chain/game";
import { count, duration } from "../format";
import { useElapsed, useTicking } from "./hooks";
import { Trouble } from "./trouble";

/** Rounds that come sooner than this are not worth a word. */
const CATCHING_UP_MS = 2000;

export function FreshnessNotice({ game }: { game: Game }): VNode | null {
  const { outage, missing, block, confirmedAt } = game.feed.view.value.freshness;
  const isSlow = useElapsed(CATCHING_UP_MS, !!missing);
  if (outage) {
    return (
      <Trouble problem={outage} retry={() => void game.feed.refresh()}>
        <LastConfirmed block={block} at={confirmedAt} />
      </Trouble>
    );
  }
  if (!missing || !(missing.isUnserved || isSlow)) return null;
  const { supply, unsealed, hashes } = game.head.value;
  const known = supply - unsealed + hashes.size;
  return (
    <section class="notice" aria-label="Out of date" aria-live="polite">
      <strong>{cause(missing)}</strong>
      <p>
        So this may be out of date: it shows the game{" "}
        {known > 0 ? `as it was when Miner #${known} entered` : "before its first Miner entered"}.
        Since then Miners may have moved on, died, escaped or won. {remedy(missing)}
      </p>
    </section>
  );
}

function cause({ round, isUnserved, problem }: Missing): string {
  if (round === null) return "More rounds are waiting than this site can read";
  if (problem) return `The beacon's rounds can't be checked. ${problem.message}`;
  return isUnserved ? "No relay of the beacon answers" : "Reading the beacon's rounds";
}

function remedy({ round, entries }: Missing): string {
  if (round === null) return `${count(entries)} more show once the next mints have sealed these.`;
  return `Nothing is lost: round ${count(round)} shows here as soon as it can be read.`;
}

function LastConfirmed({ block, at }: { block: bigint; at: number }): VNode {
  const [shownAt] = useState(() => Math.floor(Date.now() / 1000));
  const seconds = useTicking(shownAt, Infinity) - at / 1000;
  return (
    <small aria-live="off">
      This page shows the game at block {count(block)}, {duration(seconds)} ago.
    </small>
  );
}
