// Turns whatever a wallet, an endpoint or the game throws into words that a player can act on.

import { decodeErrorResult } from "viem";
import { excerpt } from "./text.js";
import type { JobRefusal } from "./generated/protocol.js";
import { ask } from "./rules.js";
import { isRecord, isString } from "./values.js";
import { everyAbi, type Revert } from "./abi.js";
import { currency } from "./networks.js";
import { refusal, type RefusalKind } from "./refusals.js";
import { Garbled, isRevert, RateLimited, Refused, Unanswered } from "./rpc/wire.js";

export type Kind = "rejected" | "funds" | "chain" | "endpoint" | "other" | RefusalKind;

/** What a program can tell a problem by, where its kind says too little. */
export type Cause =
  | JobRefusal
  | {
      kind: "badInput" | "wrongChain" | "noGame" | "expired" | "unsafe" | "noSuchMiner" | "noRelay";
    };

/** Its `message` is the headline. */
export class Problem extends Error {
  readonly kind: Kind;
  readonly advice: string;
  readonly why: Cause | undefined;

  constructor(kind: Kind, headline: string, advice: string, cause?: Cause) {
    super(headline);
    this.why = cause;
    this.kind = kind;
    this.advice = advice;
  }
}

export const STALE = new Problem(
  "stale",
  "Someone else minted first",
  "That made your nonce stale. The game refuses it and takes no payment, so at most some gas is " +
    "lost. If your wallet still shows the request, reject it.",
);

const LIMITED = new Problem(
  "endpoint",
  "The endpoint is turning calls away",
  "It says that there are too many, even at a slow pace. Wait, or use another endpoint.",
);

const UNREACHABLE = new Problem(
  "endpoint",
  "The endpoint is not answering",
  "Your Miners and your money are on the chain, and are not affected. Check your connection, or " +
    "use another endpoint.",
);

const NO_REASON = new Problem(
  "other",
  "The contract refused, and gave no reason",
  "Either it has no such function, or the endpoint does not pass reasons on. Nothing was paid.",
);

/** EIP-1193 and EIP-1474 error codes. */
const USER_REJECTED = 4001;
const UNAUTHORISED = 4100;
const REQUEST_PENDING = -32002;

/** An error and those that it wraps. Libraries and wallets each nest them their own way. */
export function layers(error: unknown, depth = 0): Record<string, unknown>[] {
  if (!isRecord(error) || depth > 8) return [];
  const inner = [error.cause, error.data, error.originalError];
  return [error, ...inner.flatMap((next) => layers(next, depth + 1))];
}

export const hasCode = (error: unknown, code: number): boolean =>
  layers(error).some((layer) => layer.code === code);

/** Whether a wallet's error proves that it sent nothing. */
export const isUnsent = (error: unknown): boolean =>
  (isRecord(error) &&
    [USER_REJECTED, UNAUTHORISED, REQUEST_PENDING].includes(Number(error.code))) ||
  hasCode(error, USER_REJECTED);

/** The contracts' error that a call reverted with, if it did. */
export function revertOf(error: unknown): Revert | undefined {
  for (const { data } of layers(error)) {
    try {
      if (!isString(data)) continue;
      const verdict = ask("judgeAnswer", { method: "", status: 200, body: { error: { data } } });
      if (verdict.kind === "revert")
        return decodeErrorResult({ abi: everyAbi, data: verdict.data });
    } catch {
      // Not one of their errors.
    }
  }
  return undefined;
}

/** An error's own innermost words. */
export function causeOf(error: unknown): string {
  const messages = layers(error).map((layer) => layer.shortMessage ?? layer.message);
  return excerpt(messages.findLast(isString) ?? String(error));
}

export function explain(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (hasCode(error, USER_REJECTED)) {
    return new Problem("rejected", "You rejected the request", "Nothing was sent or paid.");
  }
  const revert = revertOf(error);
  if (revert?.errorName === "InvalidNonce") return STALE;
  if (revert) {
    const [headline, advice, kind = "other"] = refusal(revert);
    return new Problem(kind, headline, advice);
  }
  if (error instanceof Garbled) {
    const advice = `It gave nothing that can be trusted: ${error.message}. Use another endpoint.`;
    return new Problem("endpoint", "The endpoint is not answering as a node does", advice);
  }
  if (isRevert(error) && error.data === "0x") return NO_REASON;
  if (error instanceof Unanswered) return error instanceof RateLimited ? LIMITED : UNREACHABLE;
  if (error instanceof Refused && error.status) {
    const advice = `It answers with HTTP ${error.status}. Its address or its key may be wrong.`;
    return new Problem("endpoint", "The endpoint refuses this page", advice);
  }
  if (hasCode(error, REQUEST_PENDING)) {
    return new Problem("other", "Your wallet is busy", "Open it, and answer its last request.");
  }
  const cause = causeOf(error);
  if (/insufficient (funds|balance)/i.test(cause)) {
    const advice = "The account can't cover the price and the gas.";
    return new Problem("funds", `Too little ${currency()}`, advice);
  }
  return new Problem("other", "That did not work", `The cause given was: “${cause}”`);
}
