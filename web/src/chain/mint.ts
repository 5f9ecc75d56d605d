// A mint, from the first hash to the new token. It lives outside the pages, so that it carries on
// while the player looks around.
//
// A found nonce is stored before the wallet hears of it, and every retry sends that same nonce.
// The game accepts a nonce for one token only, so neither a reload nor a retry can pay twice.

import { effect, signal } from "@preact/signals";
import { type Address, encodeFunctionData, type Hash, type Hex, isAddress, isHash } from "viem";
import { gameAbi } from "../generated/abi";
import { prepareSearch, type Job, type SearchSetup, search } from "../mining/search";
import { type Choices, isChoices } from "../rules";
import { isRecord, isString, type StorageSlot, storageSlot } from "../storage";
import { mintCall } from "./beacon/calls";
import type { Beacon } from "./beacon/rounds";
import { type Game, POLL_MS } from "./game";
import { explain, Problem, STALE } from "./problems";
import { type Call, checkAccount, outcome, pause, prepare, REVERTED } from "./transact";
import { account } from "./wallet";

export interface Attempt {
  sender: Address;
  choices: Choices;
  nonce: Hex;
  /** The only token that the nonce can mint. In a beacon game, the first that it can. */
  tokenId: number;
  /** In a beacon game, the sender's only turn at which the nonce is good. */
  turn?: number;
  hash?: Hash;
}

export interface Progress {
  setup: SearchSetup;
  hashes: number;
  seconds: number;
  /** How often another player's mint moved the window. */
  restarts: number;
  /** The token that was last mined for. */
  tokenId?: number;
}

export type Mint =
  | { step: "idle" }
  | { step: "mining"; choices: Choices; progress?: Progress }
  | { step: "signing" | "sent"; attempt: Attempt; errand?: string }
  | { step: "held"; attempt: Attempt; problem: Problem }
  | { step: "failed"; choices: Choices; problem: Problem }
  | { step: "minted"; id: number };

export const mint = signal<Mint>({ step: "idle" });

const INTERRUPTED = new Problem(
  "other",
  "A mint was under way",
  "Your nonce is safe. If your wallet still shows the request, answer it there. Asking again " +
    "may cost gas, but never the price twice: a nonce mints only once.",
);

const isWord = (value: unknown): boolean => isString(value) && isHash(value);

const isAttempt = (value: unknown): value is Attempt =>
  isRecord(value) &&
  isString(value.sender) &&
  isAddress(value.sender) &&
  isChoices(value.choices) &&
  isWord(value.nonce) &&
  Number.isSafeInteger(value.tokenId) &&
  (value.turn === undefined || Number.isSafeInteger(value.turn)) &&
  (value.hash === undefined || isWord(value.hash));

const stored = (game: Game): StorageSlot<Attempt> =>
  storageSlot(`mint:${game.settings.chainId}:${game.source.game}`, isAttempt);

const owns = async (game: Game, owner: Address, id: number): Promise<boolean> =>
  (await game.read("ownerOf", [BigInt(id)])) === owner;

let task = new AbortController();

/** Stops whatever was driving the mint, and returns the signal that will stop its successor. */
function takeOver(): AbortSignal {
  task.abort();
  task = new AbortController();
  return task.signal;
}

function finish(game: Game, result: Mint): void {
  takeOver();
  stored(game).set(undefined);
  mint.value = result;
}

export const resetMint = (game: Game): void => finish(game, { step: "idle" });

export function resumeMint(game: Game): void {
  const attempt = stored(game).get();
  if (!attempt) return;
  mint.value = attempt.hash
    ? { step: "sent", attempt }
    : { step: "held", attempt, problem: INTERRUPTED };
  void follow(game, attempt, takeOver());
}

export async function startMint(game: Game, choices: Choices, progress?: Progress): Promise<void> {
  const payer = account.peek();
  if (!payer) return;
  // Another tab may have a mint under way.
  if (stored(game).get()) return resumeMint(game);
  const stop = takeOver();
  mint.value = { step: "mining", choices, progress };
  try {
    await checkAccount(game, payer, game.mintPrice(choices.item));
    progress ??= { setup: await prepareSearch(), hashes: 0, seconds: 0, restarts: 0 };
    if (game.beacon)
      return await mineAtTurn(game, game.beacon, payer.address, choices, progress, stop);
    while (!stop.aborted) {
      const { tokenId, ...challenge } = await readChallenge(game);
      const [sender, id] = [payer.address, progress.tokenId ?? tokenId];
      // What overtook the search may be this player's own mint: a dropped one, or another tab's.
      if (id < tokenId && (await owns(game, sender, id)) && !stop.aborted) {
        return finish(game, { step: "minted", id });
      }
      progress.tokenId = tokenId;
      const nonce = await mineOnce(game, { sender, ...challenge }, choices, progress, stop);
      if (nonce && !stop.aborted)
        return await submit(game, { sender, choices, nonce, tokenId }, progress);
      progress.restarts += 1;
    }
  } catch (error) {
    if (!stop.aborted) finish(game, { step: "failed", choices, problem: explain(error) });
  }
}

/** In a beacon game the window is the sender's own, so one search is enough. */
async function mineAtTurn(
  game: Game,
  beacon: Beacon,
  sender: Address,
  choices: Choices,
  progress: Progress,
  stop: AbortSignal,
): Promise<void> {
  await beacon.checkAlive();
  const tokenId = Number(await game.read("totalSupply", [])) + 1;
  const [turn, prev, low, high] = await beacon.readGame("challengeOf", [sender]);
  const nonce = await mineOnce(game, { sender, prev, low, high }, choices, progress, stop);
  if (nonce && !stop.aborted)
    await submit(game, { sender, choices, nonce, tokenId, turn: Number(turn) });
}

/** The window, and the token that it is for. */
async function readChallenge(game: Game): Promise<Omit<Job, "sender"> & { tokenId: number }> {
  for (let tries = 1; ; tries += 1) {
    try {
      const supply = await game.read("totalSupply", []);
      const [prev, low, high] = await game.read("challenge", []);
      if (supply !== (await game.read("totalSupply", []))) throw STALE;
      return { prev, low, high, tokenId: Number(supply) + 1 };
    } catch (error) {
      if (explain(error) !== STALE || tries === 20) throw error;
      await pause(250);
    }
  }
}

/** Searches until it finds a nonce, someone else mints, or the player stops. */
async function mineOnce(
  game: Game,
  job: Job,
  choices: Choices,
  progress: Progress,
  stop: AbortSignal,
): Promise<Hex | undefined> {
  const { tokenId = Infinity } = progress;
  const round = new AbortController();
  stop.addEventListener("abort", () => round.abort());
  const unwatch = effect(() => {
    if (stop.aborted || game.head.value.supply >= tokenId) round.abort();
  });

  const began = performance.now() - progress.seconds * 1000;
  try {
    return await search(progress.setup, job, round.signal, (hashes) => {
      progress.hashes += hashes;
      progress.seconds = (performance.now() - began) / 1000;
      if (!stop.aborted) mint.value = { step: "mining", choices, progress: { ...progress } };
    });
  } finally {
    unwatch();
  }
}

async function callFor(game: Game, attempt: Attempt, stop: AbortSignal): Promise<Call> {
  const { choices, nonce, turn = 0 } = attempt;
  if (game.beacon) {
    const say = (errand?: string): void => {
      if (!stop.aborted) mint.value = { step: "signing", attempt, errand };
    };
    return mintCall(game, game.beacon, { choices, nonce, turn }, stop, say).finally(say);
  }
  const args = [BigInt(nonce), choices.classId, choices.gender, choices.item] as const;
  const data = encodeFunctionData({ abi: gameAbi, functionName: "mine", args });
  return { data, value: game.mintPrice(choices.item) };
}

/** Asks the wallet to send a nonce. With `progress`, one that is already stale resumes mining. */
export async function submit(game: Game, attempt: Attempt, progress?: Progress): Promise<void> {
  const { sender, choices } = attempt;
  const stop = takeOver();
  stored(game).set(attempt);
  mint.value = { step: "signing", attempt };
  let following = false;
  try {
    const payer = account.peek();
    if (payer?.address !== sender) {
      const advice = `The nonce works only for ${sender}. Connect that account, then try again.`;
      throw new Problem("other", "This nonce is another account's", advice);
    }
    const transaction = await prepare(game, payer, await callFor(game, attempt, stop));
    if (stop.aborted) return;
    // The wallet may stay open for minutes, and someone else may mint meanwhile.
    following = true;
    void follow(game, attempt, stop);
    const sent = { ...attempt, hash: await payer.send(transaction) };
    if (stop.aborted) return;
    stored(game).set(sent);
    mint.value = { step: "sent", attempt: sent };
    void follow(game, sent, takeOver());
  } catch (error) {
    if (stop.aborted) return;
    const problem = explain(error);
    if (problem === STALE && progress) {
      stored(game).set(undefined);
      return startMint(game, choices, { ...progress, restarts: progress.restarts + 1 });
    }
    mint.value = { step: "held", attempt, problem };
    if (!following) void follow(game, attempt, stop);
  }
}

async function follow(game: Game, attempt: Attempt, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    // A failure shows as the game's outage, and the next round tries again.
    const result = await settle(game, attempt).catch(() => undefined);
    if (result && !stop.aborted) return finish(game, result);
    await pause(POLL_MS / 3);
  }
}

/** How the attempt ended, if it has. The token's owner tells, even if a wallet replaced the hash. */
async function settle(game: Game, attempt: Attempt): Promise<Mint | undefined> {
  const { sender, choices, tokenId, hash } = attempt;
  const events = hash && (await outcome(game, hash));
  if (events) await game.refresh();
  for (const event of Array.isArray(events) ? events : []) {
    if (event.eventName === "Mined") return { step: "minted", id: Number(event.args.tokenId) };
  }
  if (game.beacon) {
    const id = await mintedAtTurn(game, game.beacon, attempt);
    if (id) return { step: "minted", id };
  } else if (game.head.peek().supply >= tokenId) {
    const isOurs = await owns(game, sender, tokenId);
    return isOurs ? { step: "minted", id: tokenId } : { step: "failed", choices, problem: STALE };
  }
  return events ? { step: "failed", choices, problem: REVERTED } : undefined;
}

/** The token that the attempt's turn minted, once that turn is over. */
async function mintedAtTurn(
  game: Game,
  beacon: Beacon,
  attempt: Attempt,
): Promise<number | undefined> {
  const { sender, tokenId, turn = 0 } = attempt;
  const [current] = await beacon.readGame("challengeOf", [sender]);
  if (current <= turn) return undefined;
  await game.refresh();
  const [own] = await game.tokenCache.entries(tokenId, game.head.peek().supply, sender);
  return own?.id;
}
