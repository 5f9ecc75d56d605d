// The nonce search on a GPU, which is trusted with nothing that the engine has not confirmed.

import { bytesToHex, type Hex, zeroAddress, zeroHash } from "viem";
import { firstNonce } from "@dungeon-miners/sdk/internal/mining/engine";
import { type Job, packJob } from "@dungeon-miners/sdk/internal/mining/job";
import { Instance } from "@dungeon-miners/sdk/internal/rules/module";
import { Kernel } from "./kernel";
import { IN_FLIGHT, Pace } from "./pace";
import { counterOf } from "./shader";

const REPORT_MS = 200;

/** One hash in 16 is a hit, and about 16 of these tries. */
const TRIAL = { sender: zeroAddress, prev: zeroHash, low: 7n << 252n, high: 8n << 252n };
const TRIAL_TRIES = 256;

export class GpuMiner {
  readonly #kernel: Kernel;
  readonly #engine: Instance;
  readonly #pace = new Pace();

  private constructor(kernel: Kernel, engine: Instance) {
    this.#kernel = kernel;
    this.#engine = engine;
  }

  /** Tries the kernel first: one that a driver has miscompiled might never find anything. */
  static async on(device: GPUDevice, module: WebAssembly.Module): Promise<GpuMiner> {
    const [kernel, engine] = await Promise.all([Kernel.on(device), Instance.of(module)]);
    const job = packJob(TRIAL, "0x0123456789abcdef");
    const found = await kernel.scan(job, 0, TRIAL_TRIES);
    const counters = Array.from({ length: TRIAL_TRIES }, (_, attempt) => counterOf(attempt));
    const hits = counters.filter((counter) => firstNonce(engine, job, counter, counter + 1n));
    if (found.length !== hits.length || hits.some((hit) => !found.includes(hit))) {
      throw new Error("The kernel disagrees with the engine.");
    }
    return new GpuMiner(kernel, engine);
  }

  /** Resolves with a nonce, or with nothing once `stop` is aborted. Rejects if the GPU fails. */
  async search(
    job: Job,
    stop: AbortSignal,
    onHashes: (hashes: number) => void,
  ): Promise<Hex | undefined> {
    const packed = packJob(job);
    let [next, unreported, reportedAt, isOver] = [0, 0, performance.now(), stop.aborted];

    const keepBusy = async (): Promise<Hex | undefined> => {
      while (!isOver) {
        const [first, tries, began] = [next, this.#pace.tries, performance.now()];
        next += tries;
        const [candidate] = await this.#kernel.scan(packed, first, tries);
        if (isOver) break;
        if (candidate !== undefined) return this.#confirm(packed, candidate);
        const now = performance.now();
        this.#pace.record(tries, now - began);
        unreported += tries;
        if (now - reportedAt >= REPORT_MS) {
          onHashes(unreported);
          [unreported, reportedAt] = [0, now];
        }
      }
      return undefined;
    };

    const stopped = new Promise<undefined>((resolve) => {
      stop.addEventListener("abort", () => resolve(undefined));
    });
    try {
      return await Promise.race([stopped, ...Array.from({ length: IN_FLIGHT }, keepBusy)]);
    } finally {
      isOver = true;
    }
  }

  /** A sound kernel passes a hash outside the window once in 2^63, so a refusal means a faulty one. */
  #confirm(job: Uint8Array, counter: bigint): Hex {
    const nonce = firstNonce(this.#engine, job, counter, counter + 1n);
    if (!nonce) throw new Error("The kernel gave a wrong nonce.");
    return bytesToHex(nonce);
  }
}
