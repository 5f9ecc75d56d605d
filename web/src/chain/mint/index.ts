// A mint, from the first hash to the new token. It lives outside the pages, so that it carries on
// while the player looks around, and all tabs show the same attempt.

import { signal } from "@preact/signals";
import type { Address } from "viem";
import { prepareSearch } from "../../mining/search";
import type { Choices } from "../../rules";
import { exclusively, onStorageChange } from "../../storage";
import { inTurns } from "../../time";
import { recordOldMint } from "../earlier/stored-mint";
import type { Game } from "../game";
import { kindOf } from "../kinds";
import { explain, Problem, STALE } from "../problems";
import { type Entry, isAwaited } from "../sending/entry";
import { eventsOf } from "../sending/journal";
import { checkAccount } from "../sending/prepare";
import { Ended, send } from "../sending/send";
import { account } from "../wallet";
import { type Attempt, attemptName, isSameAttempt, MINT_SUBJECT, storedAttempt } from "./attempt";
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

export function mintedId(entry: Entry | undefined): number | undefined {
  const mined = entry && eventsOf(entry).find((event) => event.eventName === "Mined");
  return mined && Number(mined.args.tokenId);
}

function release(game: Game, attempt: Attempt): void {
  if (isSameAttempt(attempt, storedAttempt(game).get())) storedAttempt(game).set(undefined);
}

/** Back to the choices. A payment that may be under way is still followed, and told when it lands. */
export function resetMint(game: Game): void {
  const state = mint.peek();
  takeOver({ step: "idle" });
  if (!("attempt" in state)) return;
  const own = entryOf(game, state.attempt);
  if (own) game.journal.dismiss(own.id, state.step === "minted" ? "done" : "hidden");
  release(game, state.attempt);
}

export async function startMint(game: Game, choices: Choices): Promise<void> {
  const payer = account.peek();
  if (!payer) return;
  const sender = payer.address;
  const sent = mints(game).find(
    (one) =>
      one.from === sender &&
      !one.outcome &&
      one.hashes.length > 0 &&
      ["shown", "hidden"].includes(one.attention),
  );
  const underWay = storedAttempt(game).get() ?? sent?.attempt;
  if (underWay) return adopt(game, underWay);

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
      if (await revealEarlier(game, sender, stop)) return;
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

/** A request that the player gave up may have been confirmed after all, and then no second is wanted. */
async function revealEarlier(game: Game, sender: Address, stop: AbortSignal): Promise<boolean> {
  for (const { attempt, from, attention } of mints(game)) {
    if (from !== sender || attention !== "hidden") continue;
    const id = await kindOf(game).mintedBy(game, attempt);
    if (typeof id === "number" && !stop.aborted) takeOver({ step: "minted", id, attempt });
  }
  return stop.aborted;
}

/** Shows an attempt that another tab, or an earlier visit, began. */
function adopt(game: Game, attempt: Attempt): void {
  storedAttempt(game).set(attempt);
  takeOver({ step: "paying", attempt });
  const own = entryOf(game, attempt);
  if (own) game.journal.update(own.id, () => ({ attention: "shown" }));
}

/** Asks the wallet to send a nonce. Says whether it went stale before the wallet saw it. */
export async function pay(game: Game, attempt: Attempt): Promise<boolean> {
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
  const operation = { game, subject: MINT_SUBJECT, say, stop };
  try {
    if (account.peek()?.address !== sender) {
      const advice = `The nonce works only for ${sender}. Connect that account, then try again.`;
      throw new Problem("other", "This nonce is another account's", advice);
    }
    const call = await kindOf(game).mintCall(operation, attempt);
    say();
    await send(operation, { ...call, ...mintTerms(game, attempt) });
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
    const sender = account.peek()?.address;
    if (!sender || mint.peek().step !== "mining") return;
    revealEarlier(game, sender, task.signal).catch(() => undefined);
  };
  for (const news of [game.head, game.journal.entries]) news.subscribe(onNews);
}
