// The wait for an open action's result.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Reading } from "../../chain/expansions";
import type { Game } from "../../chain/game";
import { probesOf } from "../../chain/probes";
import type { Call } from "../../chain/sending/prepare";
import { NO_ROUND_YET } from "../../generated/constants";
import { type Loaded, useLoad, useWatch } from "../../ui/hooks";
import { RoundCountdown } from "../../ui/round-countdown";
import { Waiting } from "../../ui/trouble";
import type { Transactions } from "./transactions";

/** A page's state, kept up to date. A round comes without a block, so a due one is asked for at each poll. */
export function useReading<T extends { outcome: unknown }>(
  game: Game,
  { views, read }: Reading<T>,
  roundOf: (state: T) => bigint,
): Loaded<T> {
  const { beacon } = game;
  useWatch(game, views);
  const loaded = useLoad(read, [game.head.value, probesOf(views).join()]);
  const { value, retry } = loaded;
  const round = value && roundOf(value);
  const isMissing = beacon && round && !value.outcome;
  const dueAt = isMissing && beacon.timeOf(round) <= beacon.time.value && beacon.time.value;
  useEffect(() => {
    if (dueAt) retry();
    // oxlint-disable-next-line exhaustive-deps -- `retry` is new at each render
  }, [dueAt]);
  return loaded;
}

interface Props {
  game: Game;
  transactions: Transactions;
  /** In a beacon game, the action's round. */
  startBlock: bigint;
  fixRound: Call;
}

export function Undecided({ game: { beacon }, transactions, startBlock, fixRound }: Props): VNode {
  if (!beacon) return <Waiting>The next block decides it</Waiting>;
  if (startBlock !== NO_ROUND_YET) return <RoundCountdown beacon={beacon} round={startBlock} />;
  return (
    <>
      <p>It began through the delayed inbox, so it has no round of the beacon yet.</p>
      <button
        class="gold"
        aria-disabled={transactions.busy}
        onClick={() => transactions.send(fixRound)}
      >
        Give it a round
      </button>
    </>
  );
}
