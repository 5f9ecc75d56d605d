// Finding a GPU, and giving it up. The rest of this folder loads only once one is found.

import { signal } from "@preact/signals";
import type { GpuMiner } from "./miner";

/** Set while a GPU is ready to mine. */
export const gpu = signal<GpuMiner | undefined>(undefined);

let device: GPUDevice | undefined;
let isOpening = false;

/** Sets `gpu` if it can. One that was given up is tried again: a phone loses it at every app switch. */
export async function openGpu(engine: WebAssembly.Module): Promise<void> {
  if (isOpening || device || !("gpu" in navigator)) return;
  isOpening = true;
  try {
    const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter || isSoftware(adapter)) return;
    const { GpuMiner } = await import("./miner");
    const opened = (device = await adapter.requestDevice());
    const fail = (cause: unknown): void => (device === opened ? dropGpu(cause) : undefined);
    void opened.lost.then(({ message }) => fail(message));
    // A command that the device refuses throws nothing, and would read as a search with no luck.
    opened.addEventListener("uncapturederror", ({ error }) => fail(error.message));
    const miner = await GpuMiner.on(opened, engine);
    if (device === opened) gpu.value = miner;
  } catch (error) {
    dropGpu(error);
  } finally {
    isOpening = false;
  }
}

export function dropGpu(cause: unknown): undefined {
  console.warn("Mining without the GPU:", cause);
  device?.destroy();
  device = gpu.value = undefined;
}

/** Such an adapter runs on the CPU, more slowly than the workers. Older browsers flag the adapter itself. */
const isSoftware = (adapter: GPUAdapter): boolean =>
  "isFallbackAdapter" in adapter
    ? adapter.isFallbackAdapter === true
    : adapter.info.isFallbackAdapter;
