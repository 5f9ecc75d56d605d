// One call to one endpoint. Calls are never batched: endpoints count each call of a batch against
// their limits, and many refuse batches.

import type { Hex } from "viem";
import { getWebSocketRpcClient } from "viem/utils";
import { ANSWER_TIMEOUT_MS } from "../generated/constants.js";
import type { Setback } from "../generated/protocol.js";
import { ask } from "../rules.js";
import { isRecord, isString } from "../values.js";

/** A WebSocket has no status. */
export const OK = 200;
/** Of a result that is a string, the rules judge the first word. */
const JUDGED_LETTERS = 66;

/** A try that gave no result. */
export abstract class Failure extends Error {
  abstract readonly setback: Setback;
  /** How long the endpoint asks to be left alone. */
  waitMs = 0;
}

/** No answer came, so the call may or may not have been carried out. */
export class Unanswered extends Failure {
  readonly setback: Setback = "silence";
}

export class RateLimited extends Unanswered {
  override readonly setback = "rateLimit";
}

/** What came was not JSON-RPC, or lacked a part. */
export class Garbled extends Unanswered {
  override readonly setback = "incomplete";
}

/** The endpoint answered with an error: its own, or an HTTP status. */
export class Refused extends Failure {
  readonly setback: Setback;
  readonly status: number | undefined;

  constructor(message: string, setback: Setback = "refusal", status?: number) {
    super(message);
    [this.setback, this.status] = [setback, status];
  }
}

/** A revert is the chain's answer, and any node would give it. */
export class Reverted extends Refused {
  /** `0x` if the contract gave none, or the endpoint leaves it out. */
  readonly data: Hex;

  constructor(data: Hex, message = "execution reverted") {
    super(message);
    this.data = data;
  }
}

export const isRevert = (error: unknown): error is Reverted => error instanceof Reverted;

/** Milliseconds on a clock that never goes back, as the rules take them. */
export const uptime = (): number => 1 + Math.floor(performance.now());

interface Answer {
  status: number;
  body: unknown;
  retryAfter?: string | null;
}

type Call = { method: string; params: unknown[] };

/** An endpoint's URL, or a function that carries calls to it, and throws if there is no answer. */
export type Line = string | ((call: Call) => Promise<Answer>);

async function overHttp(url: string, call: Call): Promise<Answer> {
  const { username, password, origin, pathname, search } = new URL(url);
  const headers = new Headers({ "content-type": "application/json" });
  // `fetch` refuses a URL that holds a password.
  if (username) {
    headers.set("authorization", `Basic ${btoa(decodeURIComponent(`${username}:${password}`))}`);
  }
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, ...call });
  // viem's own client has no bound on the wait for a body that has begun.
  const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
  const response = await fetch(origin + pathname + search, {
    method: "POST",
    headers,
    body,
    signal,
  });
  const answer = { status: response.status, retryAfter: response.headers.get("retry-after") };
  const text = await response.text();
  try {
    return { ...answer, body: JSON.parse(text) };
  } catch {
    return { ...answer, body: null };
  }
}

async function overSocket(url: string, body: Call): Promise<Answer> {
  const opening = getWebSocketRpcClient(url, { keepAlive: false, reconnect: false });
  const late = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
  try {
    const answer = await Promise.race([
      opening.then((socket) => socket.requestAsync({ body, timeout: ANSWER_TIMEOUT_MS })),
      new Promise((_, reject) => late.addEventListener("abort", reject)),
    ]);
    return { status: OK, body: answer };
  } catch (error) {
    // So that the next call opens a new one.
    opening.then((socket) => socket.close()).catch(() => undefined);
    throw error;
  }
}

function failureOf(setback: Setback, cause: string, status: number): Failure {
  if (setback === "silence") return new Unanswered(cause);
  if (setback === "rateLimit") return new RateLimited(cause);
  if (setback !== "notRpc" && setback !== "incomplete") return new Refused(cause, setback);
  return status === OK ? new Garbled(cause) : new Refused(`HTTP ${status}`, setback, status);
}

/** The header gives seconds, or a date. */
function askedWaitMs(retryAfter: string | null | undefined): number {
  const wait = 1000 * Number(retryAfter) || Date.parse(retryAfter ?? "") - Date.now();
  return wait > 0 ? Math.ceil(Math.min(wait, Number.MAX_SAFE_INTEGER)) : 0;
}

export async function callOnce(line: Line, method: string, params: unknown[]): Promise<unknown> {
  const send = (call: Call): Promise<Answer> =>
    isString(line) ? (line.startsWith("ws") ? overSocket : overHttp)(line, call) : line(call);
  const { status, body, retryAfter } = await send({ method, params }).catch((cause: unknown) => {
    throw new Unanswered("no answer", { cause });
  });
  const { error, result } = isRecord(body) ? body : { error: undefined, result: undefined };
  const judged = { error, result: isString(result) ? result.slice(0, JUDGED_LETTERS) : result };
  const verdict = ask("judgeAnswer", { method, status, body: judged });
  if (verdict.kind === "whole") return result;
  if (verdict.kind === "revert") throw new Reverted(verdict.data);
  const cause = ask("hideKeys", { message: verdict.cause, url: isString(line) ? line : "" });
  const failure = failureOf(verdict.setback, cause, status);
  failure.waitMs = askedWaitMs(retryAfter);
  throw failure;
}
