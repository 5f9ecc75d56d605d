// A mint, from the first hash to the new token. It lives outside the pages, so that it carries on
// while the player looks around, and all tabs show the same attempt.

import { signal } from "@preact/signals";
import type { Attempt } from "@dungeon-miners/sdk/internal/calls/attempt";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { explain, Problem, STALE } from "@dungeon-miners/sdk/internal/problems";
import { inTurns } from "@dungeon-miners/sdk/internal/time";
import { prepareSearch } from "../../mining/search";
import type { Choices } from "../../rules";
import { exclusively, onStorageChange } from "../../storage";
import { recordOldMint } from "../earlier/stored-mint";
import type { Game } from "../game";
import { type Entry, hasNext, isAwaited, sentCount } from "../sending/entry";
import { followOnce } from "../sending/follow";
import { runJob } from "../sending/jobs";
import { checkAccount } from "../sending/prepare";
import { reportOf } from "../sending/report";
import { Ended } from "../sending/send";
import { account } from "../wallet";
import { attemptName, isSameAttempt, MINT_SUBJECT, storedAttempt } from "./attempt";
import { findNonce, type Progress } from "./mining";
import { mintTerms } from "./terms";

/** How often in a row a nonce may go stale before the wallet sees it. */
const MAX_STALE_NONCES = 10;

export type Mint =
  | { step: "idle" }
  | { step: "mining"; choices: Choices; progress?: Progress }
  /** `isOwn` while this tab is sending it. `problem` is why it sent nothing. */
  | { step: "paying"; attempt: Attempt; isOwn?: boolean; reason?: string; problem?: Problem }
  | { step: "failed"; choices: Choices; problem: Problem }
  | { step: "minted"; id: number; attempt: Attempt };

export const mint = signal<Mint>({ step: "idle" });

let task = new AbortController();
/** The requests that had no outcome when this mining began. */
let abandoned: string[] = [];

/** Stops whatever was driving the mint, and returns the signal that will stop its successor. */
function takeOver(state: Mint): AbortSignal {
  task.abort();
  task = new AbortController();
  mint.value = state;
  return task.signal;
}

const mints = ({ journal }: Game): (Entry & { attempt: Attempt })[] =>
  journal.entries.value.flatMap((entry) =>
    entry.intent.kind === "mint" ? [{ ...entry, attempt: entry.intent.attempt }] : [],
  );

export const entryOf = (game: Game, attempt: Attempt): Entry | undefined =>
  mints(game).findLast((entry) => isSameAttempt(attempt, entry.attempt));

export const mintedId = (entry: Entry | undefined): number | undefined =>
  entry?.intent.kind === "mint" ? reportOf(entry).minted[0] : undefined;

function release(game: Game, attempt: Attempt): void {
  if (isSameAttempt(attempt, storedAttempt(game).get())) storedAttempt(game).set(undefined);
}

/** Back to the choices. A payment that may be under way is still followed, and told when it lands. */
export function resetMint(game: Game): void {
  const state = mint.peek();
  takeOver({ step: "idle" });
  if (!("attempt" in state)) return;
  const own = entryOf(game, state.attempt);
  const attention = own?.futile ? "moot" : state.step === "minted" ? "done" : "hidden";
  if (own) game.journal.dismiss(own.id, attention);
  release(game, state.attempt);
}

export async function startMint(game: Game, choices: Choices): Promise<void> {
  const payer = account.peek();
  if (!payer) return;
  const sender = payer.address;
  const stored = storedAttempt(game).get();
  if (stored) return adopt(game, stored);
  const earlier = mints(game).filter(
    (one) => one.from === sender && !one.outcome && one.attention !== "done",
  );
  const sent = earlier.find((one) => sentCount(one) > 0 && one.attention !== "moot");
  if (sent && !(await isLeftBehind(game, sent))) return;
  // The game takes only one of two nonces that are for the same turn, so nothing is paid twice.
  for (const { id } of earlier) game.journal.dismiss(id, "moot");
  abandoned = earlier.map(({ id }) => id);

  let stop = takeOver({ step: "mining", choices });
  try {
    await checkAccount(game, payer, game.mintPrice(choices.item));
    const progress = { setup: await prepareSearch(), hashes: 0, seconds: 0, restarts: 0 };
    const show = (): void =>
      void (mint.value = { step: "mining", choices, progress: { ...progress } });
    // Each other turn of this loop takes another player's mint.
    for (let stale = 0; !stop.aborted; progress.restarts += 1) {
      await kindOf(game).checkCanMint?.(game);
      const challenge = await kindOf(game).challenge(game, sender);
      // One that landed before the challenge was read has begun a new turn.
      for (const id of abandoned) await followOnce(game, id);
      revealAbandoned(game);
      if (stop.aborted) return;
      const nonce = await findNonce(game, { sender, ...challenge }, progress, stop, show);
      if (!nonce || stop.aborted) continue;
      const attempt = { sender, choices, nonce, tokenId: challenge.tokenId, turn: challenge.turn };
      const isStale = await pay(game, attempt);
      if (!isStale || ++stale === MAX_STALE_NONCES) return;
      release(game, attempt);
      stop = takeOver({ step: "mining", choices, progress });
    }
  } catch (error) {
    if (!stop.aborted) takeOver({ step: "failed", choices, problem: explain(error) });
  }
}

/** Shows a mint that the wallet has sent until the chain has been asked. Says whether it is not there. */
async function isLeftBehind(game: Game, sent: Entry & { attempt: Attempt }): Promise<boolean> {
  adopt(game, sent.attempt);
  const stop = task.signal;
  try {
    await game.node.advance();
    await followOnce(game, sent.id);
  } catch {
    return false;
  }
  if (stop.aborted || mintedId(game.journal.get(sent.id))) return false;
  release(game, sent.attempt);
  return true;
}

/** A request that the player gave up may be confirmed after all, and then no second is wanted. */
function revealAbandoned(game: Game): void {
  for (const entry of mints(game)) {
    const id = abandoned.includes(entry.id) && mintedId(entry);
    if (id && mint.peek().step === "mining")
      takeOver({ step: "minted", id, attempt: entry.attempt });
  }
}

/** Shows an attempt that another tab, or an earlier visit, began. */
function adopt(game: Game, attempt: Attempt): void {
  storedAttempt(game).set(attempt);
  takeOver({ step: "paying", attempt });
  const own = entryOf(game, attempt);
  if (own) game.journal.update(own.id, () => ({ attention: "shown" }));
}

/** Asks the wallet to send a nonce. Says whether it went stale before the wallet saw it. */
export async function pay(game: Game, attempt: Attempt, isAgreed = false): Promise<boolean> {
  const { sender } = attempt;
  const first = await exclusively(attemptName(game), () => {
    const stored = storedAttempt(game).get();
    if (!stored) storedAttempt(game).set(attempt);
    return stored ?? attempt;
  });
  if (!isSameAttempt(attempt, first)) {
    adopt(game, first);
    return false;
  }
  const stop = takeOver({ step: "paying", attempt, isOwn: true });
  const say = (reason?: string): void => {
    if (!stop.aborted) mint.value = { step: "paying", attempt, isOwn: true, reason };
  };
  try {
    if (account.peek()?.address !== sender) {
      const advice = `The nonce works only for ${sender}. Connect that account, then try again.`;
      throw new Problem("other", "This nonce is another account's", advice);
    }
    const { label, purpose } = mintTerms(game, attempt);
    const job = { subject: MINT_SUBJECT, label, purpose, wish: { kind: "mint", attempt } } as const;
    const after = game.journal.entries
      .peek()
      .findLast(
        (one) => one.job?.wish.kind === "mint" && isSameAttempt(attempt, one.job.wish.attempt),
      );
    const isMidway = after?.outcome && (hasNext(after) || (after.job?.step ?? 1) > 1);
    await runJob({ game, say, stop }, job, { isAgreed, after: isMidway ? after : undefined });
  } catch (error) {
    if (stop.aborted) return false;
    const problem = explain(error);
    const isTold = error instanceof Ended && !!entryOf(game, attempt)?.outcome;
    mint.value = { step: "paying", attempt, problem: isTold ? undefined : problem };
    return problem === STALE;
  }
  return false;
}

/** Moves the mint on by what the journal says, or else the chain. A reorg can take it back. */
async function settle(game: Game): Promise<void> {
  const state = mint.peek();
  if (!("attempt" in state)) return;
  const { attempt } = state;
  await recordOldMint(game);
  const own = entryOf(game, attempt);
  // `pay` deals with a nonce that goes stale before it is recorded.
  if (!own && (state.step === "minted" || state.isOwn)) return;
  const id = mintedId(own) ?? (await kindOf(game).mintedBy(game, attempt));
  // While its own transaction may yet be found, a Miner that the account holds proves nothing.
  if (typeof id === "number" && own && !own.outcome && !own.futile) return;
  const now = mint.peek();
  if (!("attempt" in now) || !isSameAttempt(attempt, now.attempt)) return;
  if (id === undefined) return now.step === "minted" ? adopt(game, attempt) : undefined;
  release(game, attempt);
  if (id === "stale") {
    takeOver({ step: "failed", choices: attempt.choices, problem: STALE });
    if (own) game.journal.dismiss(own.id, "moot");
  } else if (now.step !== "minted" || now.id !== id) {
    takeOver({ step: "minted", id, attempt });
  }
}

/** Picks up the mint of an earlier visit, and keeps in step with the chain and with other tabs. */
export function followMint(game: Game): void {
  const inTurn = inTurns();
  // A failure shows as the game's outage, whose end brings a new head.
  const settleSoon = (): Promise<void> => inTurn(() => settle(game)).catch(() => undefined);
  const takeStored = async (): Promise<void> => {
    const [stored, state] = [storedAttempt(game).get(), mint.peek()];
    const shown = "attempt" in state ? state.attempt : undefined;
    if (stored && !isSameAttempt(stored, shown)) takeOver({ step: "paying", attempt: stored });
    if (!stored && shown) await game.feed.refresh();
    await settleSoon();
    const isFollowed = shown && entryOf(game, shown)?.attention === "shown";
    const isDropped = state.step === "paying" && !isFollowed && !storedAttempt(game).get();
    if (isDropped && mint.peek() === state) takeOver({ step: "idle" });
  };

  // The Miner may have been shown, and its attempt released, before its transaction was traced.
  const last = mints(game).findLast((one) => mintedId(one) ?? isAwaited(one));
  const id = mintedId(last);
  if (last)
    takeOver({ attempt: last.attempt, ...(id ? { step: "minted", id } : { step: "paying" }) });
  void takeStored();
  onStorageChange(attemptName(game), () => void takeStored());
  const onNews = (): void => {
    void settleSoon();
    revealAbandoned(game);
  };
  for (const news of [game.head, game.journal.entries]) news.subscribe(onNews);
}
