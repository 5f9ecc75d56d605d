// The buttons that send a transaction, other than a mint.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { encodeFunctionData, zeroAddress } from "viem";
import { claimInOrder, type Say } from "../chain/beacon/calls";
import type { Game } from "../chain/game";
import { Problem } from "../chain/problems";
import { SEAL, send } from "../chain/send";
import { parseAddress } from "../chain/source";
import { type Call, type Events } from "../chain/transact";
import { account } from "../chain/wallet";
import { eth } from "../format";
import { gameAbi } from "../generated/abi";
import { CLAIM_GAS_MARGIN } from "../generated/constants";
import { minerHref } from "../router";
import { withAccount } from "./connect";
import { useAction, useElapsed } from "./hooks";
import { Trouble, Waiting } from "./trouble";

interface SendProps {
  game: Game;
  call: () => Call;
  onDone?: (events: Events) => void;
  children: ComponentChildren;
}

export const SendButton = ({ call, ...props }: SendProps): VNode => (
  <ErrandButton {...props} errand={() => send(props.game, call())} />
);

/** For what may take several transactions, each of which it announces. */
function ErrandButton(
  props: Omit<SendProps, "call"> & { errand: (say: Say) => Promise<Events> },
): VNode {
  const { game, errand, onDone, children } = props;
  const { busy, problem, run } = useAction();
  const [step, setStep] = useState<string>();
  const go = (): void =>
    withAccount(() =>
      run(async () => {
        const events = await errand(setStep).finally(() => setStep(undefined));
        onDone?.(events);
        await game.refresh();
      }),
    );
  if (problem) return <Trouble problem={problem} retry={go} />;
  return (
    <div class="buttons">
      <button class="gold big" aria-disabled={busy} onClick={go}>
        {children}
      </button>
      {busy && <Waiting>{step ?? "Waiting for your wallet and the chain"}</Waiting>}
    </div>
  );
}

export function ClaimButton(props: Omit<SendProps, "call" | "children"> & { id: number }): VNode {
  const { game, id } = props;
  const { beacon } = game;
  if (beacon) {
    return (
      <ErrandButton {...props} errand={(say) => claimInOrder(game, beacon, id, say)}>
        Claim ETH
      </ErrandButton>
    );
  }
  const data = encodeFunctionData({
    abi: gameAbi,
    functionName: "claim",
    args: [BigInt(id)],
  });
  return (
    <SendButton {...props} call={() => ({ data, gasMargin: CLAIM_GAS_MARGIN })}>
      Claim ETH
    </SendButton>
  );
}

/** Who was paid what by a claim or a withdrawal. */
export const Payouts = ({ events }: { events: Events }): VNode => (
  <output class="notice good">
    {events.map(({ eventName, args }, index) => (
      <p key={index}>
        {eventName === "Claimed" && (
          <>
            <strong>You claimed {eth(args.first)}!</strong> The second prize, {eth(args.second)},
            went to the owner of{" "}
            <a href={minerHref(args.secondTokenId)}>Miner #{String(args.secondTokenId)}</a>.
          </>
        )}
        {eventName === "PaymentDeferred" &&
          `${args.account} refused ${eth(args.amount)}, and can withdraw it under My Miners.`}
        {eventName === "Withdrawn" && `${eth(args.amount)} went to ${args.to}.`}
      </p>
    ))}
  </output>
);

export function Withdraw(props: Omit<SendProps, "call" | "children"> & { owner: string }): VNode {
  const [typed, setTyped] = useState(props.owner);
  const call = (): Call => {
    const to = parseAddress(typed);
    if (to === zeroAddress || to === props.game.source.game) {
      throw new Problem("other", "ETH sent there would be lost", "Give an address of your own.");
    }
    return { data: encodeFunctionData({ abi: gameAbi, functionName: "withdraw", args: [to] }) };
  };
  return (
    <>
      <label>
        Send it to
        <input value={typed} spellcheck={false} onInput={(e) => setTyped(e.currentTarget.value)} />
      </label>
      <SendButton {...props} call={call}>
        Withdraw
      </SendButton>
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
  const age = game.block.value - unsealedBlock;
  const stalled = useElapsed(STALL_MS, unsealedBlock) && unsealedBlock > 0n && age === 0n;
  const overdue = unsealedBlock > 0n && age > LONG_WAIT_BLOCKS;
  const isPractice = account.value !== undefined && !account.value.wallet;
  useEffect(() => {
    // Play money needs no asking. If this fails, the button is still there.
    if (stalled && isPractice) send(game, SEAL).catch(() => undefined);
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
      <SendButton game={game} call={() => SEAL}>
        Seal
      </SendButton>
    </section>
  );
}
