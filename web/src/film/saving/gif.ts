import { HEIGHT, WIDTH } from "../layout";
import type { Script } from "../script";
import { framesOf, type Saved, type Saving } from "./frames";
import { DELAY_MS, GifWriter } from "./gif-writer";

/** A camera that moves changes every pixel, which doubles a GIF's size. So this one cuts. */
export async function encode(script: Script, saving: Saving): Promise<Saved> {
  const gif = new GifWriter();
  for await (const { pen, share } of framesOf(script, 1000 / DELAY_MS, "cutting", saving)) {
    gif.add(new Uint32Array(pen.getImageData(0, 0, WIDTH, HEIGHT).data.buffer), share);
  }
  return { blob: new Blob([gif.finish()], { type: "image/gif" }), extension: ".gif" };
}
