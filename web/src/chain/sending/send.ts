// The one way by which a transaction is sent. It is recorded first, and from then on its outcome is
// the journal's to tell, whatever becomes of the page that began it.

import { effect } from "@preact/signals";
import type { Call } from "@dungeon-miners/sdk/internal/calls/call";
import { NOTHING_NEW } from "@dungeon-miners/sdk/internal/earlier/block-hashes";
import { SEAL_GAS_MARGIN } from "@dungeon-miners/sdk/internal/generated/constants";
import { causeOf, explain, isUnsent, Problem } from "@dungeon-miners/sdk/internal/problems";
import { exclusively } from "../../storage";
import type { Account } from "../account";
import { beginsOnBlockHash } from "../earlier/lost-results";
import type { Game } from "../game";
import { account } from "../wallet";
import { type Entry, FORMAT, isAwaited, isRepeatable, type JobPlace, type Purpose } from "./entry";
import { followOnce } from "./follow";
import { lacksOnlyABlock, prepare, type Prepared } from "./prepare";

/** Whoever is sending a job. */
export interface Operation {
  game: Game;
  /** Tells the player why the wallet is about to ask. */
  say: (reason?: string) => void;
  /** Once it is aborted, the wallet is asked for nothing more. */
  stop?: AbortSignal;
}

/** Ends an operation whose transaction did not land. The journal shows why, or the player has left it. */
export class Ended extends Problem {}

type Request = Call & { purpose?: Purpose; job: JobPlace };

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

const NO_BLOCK =
  "Your wallet refused, because the chain has made no new block. First confirm a transaction " +
  "that makes one, for the gas alone";

const STILL_CLOCK =
  "The endpoint's clock has stood still since the last block. First confirm a transaction that " +
  "makes a new one, for the gas alone";

const NOT_RECORDED = new Problem(
  "other",
  "This browser can't keep a record of the gift",
  "Its storage is full or blocked, so after a reload you could give twice. Nothing was sent.",
);

export function payer(): Account {
  const connected = account.peek();
  if (!connected) throw new Problem("other", "No account is connected", "Connect one first.");
  return connected;
}

/** Sends a call, and returns its entry once it has landed. */
export async function send(
  operation: Operation,
  from: Account,
  call: Request,
  mayMakeBlock = true,
): Promise<Entry> {
  const { game } = operation;
  if (payer().address !== from.address) {
    const advice = `This was begun for ${from.address}. Connect that account, or begin again.`;
    throw new Problem("other", "Your wallet has changed accounts", advice);
  }
  const transaction = await prepare(game, from, call).catch((error: unknown) => {
    if (mayMakeBlock && lacksOnlyABlock(game, error)) return undefined;
    throw error;
  });
  if (!transaction) return sendAfterBlock(operation, from, call, STILL_CLOCK);
  const block = game.node.height.block;
  const id = await record(operation, from, call, transaction);
  const ended = outcomeOf(game, id);
  const isRefused = await Promise.race([ask(game, from, id, transaction), ended.then(() => false)]);
  if (
    isRefused &&
    transaction.needsBlock &&
    mayMakeBlock &&
    (await game.node.advance()) === block
  ) {
    game.journal.dismiss(id, "moot");
    return sendAfterBlock(operation, from, call, NO_BLOCK);
  }
  const entry = await ended;
  if (entry?.outcome?.kind === "landed") return entry;
  const { headline = "You stopped waiting", advice = "" } = entry?.outcome ?? {};
  throw new Ended("other", headline, advice);
}

async function sendAfterBlock(
  operation: Operation,
  from: Account,
  call: Request,
  reason: string,
): Promise<Entry> {
  const { game } = operation;
  operation.say(reason);
  // The game's `seal` never reverts.
  const seal = { ...game.call("Make a new block", "seal", []), gasMargin: SEAL_GAS_MARGIN };
  const job = { ...call.job, steps: call.job.steps + 1 };
  await send(operation, from, { ...seal, job }, false);
  operation.say();
  return send(operation, from, { ...call, job: { ...job, step: job.step + 1 } }, false);
}

/** Asks the wallet for the very same call. It is not for one that `isRepeatable`. */
export async function askAgain(game: Game, id: string): Promise<void> {
  await game.node.advance();
  await followOnce(game, id);
  const [entry, from] = [game.journal.get(id), payer()];
  if (!entry || entry.outcome) return;
  if (from.address !== entry.from) {
    const advice = `Connect ${entry.from}, then try again.`;
    throw new Problem("other", "This is another account's transaction", advice);
  }
  if (await beginsOnBlockHash(game, entry)) throw NOTHING_NEW;
  const call = { ...entry, value: BigInt(entry.value), gasMargin: BigInt(entry.gasMargin) };
  const transaction = await prepare(game, from, call);
  game.journal.update(id, reopened);
  void ask(game, from, id, transaction);
}

const reopened = ({ asks }: Entry): Partial<Entry> => ({
  asks: asks + 1,
  attention: "shown",
  doubt: undefined,
  isRepeatRejected: false,
});

/** Whether a result has been seen by the time that its subject's next transaction is asked for. */
function isSuperseded({ outcome, intent, job }: Entry, next: JobPlace): boolean {
  if (outcome?.kind !== "landed") return !!outcome;
  // A crew's batches are told together, and only those of one press.
  if (intent.kind === "batch") return !!job && job.id !== next.id;
  return intent.kind === "step" || intent.kind === "collect";
}

async function record(
  { game, stop }: Operation,
  { address }: Account,
  { label, purpose = { kind: "step" }, gasMargin = 0n, job }: Request,
  { to, data, value }: Prepared,
): Promise<string> {
  const { journal, node } = game;
  const { subject } = job;
  const block = node.height.block;
  const nonce = await node.nonce(address, block);
  return exclusively(`send:${game.key}`, () => {
    stop?.throwIfAborted();
    const open = journal.open().filter((entry) => entry.from === address);
    const isSame = (entry: Entry): boolean =>
      entry.to === to && entry.data === data && entry.value === String(value);
    // Two jobs may need the same seal or approval, and one entry can't belong to both.
    const rival = open.find(
      (entry) => entry.attention === "shown" && (entry.subject === subject || isSame(entry)),
    );
    if (rival)
      throw new Problem("other", "Another transaction comes first", `${rival.label} is under way.`);
    for (const old of journal.entries.peek()) {
      if (old.subject === subject && isSuperseded(old, job)) journal.dismiss(old.id);
    }
    // Nothing could tell two such requests apart, so they share an entry.
    const same = open.find(isSame);
    const id = same?.id ?? newId();
    const request = {
      subject,
      label,
      intent: purpose,
      job,
      from: address,
      to,
      data,
      value: String(value),
      gasMargin: String(gasMargin),
    };
    const [since, askedAt] = [String(block), Date.now()];
    const progress = { asks: 1, hashes: [], nonce, isNonceKnown: false, block: since, since };
    if (same) journal.update(id, (entry) => ({ ...request, ...reopened(entry) }));
    else journal.add({ format: FORMAT, id, ...request, ...progress, askedAt, attention: "shown" });
    if (isRepeatable(request) && !same && !journal.isSaved(id)) {
      journal.drop(id);
      throw NOT_RECORDED;
    }
    return id;
  });
}

/** Says whether the wallet gave an error that leaves the outcome open. */
async function ask(game: Game, from: Account, id: string, transaction: Prepared): Promise<boolean> {
  const { journal } = game;
  try {
    await from.send(transaction, (sent) =>
      journal.update(id, ({ hashes, batches = [], gasLimits = [] }) =>
        "batch" in sent
          ? { batches: [...batches, sent.batch] }
          : {
              ...(sent.signed && { ...sent.signed, isNonceKnown: true }),
              hashes: [...new Set([...hashes, sent.hash])],
              gasLimits: [...new Set([...gasLimits, String(transaction.gas)])],
            },
      ),
    );
    return false;
  } catch (error) {
    const { message: headline, advice } = explain(error);
    journal.update(id, ({ asks, outcome }) => {
      if (outcome) return { asks: asks - 1 };
      if (!isUnsent(error)) return { doubt: causeOf(error) };
      if (asks > 1) return { asks: asks - 1, isRepeatRejected: true };
      return { asks: 0, outcome: { kind: "rejected", headline, advice, at: Date.now() } };
    });
    const entry = journal.get(id);
    if (entry?.outcome?.kind === "rejected" && entry.attention !== "shown") journal.dismiss(id);
    return !isUnsent(error);
  }
}

/** The entry, once it has an outcome or the player has stopped waiting. */
function outcomeOf({ journal }: Game, id: string): Promise<Entry | undefined> {
  return new Promise((resolve) => {
    effect(function () {
      const entry = journal.entries.value.find((each) => each.id === id);
      if (isAwaited(entry)) return;
      this.dispose();
      resolve(entry);
    });
  });
}
