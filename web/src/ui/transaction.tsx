// The buttons that send a transaction, other than a mint. The tray tells what becomes of each.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { zeroAddress } from "viem";
import type { Call } from "@dungeon-miners/sdk/internal/calls/call";
import { parseAddress } from "@dungeon-miners/sdk/internal/deployment";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { currency } from "@dungeon-miners/sdk/internal/networks";
import { prizeAfter, unpaidBefore } from "@dungeon-miners/sdk/internal/prizes/in-order";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import type { Game } from "../chain/game";
import type { Job } from "../chain/sending/entry";
import { isBusy, runJob, startJob, startTask } from "../chain/sending/jobs";
import type { Operation } from "../chain/sending/send";
import { eth } from "../format";
import { minerHref } from "../router";
import { withAccount } from "./connect";

interface ButtonProps {
  game: Game;
  size?: "big" | "";
  children: ComponentChildren;
}

/** The job of one call, before which nothing can have to go. */
export const callJob = (
  subject: string,
  { label, to, data, gasMargin = 0n, value = 0n }: Call,
): Job => ({
  subject,
  label,
  wish: { kind: "call", to, data, gasMargin: String(gasMargin), value: String(value) },
});

const Button = (props: ButtonProps & { subject: string; onPress: () => void }): VNode => (
  <div class="buttons">
    <button
      class={`gold ${props.size ?? "big"}`}
      aria-disabled={isBusy(props.game, props.subject)}
      onClick={() => withAccount(props.onPress)}
    >
      {props.children}
    </button>
  </div>
);

export const JobButton = ({ job, ...props }: ButtonProps & { job: Job }): VNode => (
  <Button {...props} subject={job.subject} onPress={() => startJob(props.game, job)} />
);

export const SendButton = ({
  subject,
  call,
  ...props
}: ButtonProps & { subject: string; call: Call }): VNode => (
  <JobButton {...props} job={callJob(subject, call)} />
);

export function claimJob(game: Game, id: number, isAlone = false): Job {
  // Only where claims race can a prize shrink.
  const expected = kindOf(game).isRace ? prizeAfter(game, id).first : 0n;
  return {
    subject: `claim:${id}`,
    label: `Claim Miner #${id}'s prize`,
    wish: { kind: "claim", id, isAlone },
    purpose: { kind: "claim", id, expected: String(expected) },
  };
}

export function ClaimButton({ game, id }: { game: Game; id: number }): VNode {
  const earlier = kindOf(game).isRace && unpaidBefore(game, id);
  return (
    <>
      {earlier && (
        <p class="notice">
          <a href={minerHref(earlier.id)}>Miner #{earlier.id}</a> escaped earlier and has not
          claimed. Claim before it, and you take what it has won too:{" "}
          {eth(prizeAfter(game, id).first)} in all.
        </p>
      )}
      <JobButton game={game} job={claimJob(game, id)}>
        Claim {currency()}
      </JobButton>
    </>
  );
}

export function Withdraw({ game, owner }: { game: Game; owner: string }): VNode {
  const [typed, setTyped] = useState(owner);
  const [subject, label] = ["withdraw", "Withdraw what you are owed"];
  const task = async (operation: Operation): Promise<void> => {
    const to = parseAddress(typed);
    if (to === zeroAddress || to === game.source.game) {
      throw new Problem(
        "other",
        `${currency()} sent there would be lost`,
        "Give an address of your own.",
      );
    }
    const job = callJob(subject, game.call(label, "withdraw", [to]));
    await runJob(operation, { ...job, purpose: { kind: "withdraw" } });
  };
  return (
    <>
      <label>
        Send it to
        <input value={typed} spellcheck={false} onInput={(e) => setTyped(e.currentTarget.value)} />
      </label>
      <Button
        game={game}
        subject={subject}
        onPress={() => startTask(game, { subject, label }, task)}
      >
        Withdraw
      </Button>
    </>
  );
}
