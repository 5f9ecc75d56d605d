// The one error that the package throws.

import { causeOf, explain, Problem, revertOf } from "../problems.js";
import { Failure, isRevert } from "../rpc/wire.js";

const CODES = [
  "badInput",
  "endpoint",
  "wrongChain",
  "noGame",
  "expired",
  "unsafe",
  "noRelay",
  "noSuchMiner",
  "notOwner",
  "noPrize",
  "alreadyPaid",
  "tooEarly",
  "emptySeason",
  "noSeasons",
  "shutDown",
  "stale",
  "funds",
  "refused",
  "chainReplaced",
  "other",
] as const;

export type ErrorCode = (typeof CODES)[number];

/** Its `message` says what is wrong, and its `code` says that to a program. */
export class GameError extends Error {
  override readonly name = "GameError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const badInput = (message: string): GameError => new GameError("badInput", message);

export function checkCount(name: string, value: number, least: number): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw badInput(`\`${name}\` must be a whole number from ${least}, unlike ${String(value)}.`);
}

/** A program's user has no site to reload, and nobody to tell. */
const withoutSiteAdvice = (advice: string): string[] =>
  advice.split(/(?<=\.) /).filter((sentence) => !/\b(site|page|wallet|reload)\b/i.test(sentence));

function codeOf(error: unknown, { why, kind }: Problem): ErrorCode {
  if (why?.kind === "ownerMustClaim") return "notOwner";
  const named = CODES.find((code) => code === (why?.kind ?? kind)) ?? "other";
  return named === "other" && (revertOf(error) || isRevert(error)) ? "refused" : named;
}

export function gameErrorOf(cause: unknown): GameError {
  if (cause instanceof GameError) return cause;
  const problem = explain(cause);
  const code = codeOf(cause, problem);
  if (cause instanceof Failure && !isRevert(cause) && code !== "funds") {
    return new GameError("endpoint", `The endpoint failed: ${causeOf(cause)}`, { cause });
  }
  const { message, advice, why } = problem;
  if (why?.kind === "noSeasons") return new GameError(code, "This game has no seasons.", { cause });
  const details =
    why?.kind === "tooEarly"
      ? [`It is allowed from ${new Date(1000 * why.allowedAt).toISOString()}.`]
      : withoutSiteAdvice(advice);
  return new GameError(code, [`${message}.`, ...details].join(" "), { cause });
}

/** Whatever `task` throws becomes a `GameError`, but for the reason of an aborted `signal`. */
export async function withGameErrors<T>(task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  try {
    return await task();
  } catch (error) {
    signal?.throwIfAborted();
    throw gameErrorOf(error);
  }
}
