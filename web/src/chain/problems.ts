// Turns whatever a wallet, an endpoint or the game throws into words that a player can act on.

import { decodeErrorResult, isHex } from "viem";
import { excerpt } from "../format";
import { isRecord, isString } from "../storage";
import { everyAbi, type Revert } from "./abi";
import { currency } from "./networks";
import { type Cure, refusal } from "./refusals";
import { RateLimited, Refused, Unanswered } from "./rpc/wire";

export type Kind = "rejected" | "stale" | "funds" | "chain" | "endpoint" | "other" | Cure;

/** Its `message` is the headline. */
export class Problem extends Error {
  readonly kind: Kind;
  readonly advice: string;

  constructor(kind: Kind, headline: string, advice: string) {
    super(headline);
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

export const PRIZE_GONE = "This prize is gone";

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

/** EIP-1193 and EIP-1474 error codes. */
const USER_REJECTED = 4001;
const UNAUTHORISED = 4100;
const REQUEST_PENDING = -32002;

const REVERTS: Record<string, Problem> = {
  InvalidNonce: STALE,
  PrizeTaken: new Problem(
    "other",
    PRIZE_GONE,
    "This Miner, or one that escaped after it, has claimed it.",
  ),
  WrongTurn: new Problem(
    "stale",
    "This nonce's turn is over",
    "Your account has minted since it was found. The game refuses it, and takes no payment.",
  ),
  RoundOverdue: new Problem(
    "other",
    "Earlier Miners must be sealed first",
    "Mints pause while one has waited too long. Nothing was paid. Try again, and the site seals it.",
  ),
  EarlierPrizeUnpaid: new Problem(
    "other",
    "An earlier Miner must be paid first",
    "Try again, and the site pays it before yours. Your prize stays yours.",
  ),
  InvalidSignature: new Problem(
    "other",
    "The beacon refused a round's signature",
    "Too little gas does this too. Try again, with the gas that this site sets.",
  ),
  BeaconFailed: new Problem(
    "other",
    "The beacon's contract did not answer",
    "Its program may have expired. Nothing is lost: anyone can activate it again.",
  ),
  BlockReadFailed: new Problem(
    "other",
    "The chain did not tell of its blocks",
    "Nothing was changed. Try again later.",
  ),
  InvalidSeals: new Problem("other", "The mint carried too many rounds", "Reload, and try again."),
  UseMineAt: new Problem("other", "This game mints another way", "Reload, and try again."),
  NotEscaped: new Problem("other", "This Miner has not escaped", "Only an escape can claim."),
  ERC721IncorrectOwner: new Problem(
    "other",
    "This Miner is not yours",
    "Connect the account that owns it.",
  ),
  NothingOwed: new Problem("other", "Nothing is owed", "It may have been withdrawn already."),
  PaymentFailed: new Problem("other", "That address refuses payments", "Withdraw to another one."),
};

/** An error and those that it wraps. Libraries and wallets each nest them their own way. */
function layers(error: unknown, depth = 0): Record<string, unknown>[] {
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
      if (isHex(data)) return decodeErrorResult({ abi: everyAbi, data });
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
  if (revert) {
    const { errorName } = revert;
    const [headline, advice, cure] = refusal(revert) ?? [
      "The game refused",
      `It said ${errorName}.`,
    ];
    return REVERTS[errorName] ?? new Problem(cure ?? "other", headline, advice);
  }
  if (error instanceof Unanswered) return error instanceof RateLimited ? LIMITED : UNREACHABLE;
  if (error instanceof Refused && error.status) {
    const advice = `It answers with HTTP ${error.status}. Its address or its key may be wrong.`;
    return new Problem("endpoint", "The endpoint refuses this page", advice);
  }
  if (hasCode(error, REQUEST_PENDING) && !(error instanceof Refused)) {
    return new Problem("other", "Your wallet is busy", "Open it, and answer its last request.");
  }
  const cause = causeOf(error);
  if (/insufficient (funds|balance)/i.test(cause)) {
    const advice = "The account can't cover the price and the gas.";
    return new Problem("funds", `Too little ${currency()}`, advice);
  }
  return new Problem("other", "That did not work", `The cause given was: “${cause}”`);
}
