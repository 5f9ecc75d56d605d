// The wait for an open action's result.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Call } from "@dungeon-miners/sdk/internal/calls/call";
import type { Reading } from "@dungeon-miners/sdk/internal/expansions/contracts";
import type { Roll, Rolls } from "@dungeon-miners/sdk/internal/expansions/rolls";
import { NO_ROUND_YET } from "@dungeon-miners/sdk/internal/generated/constants";
import { keyOf } from "@dungeon-miners/sdk/internal/rpc/views";
import type { Game } from "../../chain/game";
import { type Loaded, useLoad, useWatch } from "../../ui/hooks";
import { RoundCountdown } from "../../ui/round-countdown";
import { Waiting } from "../../ui/trouble";
import type { Transactions } from "./transactions";

/** A page's state, kept up to date. A round comes without a block, so a due one is asked for at each poll. */
export function useReading<T extends Roll<unknown>>(
  game: Game,
  { views, read }: Reading<T>,
): Loaded<T> {
  useWatch(game, views);
  const loaded = useLoad(read, [game.head.value, views.map(keyOf).join()]);
  const { value, retry } = loaded;
  const now = game.feed.time.value;
  const dueAt = (value?.awaitedFrom ?? Infinity) <= now && now;
  useEffect(() => {
    if (dueAt) retry();
    // oxlint-disable-next-line exhaustive-deps -- `retry` is new at each render
  }, [dueAt]);
  return loaded;
}

interface Props {
  rolls: Rolls;
  transactions: Transactions;
  round: bigint;
  fixRound: Call;
}

export function Undecided({ rolls: { beacon }, transactions, round, fixRound }: Props): VNode {
  if (!beacon) return <Waiting>The next block decides it</Waiting>;
  if (round !== NO_ROUND_YET) return <RoundCountdown beacon={beacon} round={round} />;
  return (
    <>
      <p>
        It was sent by way of the parent chain, so no round of the beacon has been chosen to decide
        it yet. Anyone can give it one, for the gas alone.
      </p>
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
