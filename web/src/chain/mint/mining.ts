// From the game's challenge to a nonce.

import { effect } from "@preact/signals";
import type { Hex } from "viem";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import type { Challenge } from "@dungeon-miners/sdk/internal/kinds/kind";
import type { Job } from "@dungeon-miners/sdk/internal/mining/job";
import { search } from "../../mining/search";
import type { WorkerSetup } from "../../mining/workers";
import type { Game } from "../game";

export interface Progress {
  setup: WorkerSetup;
  isOnGpu?: boolean;
  hashes: number;
  /** The hashes from before the GPU last took over or handed back, which say nothing of the rate. */
  earlier?: number;
  /** The time spent on the others. */
  seconds: number;
  /** How often another player's mint moved the window. */
  restarts: number;
}

/** Searches until it finds a nonce, someone else's mint moves the window, or the player stops. */
export async function findNonce(
  game: Game,
  { tokenId, sender, prev, low, high }: Challenge & Job,
  progress: Progress,
  stop: AbortSignal,
  onProgress: () => void,
): Promise<Hex | undefined> {
  const spoiled = new AbortController();
  stop.addEventListener("abort", () => spoiled.abort());
  const unwatch = effect(() => {
    if (stop.aborted || (kindOf(game).isRace && game.head.value.supply >= tokenId)) spoiled.abort();
  });
  let began = performance.now() - progress.seconds * 1000;
  try {
    return await search(progress.setup, { sender, prev, low, high }, spoiled.signal, {
      onStart(isOnGpu) {
        if (isOnGpu === progress.isOnGpu) return;
        began = performance.now();
        Object.assign(progress, { isOnGpu, earlier: progress.hashes, seconds: 0 });
      },
      onHashes(hashes) {
        progress.hashes += hashes;
        progress.seconds = (performance.now() - began) / 1000;
        if (!stop.aborted) onProgress();
      },
    });
  } finally {
    unwatch();
  }
}
