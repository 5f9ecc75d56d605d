// Every transaction's progress and result, in one place that stays in view on every page.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { SealReminder } from "../chain/earlier/notices";
import type { Game } from "../chain/game";
import { mint, mintedId, resetMint } from "../chain/mint";
import { isSameAttempt, MINT_SUBJECT } from "../chain/mint/attempt";
import type { Entry } from "../chain/sending/entry";
import {
  closeOperation,
  operations,
  isRunning,
  runOperation,
  type Running,
} from "../chain/sending/operations";
import { eventsOf } from "../chain/sending/journal";
import { expansionHref, minerHref, route } from "../router";
import { BatchResult } from "../ui/tray/batch";
import { Pending } from "../ui/tray/pending";
import { Payouts, PrizeNews } from "../ui/tray/prize";
import { Trouble, Waiting } from "../ui/trouble";
import { Haul } from "./expeditions/activity";
import { Gains } from "./training/activity";

/** How long a result stays that needs only to be noticed. */
const BRIEF_MS = 5000;

interface Props {
  game: Game;
  entry: Entry;
}

/** Whether the open page tells this itself. */
function isToldByPage({ intent, subject, outcome }: Entry): boolean {
  const [page, detail] = route.value;
  const state = mint.value;
  if ("page" in intent) {
    return outcome?.kind === "landed" && page === intent.page && Number(detail) === intent.id;
  }
  if (subject !== MINT_SUBJECT || page !== "play" || !("attempt" in state)) return false;
  return intent.kind === "mint" ? isSameAttempt(intent.attempt, state.attempt) : !!outcome;
}

export function Tray({ game }: { game: Game }): VNode {
  const entries = game.journal.entries.value.filter(
    (one) => one.outcome || one.attention === "shown",
  );
  const batches = entries.filter(
    ({ intent, outcome }) => intent.kind === "batch" && outcome?.kind === "landed",
  );
  const last = batches.at(-1);
  const isRecorded = (subject: string): boolean =>
    entries.some((entry) => entry.subject === subject && !entry.outcome);
  const box = useRef<HTMLElement>(null);
  const refusal = operations.value.find(({ problem }) => problem)?.problem;
  useEffect(() => {
    if (!refusal) return undefined;
    const pressed = document.activeElement;
    box.current?.focus({ preventScroll: true });
    return () =>
      pressed instanceof HTMLElement ? pressed.focus({ preventScroll: true }) : undefined;
  }, [refusal]);
  return (
    <aside class="tray" aria-label="Transactions" aria-live="polite" ref={box} tabIndex={-1}>
      {last && <BatchResult game={game} entries={batches} last={last} />}
      {entries
        .filter((entry) => !batches.includes(entry))
        .map((entry) => (
          <Item key={entry.id} game={game} entry={entry} />
        ))}
      {operations.value
        .filter(({ plan, problem }) => problem || !isRecorded(plan.subject))
        .map((running) => (
          <Unrecorded key={running.plan.subject} game={game} {...running} />
        ))}
    </aside>
  );
}

/** An operation before its wallet is asked, or one that was refused then. */
function Unrecorded({ game, plan, reason, problem }: Running & { game: Game }): VNode {
  if (!problem) {
    return (
      <Notice label={plan.label}>
        <Waiting>{reason ?? "Checking it"}</Waiting>
      </Notice>
    );
  }
  const next = plan.cure?.(problem);
  const close = (): void => closeOperation(plan.subject);
  const retry = (): void => runOperation(game, next ?? plan);
  return next || problem.kind === "chain" || problem.kind === "endpoint" ? (
    <Trouble problem={problem} retry={retry} retryLabel={next?.label}>
      <button onClick={close}>Not now</button>
    </Trouble>
  ) : (
    <Trouble problem={problem} retry={close} retryLabel="Close" />
  );
}

const Notice = (props: { label: string; tone?: string; children: ComponentChildren }): VNode => (
  <section class={`notice ${props.tone ?? ""}`} aria-label={props.label}>
    <strong>{props.label}</strong>
    {props.children}
  </section>
);

function Item({ game, entry }: Props): VNode | null {
  const { id, intent, label, subject, outcome } = entry;
  if (outcome?.kind === "landed" && (intent.kind === "step" || intent.kind === "upgrade")) {
    return <Done game={game} entry={entry} />;
  }
  if (isToldByPage(entry)) return null;
  const state = mint.value;
  const isThisMint =
    intent.kind === "mint" && "attempt" in state && isSameAttempt(intent.attempt, state.attempt);
  const close = (): void => (isThisMint ? resetMint(game) : game.journal.dismiss(id));
  const news = intent.kind === "claim" && (
    <PrizeNews
      game={game}
      id={intent.id}
      expected={BigInt(intent.expected)}
      ending={outcome && "headline" in outcome ? outcome.headline : undefined}
    />
  );
  if (!outcome) {
    const running = operations.value.find(({ plan }) => plan.subject === subject);
    const isOwn =
      subject === MINT_SUBJECT ? state.step === "paying" && !!state.isOwn : isRunning(subject);
    const prompt = running?.reason ?? "Confirm it in your wallet";
    return (
      <Notice label={label}>
        {news}
        <Pending game={game} entry={entry} isOwn={isOwn} prompt={prompt} onLeave={close} />
      </Notice>
    );
  }
  return (
    <Notice label={label} tone={outcome.kind !== "landed" ? "bad" : "page" in intent ? "" : "good"}>
      {outcome.kind === "landed" ? (
        <Result game={game} entry={entry} />
      ) : (
        <>
          <p role="alert">
            <span class="hp">{outcome.headline}.</span> {outcome.advice}
          </p>
          {news}
        </>
      )}
      <div class="buttons">
        <button onClick={close}>Close</button>
      </div>
    </Notice>
  );
}

function Done({ game, entry: { id, label, subject } }: Props): VNode | null {
  useEffect(() => {
    const timer = setTimeout(() => game.journal.dismiss(id), BRIEF_MS);
    return () => clearTimeout(timer);
  }, [game, id]);
  return isRunning(subject) ? null : <p class="notice good brief">Done: {label}</p>;
}

function Result({ game, entry }: Props): VNode {
  const { intent } = entry;
  const id = mintedId(entry);
  if (id) {
    return (
      <p>
        It has landed: <a href={minerHref(id)}>Miner #{id}</a> is yours.
      </p>
    );
  }
  if (intent.kind === "action") return <SealReminder game={game} entry={entry} />;
  if (intent.kind === "collect") {
    return (
      <p>
        {intent.page === "training" ? <Gains entry={entry} /> : <Haul entry={entry} />}{" "}
        <a href={expansionHref(intent.page, intent.id)}>Go to Miner #{intent.id}.</a>
      </p>
    );
  }
  const expected = intent.kind === "claim" ? BigInt(intent.expected) : undefined;
  return <Payouts game={game} events={eventsOf(entry)} expected={expected} />;
}
