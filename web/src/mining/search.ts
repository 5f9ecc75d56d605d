// The nonce search: on the GPU while there is one that works, and otherwise on the workers.

import { effect } from "@preact/signals";
import type { Hex } from "viem";
import type { Job } from "@dungeon-miners/sdk/internal/mining/job";
import { dropGpu, gpu, openGpu } from "./gpu/device";
import { prepareWorkers, searchOnWorkers, type WorkerSetup } from "./workers";

export interface SearchEvents {
  /** At the start, and whenever the GPU takes over from the workers or hands back. */
  onStart: (isOnGpu: boolean) => void;
  onHashes: (hashes: number) => void;
}

/** Does not wait for the GPU: its kernel can take seconds to compile, and the workers mine meanwhile. */
export async function prepareSearch(): Promise<WorkerSetup> {
  const setup = await prepareWorkers();
  void openGpu(setup.module);
  return setup;
}

/** Resolves with a nonce, or with nothing once `stop` is aborted. */
export async function search(
  setup: WorkerSetup,
  job: Job,
  stop: AbortSignal,
  { onStart, onHashes }: SearchEvents,
): Promise<Hex | undefined> {
  while (!stop.aborted) {
    const miner = gpu.peek();
    const turn = new AbortController();
    stop.addEventListener("abort", () => turn.abort());
    const unwatch = effect(() => {
      if (gpu.value !== miner) turn.abort();
    });
    try {
      onStart(miner !== undefined);
      const nonce = await (miner
        ? miner.search(job, turn.signal, onHashes).catch(dropGpu)
        : searchOnWorkers(setup, job, turn.signal, onHashes));
      if (nonce) return nonce;
    } finally {
      unwatch();
    }
  }
  return undefined;
}
