import { GIFEncoder, nearestColorIndex, type Palette } from "gifenc";
import { HEIGHT, WIDTH } from "../layout";
import type { Script } from "../script";
import { framesOf, type Saved, type Saving } from "./frames";

const [SCALE, DELAY_MS] = [2, 60];
/** GIF's code for leaving a frame in place under the next. */
const KEEP = 1;
/** How many colours a palette holds beside the clear one. */
const COLOURS = 255;

const rgb = (colour: number): number[] => [colour & 255, (colour >> 8) & 255, (colour >> 16) & 255];

/** A frame has few more colours than a palette holds, so the commonest are kept exactly. */
function paletteOf(pixels: Uint32Array): { palette: Palette; inkOf: Map<number, number> } {
  const counts = new Map<number, number>();
  for (const colour of pixels) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]).map(([colour]) => colour);
  const palette = ranked.slice(0, COLOURS).map(rgb);
  const inkOf = ranked.map(
    (colour, rank) =>
      [colour, rank < COLOURS ? rank : nearestColorIndex(palette, rgb(colour))] as const,
  );
  return { palette, inkOf: new Map(inkOf) };
}

export async function encode(script: Script, saving: Saving): Promise<Saved> {
  const gif = GIFEncoder();
  const [width, height] = [SCALE * WIDTH, SCALE * HEIGHT];
  const inks = new Uint8Array(width * height);
  let last: Uint32Array | undefined;
  for await (const pen of framesOf(script, 1000 / DELAY_MS, saving)) {
    const pixels = new Uint32Array(pen.getImageData(0, 0, WIDTH, HEIGHT).data.buffer);
    const { palette, inkOf } = paletteOf(pixels);
    // What has not changed is left clear, which takes next to no bytes.
    const clear = palette.push([0, 0, 0]) - 1;
    pixels.forEach((colour, at) => {
      const ink = last?.[at] === colour ? clear : (inkOf.get(colour) ?? clear);
      const corner = SCALE * (Math.floor(at / WIDTH) * width + (at % WIDTH));
      inks[corner] = inks[corner + 1] = inks[corner + width] = inks[corner + width + 1] = ink;
    });
    const options = { palette, delay: DELAY_MS, transparent: true, transparentIndex: clear };
    gif.writeFrame(inks, width, height, { ...options, dispose: KEEP });
    last = pixels;
  }
  gif.finish();
  return { blob: new Blob([gif.bytes()], { type: "image/gif" }), extension: ".gif" };
}
