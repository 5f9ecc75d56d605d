// A film frame by frame, as fast as it can be drawn.

import { pause } from "@dungeon-miners/sdk/internal/time";
import { HEIGHT, WIDTH } from "../layout";
import type { Script } from "../script";
import { blank, type Pen } from "../sprites";
import { type Camera, drawFrame } from "../stage";

/** For how long the last frame stays. */
const HOLD_SECONDS = 1.5;
const BUSY_MS = 30;

export interface Saving {
  stop: AbortSignal;
  onProgress: (share: number) => void;
}

export interface Saved {
  blob: Blob;
  extension: string;
}

/** Gives the same pen each time. It lets the page breathe in between. */
export async function* framesOf(
  script: Script,
  perSecond: number,
  camera: Camera,
  { stop, onProgress }: Saving,
): AsyncGenerator<{ pen: Pen; share: number }> {
  const pen = blank(WIDTH, HEIGHT);
  const count = Math.ceil((script.seconds / script.pace + HOLD_SECONDS) * perSecond);
  for (let [frame, restedAt] = [0, performance.now()]; frame < count; frame += 1) {
    stop.throwIfAborted();
    drawFrame(pen, script, Math.min(script.seconds, (frame * script.pace) / perSecond), camera);
    yield { pen, share: frame / count };
    if (performance.now() - restedAt > BUSY_MS) {
      onProgress(frame / count);
      await pause(0);
      restedAt = performance.now();
    }
  }
}
