// A Miner's transactions on one page, one at a time.

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Call } from "@dungeon-miners/sdk/internal/calls/call";
import type { Order } from "@dungeon-miners/sdk/internal/calls/wish";
import { subjectOf } from "@dungeon-miners/sdk/internal/expansions";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../../chain/game";
import type { Entry, Purpose } from "../../chain/sending/entry";
import { isBusy, startJob, startTask } from "../../chain/sending/jobs";
import { account } from "../../chain/wallet";
import type { Expansion } from "../../router";
import { withAccount } from "../../ui/connect";
import { callJob } from "../../ui/transaction";

export interface Transactions {
  subject: string;
  busy: boolean;
  isOwner: boolean;
  /** Those that have landed, and that the player has yet to see. */
  results: Entry[];
  /** One call, before which nothing can have to go. */
  send: (call: Call) => void;
  /** With whatever must go first. A task, a draw or a training then brings the player to it. */
  order: (label: string, order: Order, purpose?: Purpose) => void;
  /** For what is not a transaction of the player's. */
  run: (label: string, task: () => Promise<unknown>) => void;
  /** The place where an action is followed, and a way to bring the player there. */
  activity: RefObject<HTMLDivElement | null>;
  showActivity: () => void;
}

export function useTransactions(game: Game, page: Expansion, miner: ListedMiner): Transactions {
  const subject = subjectOf(page, miner.id);
  const activity = useRef<HTMLDivElement>(null);
  const showActivity = (): void => {
    activity.current?.focus({ preventScroll: true });
    activity.current?.scrollIntoView();
  };
  return {
    subject,
    busy: isBusy(game, subject),
    isOwner: account.value?.address === miner.owner,
    results: game.journal.entries.value.filter(
      (entry) => entry.subject === subject && entry.outcome?.kind === "landed",
    ),
    send: (call) => withAccount(() => startJob(game, callJob(subject, call))),
    order(label, order, purpose) {
      const wish = { kind: "order", page, id: miner.id, order } as const;
      const begins = order.kind !== "collect" && order.kind !== "upgrade";
      const job = { subject, label, wish, purpose };
      withAccount(() => startJob(game, job, begins ? showActivity : undefined));
    },
    run: (label, task) => startTask(game, { subject, label }, task),
    activity,
    showActivity,
  };
}

/** What was last collected, until the Miner begins something else or the player leaves the page. */
export function useCollected(game: Game, transactions: Transactions): Entry | undefined {
  const entry = transactions.results.findLast(({ intent }) => intent.kind === "collect");
  const id = entry?.id;
  useEffect(() => {
    if (!id) return undefined;
    transactions.showActivity();
    return () => {
      // A reorg may have taken the result back, and then it is still to be told.
      if (game.journal.get(id)?.outcome) game.journal.dismiss(id);
    };
    // oxlint-disable-next-line exhaustive-deps -- `transactions` is new at each render
  }, [id]);
  return entry;
}

interface ButtonProps {
  transactions: Transactions;
  /** Whether it should go through. If not, the button is grey, and pressing it tells why. */
  isReady: boolean;
  onPress: () => void;
  /** For a button whose own words don't say what it acts on. */
  label?: string;
  class?: string;
  children: ComponentChildren;
}

export const ActionButton = ({
  transactions,
  isReady,
  onPress,
  label,
  class: kind = "",
  children,
}: ButtonProps): VNode => (
  <button
    class={`${kind} ${isReady && transactions.isOwner ? "gold" : ""}`}
    aria-label={label}
    aria-disabled={transactions.busy}
    onClick={() => transactions.busy || onPress()}
  >
    {children}
  </button>
);
