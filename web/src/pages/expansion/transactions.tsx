// A Miner's transactions on one page, one at a time.

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Address } from "viem";
import { subjectOf } from "../../chain/expansions";
import { purseOf } from "../../chain/expansions/expeditions";
import type { Game } from "../../chain/game";
import { kindOf } from "../../chain/kinds";
import { Problem, revertOf } from "../../chain/problems";
import type { Call, Entry, Purpose } from "../../chain/sending/entry";
import { isBusy, type Plan, runOperation } from "../../chain/sending/operations";
import { type Operation, send } from "../../chain/sending/send";
import type { ListedMiner } from "../../chain/tokens/cache";
import { account } from "../../chain/wallet";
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
  const purse = purseOf(await game.expansions.expeditions(), owner);
  const lacking = lackOf((await game.readViews([purse])).require(purse), cost);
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
  send: (call: Purchase, purpose?: Purpose) => void;
  /** Begins a task, a draw or a training, and brings the player to it. */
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
  const sealRun = async (operation: Operation): Promise<unknown> =>
    kindOf(game).sealThrough?.(operation, lastToken);

  const planOf: Planner = (label, task, first) => ({
    subject,
    label,
    async task(operation) {
      await first?.(operation);
      operation.say();
      await task(operation).catch((error: unknown) => {
        // These pages open only for a run that is over, which the game learns at the seal.
        throw revertOf(error)?.errorName === "RunNotOver" ? UNSEALED_RUN : error;
      });
    },
    cure({ kind }) {
      if (kind === "seal") return planOf("Seal the run, and go on", task, sealRun);
      if (kind !== "approval" || !approval) return undefined;
      return planOf("Approve, and train", task, (operation) => send(operation, approval));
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
      runOperation(game, planOf(label, task, check));
    });

  return {
    subject,
    busy: isBusy(game, subject),
    isOwner: account.value?.address === miner.owner,
    results: game.journal.entries.value.filter(
      (entry) => entry.subject === subject && entry.outcome?.kind === "landed",
    ),
    send: (call, purpose) => start(call, (operation) => send(operation, { ...call, purpose })),
    begin: (call) => start(call, (operation) => send(operation, call).then(showActivity)),
    run: (label, task) => runOperation(game, { subject, label, task }),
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
