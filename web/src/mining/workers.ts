// The nonce search, on one Web Worker for each core.

import { bytesToHex, type Hex } from "viem";
import plainUrl from "@dungeon-miners/sdk/wasm/miner.wasm?url";
import simdUrl from "@dungeon-miners/sdk/wasm/miner-simd.wasm?url";
import { type Job, packJob } from "@dungeon-miners/sdk/internal/mining/job";
import { compile } from "../rules/compile";
import type { SearchRequest, Report } from "./miner.worker";

export interface WorkerSetup {
  module: WebAssembly.Module;
  simd: boolean;
  workers: number;
}

/** A browser without SIMD refuses that module, and mines with the plain one. */
export async function prepareWorkers(): Promise<WorkerSetup> {
  const workers = Math.min(navigator.hardwareConcurrency || 2, 32);
  try {
    return { module: await compile(simdUrl), simd: true, workers };
  } catch {
    return { module: await compile(plainUrl), simd: false, workers };
  }
}

/** Resolves with a nonce, or with nothing once `stop` is aborted. */
export async function searchOnWorkers(
  setup: WorkerSetup,
  job: Job,
  stop: AbortSignal,
  onHashes: (hashes: number) => void,
): Promise<Hex | undefined> {
  if (stop.aborted) return undefined;
  const workers = Array.from(
    { length: setup.workers },
    () => new Worker(new URL("./miner.worker.ts", import.meta.url), { type: "module" }),
  );
  try {
    return await new Promise((resolve, reject) => {
      stop.addEventListener("abort", () => resolve(undefined));
      for (const worker of workers) {
        worker.onerror = () => reject(new Error("The mining worker could not be loaded."));
        worker.onmessage = ({ data }: MessageEvent<Report>) => {
          if ("hashes" in data) onHashes(data.hashes);
          else if ("nonce" in data) resolve(bytesToHex(data.nonce));
          else reject(new Error(data.error));
        };
        worker.postMessage({ module: setup.module, job: packJob(job) } satisfies SearchRequest);
      }
    });
  } finally {
    for (const worker of workers) worker.terminate();
  }
}
