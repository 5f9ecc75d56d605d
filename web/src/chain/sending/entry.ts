// A transaction as it is recorded in `localStorage`. A change to an `Entry` needs a new `FORMAT`.

import { type Address, type Hash, type Hex, isHex } from "viem";
import type { Attempt } from "@dungeon-miners/sdk/internal/calls/attempt";
import type { Wish } from "@dungeon-miners/sdk/internal/calls/wish";
import type { Expansion } from "../../router";
import { isRecord, isString } from "../../storage";
import { isAttempt } from "../mint/attempt";

/** Releases 0.1.0 and 0.2.0 wrote format 1, which lacks only some of the optional fields. */
export const FORMAT = 2;

/** What a hero wears. */
export interface Worn {
  pieces: readonly number[];
  power: number;
}

/** What a transaction is for, which is enough to tell its result on any page and after a reload. */
export type Purpose =
  | { kind: "mint"; attempt: Attempt }
  /** `expected` is the wei that the player was shown. */
  | { kind: "claim"; id: number; expected: string }
  | { kind: "withdraw" }
  | { kind: "gift" }
  /** Only in an earlier release's record: an action whose block's hash must be stored. */
  | { kind: "action"; page: Expansion; id: number }
  /** The last three are a training's, and only `earlier/block-hashes.ts` reads the last two. */
  | {
      kind: "collect";
      page: Expansion;
      id: number;
      before?: Worn;
      isLost?: boolean;
      block?: string;
    }
  /** A part of "Collect all and send out again". */
  | { kind: "batch" }
  | { kind: "upgrade"; asset: number }
  | { kind: "step" };

/** What one press of a button asks for. It may take several transactions. */
export interface Job {
  /** What it acts on. A subject has one job at a time. */
  subject: string;
  label: string;
  wish: Wish;
  /** That of its transactions, but for those that only make way. */
  purpose?: Purpose;
}

/** A job that has begun, and the place in it of one transaction. */
export interface JobPlace extends Job {
  id: string;
  /** From 1. */
  step: number;
  /** How many it has in all, as last planned. */
  steps: number;
  /** Whether there are more, behind a queue that is too long to read at once. */
  hasMore?: boolean;
  /** About what all their gas comes to, in wei. */
  fee?: string;
}

export interface Placed {
  block: string;
  blockHash: Hash;
}

export type Outcome = { at: number; placed?: Placed } &
  /** `isByOther` if somebody else's transaction did it first. */
  (
    | { kind: "landed"; placed: Placed; logs: { topics: Hex[]; data: Hex }[]; isByOther?: boolean }
    | { kind: "rejected" | "reverted" | "replaced" | "untraced"; headline: string; advice: string }
  );

export interface Entry {
  format: 1 | typeof FORMAT;
  id: string;
  /** What it acts on. A subject has one transaction at a time. */
  subject: string;
  label: string;
  intent: Purpose;
  job?: JobPlace;
  from: Address;
  to: Address;
  data: Hex;
  /** In wei. */
  value: string;
  gasMargin: string;
  askedAt: number;
  /** How many requests for it the wallet has had and not rejected. */
  asks: number;
  /** What the wallet answered: the hashes of transactions, or a smart account's own. */
  hashes: Hash[];
  /** Or the ids of its EIP-5792 batches. */
  batches?: string[];
  /** The gas that was asked for, in the requests that have hashes. */
  gasLimits?: string[];
  /** The practice account's signed bytes, to send again. */
  raw?: Hex;
  /** The account's nonce that it spends. Until a node or the wallet tells, the lowest that it can. */
  nonce: number;
  isNonceKnown: boolean;
  /** A block at whose end that nonce was unspent. */
  block: string;
  /** The newest block when the wallet was first asked. */
  since?: string;
  /** The newest block whose logs have been searched for it. */
  searched?: string;
  /** Why it could now only revert. */
  futile?: string;
  /** An error that the wallet gave, which does not prove that nothing was sent. */
  doubt?: string;
  isRepeatRejected?: boolean;
  /**
   * One that is not shown is followed all the same. If the player already knows that it is `moot`,
   * only a success is told, and if that it is `done`, only a failure.
   */
  attention: "shown" | "hidden" | "moot" | "done";
  outcome?: Outcome;
}

/** Whether its outcome is unknown, and the player is still waiting for it. */
export const isAwaited = (entry: Entry | undefined): boolean =>
  entry?.attention === "shown" && !entry.outcome;

/** How many of its requests the wallet has said that it sent. */
export const sentCount = ({ hashes, batches = [] }: Entry): number =>
  hashes.length + batches.length;

/** Whether a second request for it could be carried out too. The contracts refuse any other twice. */
export const isRepeatable = ({ intent }: Pick<Entry, "intent">): boolean => intent.kind === "gift";

/** Whether its job has transactions after it. */
export const hasNext = ({ job }: Entry): boolean =>
  !!job && (job.step < job.steps || !!job.hasMore);

/** Whether it is done, while the wallet may still show a request for it. */
export const hasSpareRequest = (entry: Entry): boolean =>
  entry.outcome?.kind === "landed" &&
  entry.asks > Math.max(sentCount(entry), entry.outcome.isByOther ? 0 : 1);

const isDigits = (value: unknown): boolean => isString(value) && /^\d+$/.test(value);

export const isEntry = (value: unknown): value is Entry =>
  isRecord(value) &&
  (value.format === 1 || value.format === FORMAT) &&
  [value.id, value.subject, value.label].every(isString) &&
  [value.from, value.to, value.data].every((field) => isHex(field)) &&
  [value.value, value.gasMargin, value.block].every(isDigits) &&
  [value.nonce, value.askedAt, value.asks].every(Number.isSafeInteger) &&
  Array.isArray(value.hashes) &&
  (value.job === undefined || (isRecord(value.job) && isRecord(value.job.wish))) &&
  isRecord(value.intent) &&
  (value.intent.kind !== "mint" || isAttempt(value.intent.attempt));
