// Every job's progress and result, in one place that stays in view on every page.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../chain/game";
import { mint, resetMint } from "../chain/mint";
import { isSameAttempt, MINT_SUBJECT } from "../chain/mint/attempt";
import { type Entry, hasNext, hasSpareRequest } from "../chain/sending/entry";
import { closeRunning, isRunning, resumeJob, running, type Running } from "../chain/sending/jobs";
import { Quote } from "../chain/sending/quote";
import { route } from "../router";
import { withAccount } from "../ui/connect";
import { Progress, QuoteNotice } from "../ui/tray/job";
import { Notice } from "../ui/tray/notice";
import { Pending } from "../ui/tray/pending";
import { PrizeNews } from "../ui/tray/prize";
import { Trouble, Waiting } from "../ui/trouble";
import { Batches, Result } from "./tray-results";

/** How long a result stays that needs only to be noticed. */
const BRIEF_MS = 5000;

const SPARE = "This is done. If your wallet still shows a request for it, reject that.";

interface Props {
  game: Game;
  /** The newest transaction of a job. */
  entry: Entry;
  /** All of that job's that are kept. */
  entries: Entry[];
}

/** Whether the open page tells this itself. */
function isToldByPage({ intent, subject, outcome, futile }: Entry): boolean {
  const [page, detail] = route.value;
  const state = mint.value;
  if ("page" in intent) {
    return outcome?.kind === "landed" && page === intent.page && Number(detail) === intent.id;
  }
  if (subject !== MINT_SUBJECT || page !== "play" || !("attempt" in state)) return false;
  if (futile && !outcome && state.step === "minted") return false;
  return intent.kind === "mint" ? isSameAttempt(intent.attempt, state.attempt) : !!outcome;
}

/** An earlier release's record has no job, and stands alone. */
const jobId = ({ job, id }: Entry): string => job?.id ?? id;

export function Tray({ game }: { game: Game }): VNode {
  const shown = game.journal.entries.value.filter(
    (one) => one.outcome || one.attention === "shown",
  );
  const newest = shown.filter((one) => one === shown.findLast((it) => jobId(it) === jobId(one)));
  const isRecorded = (subject: string): boolean =>
    shown.some((entry) => entry.subject === subject && !entry.outcome);
  const box = useRef<HTMLElement>(null);
  const refusal = running.value.find(({ problem }) => problem)?.problem;
  useEffect(() => {
    if (!refusal) return undefined;
    const pressed = document.activeElement;
    box.current?.focus({ preventScroll: true });
    return () =>
      pressed instanceof HTMLElement ? pressed.focus({ preventScroll: true }) : undefined;
  }, [refusal]);
  return (
    <aside class="tray" aria-label="Transactions" aria-live="polite" ref={box} tabIndex={-1}>
      {newest.map((entry) => {
        const entries = shown.filter((one) => jobId(one) === jobId(entry));
        return <Item key={jobId(entry)} game={game} entry={entry} entries={entries} />;
      })}
      {running.value
        .filter(({ subject, problem }) => problem || !isRecorded(subject))
        .map((one) => (
          <Unrecorded key={one.subject} {...one} />
        ))}
    </aside>
  );
}

/** A job before its wallet is asked, or one that was refused then. */
function Unrecorded({ subject, label, reason, problem, retry }: Running): VNode {
  if (!problem) {
    return (
      <Notice label={label}>
        <Waiting>{reason ?? "Checking it"}</Waiting>
      </Notice>
    );
  }
  const close = (): void => closeRunning(subject);
  const decline = <button onClick={close}>Not now</button>;
  if (problem instanceof Quote) {
    return (
      <QuoteNotice quote={problem} onAgree={retry}>
        {decline}
      </QuoteNotice>
    );
  }
  return problem.kind === "chain" || problem.kind === "endpoint" ? (
    <Trouble problem={problem} retry={retry}>
      {decline}
    </Trouble>
  ) : (
    <Trouble problem={problem} retry={close} retryLabel="Close" />
  );
}

function Item(props: Props): VNode | null {
  const { game, entry, entries } = props;
  const { id, intent, subject, outcome, job, from } = entry;
  const [isLanded, hasSpare] = [outcome?.kind === "landed", hasSpareRequest(entry)];
  const isMint = subject === MINT_SUBJECT;
  const isPlain = intent.kind === "step" || intent.kind === "upgrade";
  if (isLanded && isPlain && isRunning(subject)) return null;
  if (isLanded && isPlain && !hasSpare && !hasNext(entry)) return <Done {...props} />;
  if (isToldByPage(entry)) return hasSpare ? <p class="notice">{SPARE}</p> : null;

  const state = mint.value;
  const isThisMint =
    intent.kind === "mint" && "attempt" in state && isSameAttempt(intent.attempt, state.attempt);
  const close = (): void => {
    if (isThisMint && (outcome || state.step !== "minted")) return resetMint(game);
    for (const one of entries) game.journal.dismiss(one.id, one.futile ? "moot" : "hidden");
  };
  const isOfSeveral = !!job && (job.steps > 1 || !!job.hasMore);
  const label = isOfSeveral ? job.label : entry.label;
  const failure = outcome && outcome.kind !== "landed" ? outcome : undefined;
  const news = intent.kind === "claim" && !isLanded && (
    <PrizeNews
      game={game}
      id={intent.id}
      expected={BigInt(intent.expected)}
      ending={failure?.headline ?? entry.futile}
    />
  );
  if (!outcome) {
    const reason = running.value.find((one) => one.subject === subject)?.reason;
    const isOwn = isMint ? state.step === "paying" && !!state.isOwn : isRunning(subject);
    const prompt = reason ?? "Confirm it in your wallet";
    return (
      <Notice label={label} from={from}>
        <Batches game={game} entries={entries} />
        {entry.label !== label && <p>{entry.label}</p>}
        <Pending key={id} game={game} entry={entry} isOwn={isOwn} prompt={prompt} onLeave={close}>
          {news}
        </Pending>
      </Notice>
    );
  }
  const isUnfinished = isOfSeveral && (!!failure || hasNext(entry));
  const tone = failure ? "bad" : isUnfinished || "page" in intent ? "" : "good";
  return (
    <Notice label={label} from={from} tone={tone}>
      <Batches game={game} entries={entries} />
      {isUnfinished && <Progress job={job} isDone={isLanded} />}
      {failure ? (
        <p role="alert">
          <span class="hp">{failure.headline}.</span> {failure.advice}
        </p>
      ) : (
        <Result game={game} entry={entry} />
      )}
      {news}
      {hasSpare && <p>{SPARE}</p>}
      {!isRunning(subject) && (
        <div class="buttons">
          {isUnfinished && !isMint && (
            <button class="gold" onClick={() => withAccount(() => resumeJob(game, entry))}>
              Go on
            </button>
          )}
          <button onClick={close}>Close</button>
        </div>
      )}
    </Notice>
  );
}

function Done({ game, entry: { id, label } }: Props): VNode {
  useEffect(() => {
    const timer = setTimeout(() => game.journal.dismiss(id), BRIEF_MS);
    return () => clearTimeout(timer);
  }, [game, id]);
  return <p class="notice good brief">Done: {label}</p>;
}
