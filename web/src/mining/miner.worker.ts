import { Instance } from "../rules/module";

export interface SearchRequest {
  module: WebAssembly.Module;
  /** `sender ‖ prev ‖ low ‖ high`. */
  job: Uint8Array;
}

export type Report = { hashes: number } | { nonce: Uint8Array } | { error: string };

const HASHES_PER_REPORT = 250_000;

const report = (message: Report): void => postMessage(message);

/** Runs until it finds a nonce, or the page ends the worker. */
async function mine({ module, job }: SearchRequest): Promise<void> {
  const instance = await Instance.of(module);
  // The job, then a random prefix, the first counter and the last, as `search` reads them.
  const input = new Uint8Array(job.length + 24);
  input.set(job);
  crypto.getRandomValues(input.subarray(job.length, job.length + 8));
  const counters = new DataView(input.buffer, job.length + 8);
  for (let start = 0; ; start += HASHES_PER_REPORT) {
    counters.setBigUint64(0, BigInt(start));
    counters.setBigUint64(8, BigInt(start + HASHES_PER_REPORT));
    const nonce = instance.call("search", input);
    if (nonce.length > 0) return report({ nonce: nonce.slice() });
    report({ hashes: HASHES_PER_REPORT });
  }
}

addEventListener("message", ({ data }: MessageEvent<SearchRequest>) => {
  mine(data).catch((error: unknown) => report({ error: String(error) }));
});
