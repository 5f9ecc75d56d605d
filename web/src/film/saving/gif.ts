import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { HEIGHT, WIDTH } from "../layout";
import type { Script } from "../script";
import { framesOf, type Saved, type Saving } from "./frames";

const [SCALE, DELAY_MS] = [2, 60];
/** GIF's code for leaving a frame in place under the next. */
const KEEP = 1;

export async function encode(script: Script, saving: Saving): Promise<Saved> {
  const gif = GIFEncoder();
  const [width, height] = [SCALE * WIDTH, SCALE * HEIGHT];
  const inks = new Uint8Array(width * height);
  let last: Uint32Array | undefined;
  for await (const pen of framesOf(script, 1000 / DELAY_MS, saving)) {
    const { data } = pen.getImageData(0, 0, WIDTH, HEIGHT);
    const [colours, palette] = [new Uint32Array(data.buffer), quantize(data, 255)];
    const small = applyPalette(data, palette);
    // What has not changed is left clear, which takes next to no bytes.
    const clear = palette.push([0, 0, 0]) - 1;
    for (let y = 0; y < height; y += 1) {
      for (let x = 0; x < width; x += 1) {
        const at = Math.floor(y / SCALE) * WIDTH + Math.floor(x / SCALE);
        inks[y * width + x] = last?.[at] === colours[at] ? clear : (small[at] ?? clear);
      }
    }
    const options = { palette, delay: DELAY_MS, transparent: true, transparentIndex: clear };
    gif.writeFrame(inks, width, height, { ...options, dispose: KEEP });
    last = colours;
  }
  gif.finish();
  return { blob: new Blob([gif.bytes()], { type: "image/gif" }), extension: ".gif" };
}
