import { firstNonce } from "@dungeon-miners/sdk/internal/mining/engine";
import { Instance } from "@dungeon-miners/sdk/internal/rules/module";

export interface SearchRequest {
  module: WebAssembly.Module;
  /** From `packJob`. */
  job: Uint8Array;
}

export type Report = { hashes: number } | { nonce: Uint8Array } | { error: string };

const HASHES_PER_REPORT = 250_000n;

const report = (message: Report): void => postMessage(message);

/** Runs until it finds a nonce, or the page ends the worker. */
async function mine({ module, job }: SearchRequest): Promise<void> {
  const engine = await Instance.of(module);
  for (let start = 0n; ; start += HASHES_PER_REPORT) {
    const nonce = firstNonce(engine, job, start, start + HASHES_PER_REPORT);
    if (nonce) return report({ nonce });
    report({ hashes: Number(HASHES_PER_REPORT) });
  }
}

addEventListener("message", ({ data }: MessageEvent<SearchRequest>) => {
  mine(data).catch((error: unknown) => report({ error: String(error) }));
});
