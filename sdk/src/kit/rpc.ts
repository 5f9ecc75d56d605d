// The ways in which a caller can name an endpoint.

import { createClient, type Transport } from "viem";
import { parseEndpoint } from "../deployment.js";
import { ANSWER_TIMEOUT_MS } from "../generated/constants.js";
import { layers } from "../problems.js";
import { type Line, OK } from "../rpc/wire.js";
import { ask } from "../rules.js";
import { isRecord, isString } from "../values.js";
import { badInput } from "./errors.js";

/** A viem client, as wagmi gives, or any EIP-1193 provider. */
interface Requester {
  request: (call: never, options?: never) => Promise<unknown>;
}

/** An HTTP or WebSocket URL, a viem client or transport, or an EIP-1193 provider. */
export type Rpc = string | Requester | Transport;

/** viem's, for an error that came with no code. */
const UNKNOWN_CODE = -1;

/** Takes the endpoint's own answer back out of the errors that libraries wrap it in. */
const lineThrough =
  (requester: Requester, url: string): Line =>
  async (call) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error("it timed out")), ANSWER_TIMEOUT_MS);
    });
    try {
      // The pool does the retrying, as it knows which calls are better made smaller.
      const answer = requester.request(call as never, { retryCount: 0 } as never);
      const result = await Promise.race([answer, late]);
      return { status: OK, body: { result } };
    } catch (thrown) {
      const own = layers(thrown).findLast(
        ({ code }) => typeof code === "number" && code !== UNKNOWN_CODE,
      );
      const status = layers(thrown).find((layer) => typeof layer.status === "number")?.status;
      if (!own && !status) throw thrown;
      const message = ask("hideKeys", { message: isString(own?.message) ? own.message : "", url });
      const error = own && { code: own.code, message, data: own.data };
      return { status: Number(status ?? OK), body: error ? { error } : null };
    } finally {
      clearTimeout(timer);
    }
  };

/** With its URL, or an empty one if it tells none. */
export function endpointOf(rpc: Rpc): { line: Line; url: string } {
  if (isString(rpc)) return { line: parseEndpoint(rpc), url: parseEndpoint(rpc) };
  const requester: unknown = typeof rpc === "function" ? createClient({ transport: rpc }) : rpc;
  if (!isRecord(requester) || typeof requester.request !== "function") {
    throw badInput("`rpc` must be a URL, a viem client or transport, or an EIP-1193 provider.");
  }
  const told = isRecord(requester.transport) && requester.transport.url;
  const url = isString(told) && /^\w+:\/\//.test(told) ? told : "";
  return { line: lineThrough(requester as unknown as Requester, url), url };
}
