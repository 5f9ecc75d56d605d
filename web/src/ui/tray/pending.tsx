import type { ComponentChildren, VNode } from "preact";
import { explorer } from "@dungeon-miners/sdk/internal/networks";
import type { Game } from "../../chain/game";
import { type Entry, isRepeatable, sentCount } from "../../chain/sending/entry";
import { askAgain } from "../../chain/sending/send";
import { withAccount } from "../connect";
import { useAction, useElapsed } from "../hooks";
import { Trouble, Waiting } from "../trouble";
import { Progress } from "./job";

const SLOW_MS = 10_000;

interface Props {
  game: Game;
  entry: Entry;
  /** Whether this page asked the wallet, and so will hear its answer. */
  isOwn: boolean;
  /** What is said while the wallet is open. */
  prompt: string;
  onLeave: () => void;
  /** What has happened meanwhile to what it asks for. */
  children?: ComponentChildren;
}

/** A transaction whose outcome is unknown, and the ways on. */
export function Pending({ game, entry, isOwn, prompt, onLeave, children }: Props): VNode {
  const { id, hashes, asks, doubt, isRepeatRejected, futile } = entry;
  const [hash, isSent] = [hashes.at(-1), sentCount(entry) > 0];
  const { busy, problem, run } = useAction();
  const isStuck = useElapsed(SLOW_MS, id) || !isOwn || !!doubt || asks > 1;
  const again = (): void => withAccount(() => run(() => askAgain(game, id)));
  if (futile) {
    return (
      <>
        <p role="alert">
          <span class="hp">{futile}.</span>{" "}
        </p>
        {children}
        <p>
          This request can now only fail, and would cost its gas. If your wallet still shows it,{" "}
          {isSent ? "cancel" : "reject"} it.
        </p>
        <div class="buttons">
          <button onClick={onLeave}>Close</button>
        </div>
      </>
    );
  }
  return (
    <>
      {children}
      <Progress job={entry.job} />
      {doubt && !isSent ? (
        <p role="alert">
          <span class="hp">Your wallet gave an error:</span> “{doubt}”. It may have been sent all
          the same, so this page keeps watching.
        </p>
      ) : (
        <Waiting>
          {isSent
            ? "Waiting for the chain"
            : isOwn
              ? prompt
              : "Your wallet was asked. If it still shows the request, answer it there"}
        </Waiting>
      )}
      {hash && <code class="dim">{hash}</code>}
      {hash && explorer() && (
        <a href={`${explorer()}/tx/${hash}`} target="_blank" rel="noreferrer">
          See it in the explorer
        </a>
      )}
      {isRepeatRejected && (
        <p role="alert">
          You rejected the second request. The first {isSent ? "was sent" : "may have been sent"},
          and can still be carried out and paid.
        </p>
      )}
      {problem && (
        <Trouble problem={problem} retry={problem.kind === "chain" ? again : undefined} />
      )}
      {isStuck && (
        <>
          <small class="dim">
            {isRepeatable(entry)
              ? "Look in your wallet before you give again, or you may pay twice."
              : "Asking again may cost gas, but nothing is done or paid twice."}{" "}
            If you stop waiting, you are still told when it lands.
          </small>
          <div class="buttons">
            {!isRepeatable(entry) && (
              <button aria-disabled={busy} onClick={again}>
                Ask again
              </button>
            )}
            <button onClick={onLeave}>Stop waiting</button>
          </div>
        </>
      )}
    </>
  );
}
