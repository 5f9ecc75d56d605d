// A Miner's transactions on one page, one at a time.

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { sealThrough } from "../../chain/beacon/calls";
import { expansionAt, sealResult, secondsToSeal, subjectOf } from "../../chain/expansions";
import type { Game } from "../../chain/game";
import { Problem, revertOf } from "../../chain/problems";
import type { Entry, Intent } from "../../chain/sending/entry";
import { isBusy, type Plan, runErrand } from "../../chain/sending/errands";
import type { Call } from "../../chain/sending/prepare";
import { type Errand, SEAL, send } from "../../chain/sending/send";
import type { ListedMiner } from "../../chain/tokens/cache";
import { account } from "../../chain/wallet";
import { duration } from "../../format";
import type { Expansion } from "../../router";
import { withAccount } from "../../ui/connect";

const UNSEALED_RUN = new Problem(
  "seal",
  "The chain does not know yet that this run is over",
  "The next mint stores its last chambers. Or seal them now, for the gas alone.",
);

export interface Transactions {
  subject: string;
  busy: boolean;
  isOwner: boolean;
  /** Those that have landed, and that the player has yet to see. */
  results: Entry[];
  send: (call: Call, intent?: Intent) => void;
  /** Begins a task, a draw or a training, and seals it if the game has no beacon. */
  begin: (call: Call) => void;
  /** For what is not a transaction of the player's. */
  run: (label: string, task: () => Promise<unknown>) => void;
  /** The place where an action is followed, and a way to bring the player there. */
  activity: RefObject<HTMLDivElement | null>;
  showActivity: () => void;
}

/** A draw or a task keeps its result only if its block's hash is stored, so that is done at once. */
async function seal(errand: Errand, { to, outcome }: Entry): Promise<void> {
  const unsealed = await expansionAt(errand.game, to).read("unsealedBlock", []);
  if (String(unsealed) !== outcome?.placed?.block) return;
  errand.say("It has begun. Confirm the seal that keeps its result, for the gas alone");
  await send(errand, sealResult(errand.game, to));
}

export function useTransactions(
  game: Game,
  page: Expansion,
  miner: ListedMiner,
  approval?: Call,
): Transactions {
  const subject = subjectOf(page, miner.id);
  const activity = useRef<HTMLDivElement>(null);
  const showActivity = (): void => {
    activity.current?.focus({ preventScroll: true });
    activity.current?.scrollIntoView();
  };
  const sealRun = (errand: Errand): Promise<unknown> =>
    game.beacon ? sealThrough(errand, game.beacon, miner.id + miner.chamber) : send(errand, SEAL);

  const planOf = (label: string, task: Plan["task"], first?: Plan["task"]): Plan => ({
    subject,
    label,
    async task(errand) {
      await first?.(errand);
      errand.say();
      await task(errand).catch((error: unknown) => {
        // These pages open only for a run that is over, which a beacon game learns at the seal.
        throw game.beacon && revertOf(error)?.errorName === "RunNotOver" ? UNSEALED_RUN : error;
      });
    },
    cure({ kind }) {
      if (kind === "seal") return planOf("Seal the run, and go on", task, sealRun);
      if (kind !== "approval" || !approval) return undefined;
      return planOf("Approve, and train", task, (errand) => send(errand, approval));
    },
  });
  const start = (label: string, task: Plan["task"]): void =>
    withAccount(() => runErrand(game, planOf(label, task)));

  return {
    subject,
    busy: isBusy(game, subject),
    isOwner: account.value?.address === miner.owner,
    results: game.journal.entries.value.filter(
      (entry) => entry.subject === subject && entry.outcome?.kind === "landed",
    ),
    send: (call, intent) => start(call.label, (errand) => send(errand, { ...call, intent })),
    begin: (call) =>
      start(call.label, async (errand) => {
        const intent = game.beacon ? undefined : ({ kind: "action", page, id: miner.id } as const);
        const entry = await send(errand, { ...call, intent });
        showActivity();
        if (intent) await seal(errand, entry);
      }),
    run: (label, task) => runErrand(game, { subject, label, task }),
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

/** Told before an action begins. */
export const SealTerms = ({ game }: { game: Game }): VNode | null =>
  game.beacon ? null : (
    <small>
      This takes two confirmations: the second seals the result. Unsealed, the result and its cost
      can be lost after {duration(secondsToSeal())}.
    </small>
  );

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
