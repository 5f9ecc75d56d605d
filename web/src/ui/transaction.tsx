// The buttons that send a transaction, other than a mint. The tray tells what becomes of each.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { encodeFunctionData, zeroAddress } from "viem";
import { claim, claimLabel } from "../chain/claims";
import type { Game } from "../chain/game";
import { currency } from "../chain/networks";
import { Problem } from "../chain/problems";
import { isBusy, type Plan, runErrand } from "../chain/sending/errands";
import type { Call } from "../chain/sending/prepare";
import { SEAL, send } from "../chain/sending/send";
import { parseAddress } from "../chain/source";
import { account } from "../chain/wallet";
import { eth } from "../format";
import { gameAbi } from "../generated/abi";
import { minerHref } from "../router";
import { withAccount } from "./connect";
import { useElapsed, useLoad } from "./hooks";

interface ButtonProps {
  game: Game;
  size?: "big" | "";
  /** More buttons. */
  beside?: VNode;
  children: ComponentChildren;
}

export const planOf = (subject: string, call: Call): Plan => ({
  subject,
  label: call.label,
  task: (errand) => send(errand, call),
});

const ErrandButton = ({
  game,
  plan,
  size = "big",
  beside,
  children,
}: ButtonProps & { plan: Plan }): VNode => (
  <div class="buttons">
    <button
      class={`gold ${size}`}
      aria-disabled={isBusy(game, plan.subject)}
      onClick={() => withAccount(() => runErrand(game, plan))}
    >
      {children}
    </button>
    {beside}
  </div>
);

export const SendButton = ({
  subject,
  call,
  ...props
}: ButtonProps & { subject: string; call: Call }): VNode => (
  <ErrandButton {...props} plan={planOf(subject, call)} />
);

export function ClaimButton({ game, id }: { game: Game; id: number }): VNode {
  const earlier = useLoad(
    async () => (game.beacon ? undefined : game.unpaidBefore(id)),
    [game.head.value],
  ).value;
  const plan: Plan = {
    subject: `claim:${id}`,
    label: claimLabel(id),
    task: (errand) => claim(errand, id),
  };
  return (
    <>
      {earlier && (
        <p class="notice">
          <a href={minerHref(earlier.id)}>Miner #{earlier.id}</a> escaped earlier and has not
          claimed. Claim before it, and you take what it has won too:{" "}
          {eth(game.prizeAfter(id, game.head.value.lastClaimed).first)} in all.
        </p>
      )}
      <ErrandButton game={game} plan={plan}>
        Claim {currency()}
      </ErrandButton>
    </>
  );
}

export function Withdraw({ game, owner }: { game: Game; owner: string }): VNode {
  const [typed, setTyped] = useState(owner);
  const label = "Withdraw what you are owed";
  const task: Plan["task"] = async (errand) => {
    const to = parseAddress(typed);
    if (to === zeroAddress || to === game.source.game) {
      throw new Problem(
        "other",
        `${currency()} sent there would be lost`,
        "Give an address of your own.",
      );
    }
    const data = encodeFunctionData({ abi: gameAbi, functionName: "withdraw", args: [to] });
    await send(errand, { label, data, intent: { kind: "withdraw" } });
  };
  return (
    <>
      <label>
        Send it to
        <input value={typed} spellcheck={false} onInput={(e) => setTyped(e.currentTarget.value)} />
      </label>
      <ErrandButton game={game} plan={{ subject: "withdraw", label, task }}>
        Withdraw
      </ErrandButton>
    </>
  );
}

/** About an hour on Arbitrum One, of the 27 that a hash can wait. */
const LONG_WAIT_BLOCKS = 14_400n;
/** A chain that has made no block by now makes them only on demand. */
const STALL_MS = 2000;

/** Offers to store the newest token's hash, once waiting will no longer do it or is a risk. */
export function SealNotice({ game }: { game: Game }): VNode | null {
  const { unsealedBlock, supply } = game.head.value;
  const age = game.feed.block.value - unsealedBlock;
  const stalled = useElapsed(STALL_MS, unsealedBlock) && unsealedBlock > 0n && age === 0n;
  const overdue = unsealedBlock > 0n && age > LONG_WAIT_BLOCKS;
  const isPractice = account.value !== undefined && !account.value.wallet;
  useEffect(() => {
    // Play money needs no asking.
    if (stalled && isPractice) runErrand(game, planOf("seal", SEAL));
  }, [game, stalled, isPractice]);
  if (!stalled && !overdue) return null;
  return (
    <section class="notice" aria-label="Seal">
      <strong>Miner #{supply} is waiting to be sealed</strong>
      <p>
        {stalled
          ? "The chain has made no block since its mint, so wallets still show it as arriving. "
          : "Its hash is not stored yet. Unless it is soon, it will be drawn again, with the last " +
            "chamber of every Miner in the dungeon. "}
        Anyone can seal it, for the gas alone.
      </p>
      <SendButton game={game} subject="seal" call={SEAL}>
        Seal
      </SendButton>
    </section>
  );
}
