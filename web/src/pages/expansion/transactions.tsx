// A page's transactions, one at a time. What becomes of each is told in one place, which stays in
// view and outlives the button that sent it.

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { sealThrough } from "../../chain/beacon/calls";
import type { Game } from "../../chain/game";
import type { ListedMiner } from "../../chain/token-cache";
import { Problem, revertOf } from "../../chain/problems";
import { SEAL, send } from "../../chain/send";
import type { Call, Events } from "../../chain/transact";
import { account } from "../../chain/wallet";
import { withAccount } from "../../ui/connect";
import { type Action, useAction } from "../../ui/hooks";
import { Trouble, Waiting } from "../../ui/trouble";

const UNSEALED_RUN = new Problem(
  "seal",
  "The chain does not know yet that this run is over",
  "The next mint stores its last chambers. Or seal them now, for the gas alone.",
);

type OnDone = (events: Events) => void;

export interface Transactions extends Action {
  isOwner: boolean;
  send: (call: Call, onDone?: OnDone) => void;
  /** Sends `cure`, then the very call that was refused. */
  resume: (cure: Call) => void;
  /** The place where an action is followed, and a way to bring the player there. */
  activity: RefObject<HTMLDivElement | null>;
  showActivity: () => void;
}

export function useTransactions(game: Game, miner: ListedMiner): Transactions {
  const action = useAction();
  const last = useRef<[Call, OnDone | undefined]>(undefined);
  const activity = useRef<HTMLDivElement>(null);
  const start = (call: Call, onDone?: OnDone, cure?: Call): void =>
    action.run(async () => {
      last.current = [call, onDone];
      try {
        if (cure === SEAL && game.beacon)
          await sealThrough(game, game.beacon, miner.id + miner.chamber);
        else if (cure) await send(game, cure);
        const events = await send(game, call);
        onDone?.(events);
      } catch (error) {
        // These pages open only for a run that is over, which a beacon game learns at the seal.
        throw game.beacon && revertOf(error)?.errorName === "RunNotOver" ? UNSEALED_RUN : error;
      } finally {
        await game.refresh();
      }
    });
  return {
    ...action,
    isOwner: account.value?.address === miner.owner,
    send: (call, onDone) => withAccount(() => start(call, onDone)),
    resume: (cure) => last.current && start(...last.current, cure),
    activity,
    showActivity: () => {
      activity.current?.focus({ preventScroll: true });
      activity.current?.scrollIntoView();
    },
  };
}

/** What was last collected on this page, until the Miner begins something else. */
export function useCollected<T>(
  transactions: Transactions,
  startBlock: bigint,
): [T | undefined, (result: T | undefined) => void] {
  const [last, setLast] = useState<T>();
  useEffect(() => {
    if (startBlock > 0n) setLast(undefined);
  }, [startBlock]);
  const reveal = (result: T | undefined): void => {
    setLast(result);
    transactions.showActivity();
  };
  return [last, reveal];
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

export function Progress({
  transactions,
  approval,
}: {
  transactions: Transactions;
  approval?: Call;
}): VNode {
  const { busy, problem, dismiss, resume } = transactions;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!problem) return undefined;
    const pressed = document.activeElement;
    box.current?.focus({ preventScroll: true });
    return () =>
      pressed instanceof HTMLElement ? pressed.focus({ preventScroll: true }) : undefined;
  }, [problem]);
  const [cure, label] =
    problem?.kind === "seal"
      ? [SEAL, "Seal the run, and go on"]
      : [problem?.kind === "approval" ? approval : undefined, "Approve, and train"];
  return (
    <div class="progress" ref={box} tabIndex={-1}>
      {busy && (
        <div class="notice">
          <Waiting>Waiting for your wallet and the chain</Waiting>
        </div>
      )}
      {problem &&
        (cure ? (
          <Trouble problem={problem} retry={() => resume(cure)} retryLabel={label}>
            <button onClick={dismiss}>Not now</button>
          </Trouble>
        ) : (
          <Trouble problem={problem} retry={dismiss} retryLabel="Close" />
        ))}
    </div>
  );
}
