// The nonce search, in slices on the caller's thread. It is loaded at the first search.

import { bytesToHex, type Hex } from "viem";
import { firstNonce } from "../mining/engine.js";
import { type Job, packJob } from "../mining/job.js";
import { Instance } from "../rules/module.js";
import { once } from "../time.js";
import { compileText, giveWay } from "./wasm.js";

/** A few milliseconds' work. */
const HASHES_A_SLICE = 20_000n;
const SLICES_A_REPORT = 16n;

/** A runtime without SIMD refuses that module. */
const loadEngine = once(async () => {
  const simd = await import("../../wasm/miner-simd.js");
  const plain = async (): Promise<WebAssembly.Module> =>
    compileText(await import("../../wasm/miner.js"));
  return Instance.of(await compileText(simd).catch(plain));
});

export async function search(
  job: Job,
  signal: AbortSignal | undefined,
  onProgress: ((hashes: number) => void) | undefined,
): Promise<Hex> {
  const [engine, packed] = [await loadEngine(), packJob(job)];
  for (let slices = 1n; ; slices += 1n) {
    signal?.throwIfAborted();
    const end = slices * HASHES_A_SLICE;
    const nonce = firstNonce(engine, packed, end - HASHES_A_SLICE, end);
    if (nonce) return bytesToHex(nonce);
    if (slices % SLICES_A_REPORT === 0n) onProgress?.(Number(end));
    await giveWay();
  }
}
