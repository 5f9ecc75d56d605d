// One call to one endpoint. Calls are never batched: endpoints count each call of a batch against
// their limits, and many refuse batches.

import { isHex } from "viem";
import { getHttpRpcClient, getWebSocketRpcClient } from "viem/utils";
import { isRecord, isString } from "../../storage";

const TIMEOUT_MS = 10_000;
const TOO_MANY_REQUESTS = 429;
const EXECUTION_REVERTED = 3;

/** No answer came, so the call may or may not have been carried out. */
export class Unanswered extends Error {}

export class RateLimited extends Unanswered {
  readonly waitMs: number;

  constructor(retryAfter: string | null = null) {
    super("too many requests");
    const seconds = Number(retryAfter);
    this.waitMs = Number.isNaN(seconds)
      ? Date.parse(retryAfter ?? "") - Date.now()
      : 1000 * seconds;
  }
}

/** The endpoint answered with an error: its own, or an HTTP status. */
export class Refused extends Error {
  readonly code: unknown;
  readonly data: unknown;
  readonly status: number | undefined;

  constructor({ message, code, data }: Record<string, unknown>, status?: number) {
    super(isString(message) ? message : "no reason");
    [this.code, this.data, this.status] = [code, data, status];
  }
}

/** A revert is the chain's answer, and any node would give it. Geth gives an empty one no code. */
export const isRevert = (error: unknown): boolean =>
  error instanceof Refused &&
  (error.code === EXECUTION_REVERTED || isHex(error.data) || /revert/i.test(error.message));

type Body = { method: string; params: unknown[] };

async function overHttp(url: string, body: Body): Promise<unknown> {
  let failure: Error | undefined;
  const onResponse = ({ status, headers }: Response): void => {
    if (status === TOO_MANY_REQUESTS) failure = new RateLimited(headers.get("retry-after"));
    else if (status >= 400 && status < 500) {
      failure = new Refused({ message: `HTTP ${status}` }, status);
    }
  };
  try {
    const answer = await getHttpRpcClient(url).request({ body, onResponse, timeout: TIMEOUT_MS });
    if (!(failure instanceof RateLimited)) return answer;
  } catch (cause) {
    failure ??= new Unanswered("no answer", { cause });
  }
  throw failure;
}

async function overSocket(url: string, body: Body): Promise<unknown> {
  const opening = getWebSocketRpcClient(url, { keepAlive: false, reconnect: false });
  const late = AbortSignal.timeout(TIMEOUT_MS);
  try {
    return await Promise.race([
      opening.then((socket) => socket.requestAsync({ body, timeout: TIMEOUT_MS })),
      new Promise((_, reject) => late.addEventListener("abort", reject)),
    ]);
  } catch (cause) {
    // So that the next call opens a new one.
    opening.then((socket) => socket.close()).catch(() => undefined);
    throw new Unanswered("no answer", { cause });
  }
}

export async function callOnce(url: string, method: string, params: unknown[]): Promise<unknown> {
  const answer = await (url.startsWith("ws") ? overSocket : overHttp)(url, { method, params });
  if (isRecord(answer) && isRecord(answer.error)) {
    throw answer.error.code === TOO_MANY_REQUESTS ? new RateLimited() : new Refused(answer.error);
  }
  if (!isRecord(answer) || !("result" in answer)) throw new Unanswered("not a JSON-RPC answer");
  return answer.result;
}
