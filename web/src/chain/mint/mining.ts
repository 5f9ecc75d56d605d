// From the game's challenge to a nonce.

import { effect } from "@preact/signals";
import type { Address, Hex } from "viem";
import type { Job } from "../../mining/job";
import { search } from "../../mining/search";
import type { WorkerSetup } from "../../mining/workers";
import { pause } from "../../time";
import type { Game } from "../game";
import { NOT_SEALED, revertOf } from "../problems";
import type { Attempt } from "./attempt";

const CHALLENGE_TRIES = 20;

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

type Challenge = Omit<Job, "sender"> & Pick<Attempt, "tokenId" | "turn">;

/** The window, and the token that it is for. In a beacon game the window is the sender's own. */
export async function readChallenge(game: Game, sender: Address): Promise<Challenge> {
  if (game.beacon) {
    await game.beacon.checkAlive();
    const tokenId = Number(await game.read("totalSupply", [])) + 1;
    const [turn, prev, low, high] = await game.beacon.readGame("challengeOf", [sender]);
    return { prev, low, high, tokenId, turn: Number(turn) };
  }
  for (let tries = 0; tries < CHALLENGE_TRIES; tries += 1) {
    const supply = await game.read("totalSupply", []);
    const window = await game.read("challenge", []).catch(async (error: unknown) => {
      if (revertOf(error)?.errorName !== "NotSealed") throw error;
      const view = game.view("challenge", []);
      return view.in(await game.glance([view]));
    });
    if (window && supply === (await game.read("totalSupply", []))) {
      const [prev, low, high] = window;
      return { prev, low, high, tokenId: Number(supply) + 1 };
    }
    await pause(250);
  }
  throw NOT_SEALED;
}

/** Searches until it finds a nonce, someone else's mint moves the window, or the player stops. */
export async function findNonce(
  game: Game,
  { tokenId, turn, ...job }: Challenge & Job,
  progress: Progress,
  stop: AbortSignal,
  onProgress: () => void,
): Promise<Hex | undefined> {
  const round = new AbortController();
  stop.addEventListener("abort", () => round.abort());
  const unwatch = effect(() => {
    if (stop.aborted || (turn === undefined && game.head.value.supply >= tokenId)) round.abort();
  });
  let began = performance.now() - progress.seconds * 1000;
  try {
    return await search(progress.setup, job, round.signal, {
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
