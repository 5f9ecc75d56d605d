import type { Instance } from "../rules/module.js";

/** The first nonce of the counters `start..end` that the contract's own functions accept. */
export function firstNonce(
  engine: Instance,
  job: Uint8Array,
  start: bigint,
  end: bigint,
): Uint8Array | undefined {
  const input = new Uint8Array(job.length + 16);
  input.set(job);
  const counters = new DataView(input.buffer, job.length);
  counters.setBigUint64(0, start);
  counters.setBigUint64(8, end);
  const nonce = engine.call("search", input);
  return nonce.length > 0 ? nonce.slice() : undefined;
}
