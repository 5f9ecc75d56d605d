// The ways in which a caller can name an endpoint.

import { createClient, type Transport } from "viem";
import { parseEndpoint } from "../deployment.js";
import { layers } from "../problems.js";
import { type Line, OK } from "../rpc/wire.js";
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
  (requester: Requester): Line =>
  async (call) => {
    try {
      // The pool does the retrying, as it knows which calls are better made smaller.
      const result = await requester.request(call as never, { retryCount: 0 } as never);
      return { status: OK, body: { result } };
    } catch (thrown) {
      const own = layers(thrown).findLast(
        ({ code }) => typeof code === "number" && code !== UNKNOWN_CODE,
      );
      const status = layers(thrown).find((layer) => typeof layer.status === "number")?.status;
      if (!own && !status) throw thrown;
      const error = own && { code: own.code, message: own.message, data: own.data };
      return { status: Number(status ?? OK), body: error ? { error } : null };
    }
  };

/** With its URL, or an empty one if it tells none. */
export function endpointOf(rpc: Rpc): { line: Line; url: string } {
  if (isString(rpc)) return { line: parseEndpoint(rpc), url: parseEndpoint(rpc) };
  const requester: unknown = typeof rpc === "function" ? createClient({ transport: rpc }) : rpc;
  if (!isRecord(requester) || typeof requester.request !== "function") {
    throw badInput("`rpc` must be a URL, a viem client or transport, or an EIP-1193 provider.");
  }
  const url = isRecord(requester.transport) && requester.transport.url;
  return {
    line: lineThrough(requester as unknown as Requester),
    url: isString(url) && /^\w+:\/\//.test(url) ? url : "",
  };
}
