// A transaction as it is recorded in `localStorage`. A change to an `Entry` needs a new `FORMAT`.

import { type Address, type Hash, type Hex, isHex } from "viem";
import type { Expansion } from "../../router";
import { isRecord, isString } from "../../storage";
import { type Attempt, isAttempt } from "../mint/attempt";

export const FORMAT = 1;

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

export interface Call {
  /** What the player is told that it does. */
  label: string;
  purpose?: Purpose;
  to: Address;
  data: Hex;
  value?: bigint;
  gasMargin?: bigint;
}

export interface Placed {
  block: string;
  blockHash: Hash;
}

export type Outcome = { at: number; placed?: Placed } & (
  | { kind: "landed"; placed: Placed; logs: { topics: Hex[]; data: Hex }[] }
  | { kind: "rejected" | "reverted" | "replaced" | "untraced"; headline: string; advice: string }
);

export interface Entry {
  format: typeof FORMAT;
  id: string;
  /** What it acts on. A subject has one transaction at a time. */
  subject: string;
  label: string;
  intent: Purpose;
  from: Address;
  to: Address;
  data: Hex;
  /** In wei. */
  value: string;
  gasMargin: string;
  askedAt: number;
  /** How many requests for it the wallet has had and not rejected. */
  asks: number;
  hashes: Hash[];
  /** The practice account's signed bytes, to send again. */
  raw?: Hex;
  /** The account's nonce that it spends. Until a node or the wallet tells, the lowest that it can. */
  nonce: number;
  isNonceKnown: boolean;
  /** A block at whose end that nonce was unspent. */
  block: string;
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

const isDigits = (value: unknown): boolean => isString(value) && /^\d+$/.test(value);

export const isEntry = (value: unknown): value is Entry =>
  isRecord(value) &&
  value.format === FORMAT &&
  [value.id, value.subject, value.label].every(isString) &&
  [value.from, value.to, value.data].every((field) => isHex(field)) &&
  [value.value, value.gasMargin, value.block].every(isDigits) &&
  [value.nonce, value.askedAt, value.asks].every(Number.isSafeInteger) &&
  Array.isArray(value.hashes) &&
  isRecord(value.intent) &&
  (value.intent.kind !== "mint" || isAttempt(value.intent.attempt));
