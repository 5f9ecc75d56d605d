// A Miner's transactions on one page, one at a time.

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Address } from "viem";
import { sealThrough } from "../../chain/beacon/calls";
import { secondsToSeal, subjectOf } from "../../chain/expansions";
import { purseOf } from "../../chain/expeditions";
import type { Game } from "../../chain/game";
import { required } from "../../chain/probes";
import { Problem, revertOf } from "../../chain/problems";
import type { Entry, Intent } from "../../chain/sending/entry";
import { isBusy, type Plan, runErrand } from "../../chain/sending/errands";
import type { Call } from "../../chain/sending/prepare";
import { type Errand, SEAL, send } from "../../chain/sending/send";
import { sealAction } from "../../chain/sending/sealing";
import type { ListedMiner } from "../../chain/tokens/cache";
import { account } from "../../chain/wallet";
import { duration } from "../../format";
import type { Expansion } from "../../router";
import { type Amount, amountText, lackOf } from "../../rules/items";
import { withAccount } from "../../ui/connect";

const UNSEALED_RUN = new Problem(
  "seal",
  "The chain does not know yet that this run is over",
  "The next mint stores its last chambers. Or seal them now, for the gas alone.",
);

/** The contracts would name only the first item that is short, and training its approval before that. */
async function requireFunds(game: Game, owner: Address, cost: Amount[]): Promise<void> {
  // The page's own figures may be a poll behind.
  const purse = purseOf(await game.roster.expeditions(), owner);
  const lacking = lackOf(required(purse, await game.glance([purse])), cost);
  if (lacking.length === 0) return;
  const list = new Intl.ListFormat("en").format(lacking.map(amountText));
  const advice = `You are short of ${list}. Expeditions bring more.`;
  throw new Problem("other", "You have too little", advice);
}

export interface Transactions {
  subject: string;
  busy: boolean;
  isOwner: boolean;
  /** Those that have landed, and that the player has yet to see. */
  results: Entry[];
  send: (call: Purchase, intent?: Intent) => void;
  /** Begins a task, a draw or a training, and seals it if the game has no beacon. */
  begin: (call: Purchase) => void;
  /** For what is not a transaction of the player's. */
  run: (label: string, task: () => Promise<unknown>) => void;
  /** The place where an action is followed, and a way to bring the player there. */
  activity: RefObject<HTMLDivElement | null>;
  showActivity: () => void;
}

type Planner = (label: string, task: Plan["task"], first?: Plan["task"]) => Plan;

/** Plans that know how to put an expansion's refusals right, for runs that end by `lastToken`. */
export function expansionPlan(
  game: Game,
  subject: string,
  lastToken: number,
  approval?: Call,
): Planner {
  const sealRun = (errand: Errand): Promise<unknown> =>
    game.beacon ? sealThrough(errand, game.beacon, lastToken) : send(errand, SEAL);

  const planOf: Planner = (label, task, first) => ({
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
  return planOf;
}

export type Purchase = Call & { cost?: Amount[] };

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
  const planOf = expansionPlan(game, subject, miner.id + miner.chamber, approval);
  const start = ({ label, cost }: Purchase, task: Plan["task"]): void =>
    withAccount(() => {
      const isPayer = cost && account.peek()?.address === miner.owner;
      const check = isPayer ? () => requireFunds(game, miner.owner, cost) : undefined;
      runErrand(game, planOf(label, task, check));
    });

  return {
    subject,
    busy: isBusy(game, subject),
    isOwner: account.value?.address === miner.owner,
    results: game.journal.entries.value.filter(
      (entry) => entry.subject === subject && entry.outcome?.kind === "landed",
    ),
    send: (call, intent) => start(call, (errand) => send(errand, { ...call, intent })),
    begin: (call) =>
      start(call, async (errand) => {
        const intent = game.beacon ? undefined : ({ kind: "action", page, id: miner.id } as const);
        const entry = await send(errand, { ...call, intent });
        showActivity();
        if (intent) await sealAction(errand, entry);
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
