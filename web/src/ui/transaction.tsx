// The buttons that send a transaction, other than a mint. The tray tells what becomes of each.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { zeroAddress } from "viem";
import type { Game } from "../chain/game";
import { kindOf } from "../chain/kinds";
import { currency } from "../chain/networks";
import { claimLabel } from "../chain/prizes";
import { prizeAfter, unpaidBefore } from "../chain/prizes/in-order";
import { Problem } from "../chain/problems";
import { isBusy, type Plan, runOperation } from "../chain/sending/operations";
import type { Call } from "../chain/sending/entry";
import { send } from "../chain/sending/send";
import { parseAddress } from "../chain/source";
import { eth } from "../format";
import { minerHref } from "../router";
import { withAccount } from "./connect";
import { useLoad } from "./hooks";

interface ButtonProps {
  game: Game;
  size?: "big" | "";
  children: ComponentChildren;
}

export const planOf = (subject: string, call: Call): Plan => ({
  subject,
  label: call.label,
  task: (operation) => send(operation, call),
});

export const OperationButton = ({
  game,
  plan,
  size = "big",
  children,
}: ButtonProps & { plan: Plan }): VNode => (
  <div class="buttons">
    <button
      class={`gold ${size}`}
      aria-disabled={isBusy(game, plan.subject)}
      onClick={() => withAccount(() => runOperation(game, plan))}
    >
      {children}
    </button>
  </div>
);

export const SendButton = ({
  subject,
  call,
  ...props
}: ButtonProps & { subject: string; call: Call }): VNode => (
  <OperationButton {...props} plan={planOf(subject, call)} />
);

export const claimPlan = (game: Game, id: number, isAlone = false): Plan => ({
  subject: `claim:${id}`,
  label: claimLabel(id),
  task: (operation) => kindOf(game).prizes.claim(operation, id, isAlone),
});

export function ClaimButton({ game, id }: { game: Game; id: number }): VNode {
  const earlier = useLoad(
    async () => (kindOf(game).isRace ? unpaidBefore(game, id) : undefined),
    [game.head.value],
  ).value;
  return (
    <>
      {earlier && (
        <p class="notice">
          <a href={minerHref(earlier.id)}>Miner #{earlier.id}</a> escaped earlier and has not
          claimed. Claim before it, and you take what it has won too:{" "}
          {eth(prizeAfter(game, id).first)} in all.
        </p>
      )}
      <OperationButton game={game} plan={claimPlan(game, id)}>
        Claim {currency()}
      </OperationButton>
    </>
  );
}

export function Withdraw({ game, owner }: { game: Game; owner: string }): VNode {
  const [typed, setTyped] = useState(owner);
  const label = "Withdraw what you are owed";
  const task: Plan["task"] = async (operation) => {
    const to = parseAddress(typed);
    if (to === zeroAddress || to === game.source.game) {
      throw new Problem(
        "other",
        `${currency()} sent there would be lost`,
        "Give an address of your own.",
      );
    }
    await send(operation, { ...game.call(label, "withdraw", [to]), purpose: { kind: "withdraw" } });
  };
  return (
    <>
      <label>
        Send it to
        <input value={typed} spellcheck={false} onInput={(e) => setTyped(e.currentTarget.value)} />
      </label>
      <OperationButton game={game} plan={{ subject: "withdraw", label, task }}>
        Withdraw
      </OperationButton>
    </>
  );
}
