// Frames into a GIF that a chat will take. Each holds only the pixels that have changed.

import { GIFEncoder, nearestColorIndex, type Palette } from "gifenc/dist/gifenc.esm.js";
import { HEIGHT, WIDTH } from "../layout";

export const DELAY_MS = 60;
const SCALE = 2;
const [FULL_WIDTH, FULL_HEIGHT] = [SCALE * WIDTH, SCALE * HEIGHT];
/** GIF's code for leaving a frame in place under the next. */
const KEEP = 1;
/** The ink that lets the last frame show, and how many inks a palette holds. */
const [CLEAR, INKS] = [0, 256];
/** How many bytes may be spent by the first frame and by the last. Chats take 8 MB. */
const BUDGET = { first: 800_000, last: 7_600_000 };

interface Change {
  inks: Uint8Array;
  palette: Palette;
  delay: number;
}

const rgb = (colour: number): number[] => [colour & 255, (colour >> 8) & 255, (colour >> 16) & 255];

/** A whole room has few more colours than a palette holds, so the commonest are kept exactly. */
function paletteOf(colours: number[]): { palette: Palette; inkOf: Map<number, number> } {
  const counts = new Map<number, number>();
  for (const colour of colours) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]).map(([colour]) => colour);
  const kept = ranked.slice(0, INKS - 1).map(rgb);
  const inkOf = ranked.map((colour, rank) => {
    const place = rank < kept.length ? rank : nearestColorIndex(kept, rgb(colour));
    return [colour, 1 + place] as const;
  });
  return { palette: [rgb(0), ...kept], inkOf: new Map(inkOf) };
}

function changeOf(pixels: Uint32Array, last: Uint32Array): Change | undefined {
  const [places, colours]: [number[], number[]] = [[], []];
  for (let at = 0; at < pixels.length; at += 1) {
    if (pixels[at] === last[at]) continue;
    places.push(at);
    colours.push(pixels[at] ?? 0);
  }
  if (places.length === 0) return undefined;
  const { palette, inkOf } = paletteOf(colours);
  const inks = new Uint8Array(FULL_WIDTH * FULL_HEIGHT);
  places.forEach((at, which) => {
    const ink = inkOf.get(colours[which] ?? 0) ?? CLEAR;
    const [top, left] = [SCALE * Math.floor(at / WIDTH) * FULL_WIDTH, SCALE * (at % WIDTH)];
    const [above, below] = [top + left, top + left + FULL_WIDTH];
    inks[above] = inks[above + 1] = inks[below] = inks[below + 1] = ink;
  });
  return { inks, palette, delay: DELAY_MS };
}

export class GifWriter {
  readonly #gif = GIFEncoder();
  #pixels: Uint32Array = new Uint32Array(WIDTH * HEIGHT);
  /** A frame is written once the next one differs, when its length is known. */
  #shown: Change | undefined;

  /** Adds the frame that lies `share` of the way through. Over the budget, the last one stays instead. */
  add(pixels: Uint32Array, share: number): void {
    const allowed = BUDGET.first + (BUDGET.last - BUDGET.first) * share;
    const change = this.#gif.bytesView().length < allowed && changeOf(pixels, this.#pixels);
    if (change) {
      this.#write();
      [this.#shown, this.#pixels] = [change, pixels];
    } else if (this.#shown) this.#shown.delay += DELAY_MS;
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#write();
    this.#gif.finish();
    return this.#gif.bytes();
  }

  #write(): void {
    if (!this.#shown) return;
    const { inks, palette, delay } = this.#shown;
    this.#gif.writeFrame(inks, FULL_WIDTH, FULL_HEIGHT, {
      palette,
      delay,
      // Fewer colours take shorter codes.
      colorDepth: Math.ceil(Math.log2(palette.length)),
      transparent: true,
      transparentIndex: CLEAR,
      dispose: KEEP,
    });
  }
}
