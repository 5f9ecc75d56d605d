// Pixels onto canvases.

import type { Pixels } from "@dungeon-miners/sdk/internal/generated/protocol";
import { FILM_ART } from "../generated/film-art";

export type Pen = CanvasRenderingContext2D;
export type Image = HTMLCanvasElement;
export type SpriteName = keyof typeof FILM_ART;

/** A sprite's grid, and the column and row of it on which a figure stands. */
export const [SIDE, MIDDLE, SOLES] = [64, 32, 60];

export function blank(width: number, height: number): Pen {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser gives the page no canvas to draw on.");
  pen.imageSmoothingEnabled = false;
  return pen;
}

/** Remembers what `make` gives for each key. */
export function memo<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as V;
  };
}

export function imageOf({ palette, rows }: Pixels): Image {
  const [pen, data] = [blank(SIDE, SIDE), new ImageData(SIDE, SIDE)];
  const view = new DataView(data.data.buffer);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x += 1) {
      const argb = palette[row.charCodeAt(x) - 48] ?? 0;
      view.setUint32(4 * (y * SIDE + x), (argb << 8) | (argb >>> 24));
    }
  });
  pen.putImageData(data, 0, 0);
  return pen.canvas;
}

export const sprite = memo((name: SpriteName) => imageOf(FILM_ART[name]));

type StemOf<Name> = Name extends `${infer Stem}0` ? Stem : never;

/** One of a sprite's numbered frames. */
export const frameOf = (stem: StemOf<SpriteName>, frame: number): Image =>
  sprite(`${stem}${frame}` as SpriteName);

const silhouettes = new WeakMap<Image, (colour: string) => Image>();

/** An image's shape in one colour. */
export function silhouette(image: Image, colour: string): Image {
  const inColour =
    silhouettes.get(image) ??
    memo((fill: string) => {
      const pen = blank(image.width, image.height);
      pen.drawImage(image, 0, 0);
      pen.globalCompositeOperation = "source-in";
      rectangle(pen, fill, 0, 0, image.width, image.height);
      return pen.canvas;
    });
  silhouettes.set(image, inColour);
  return inColour(colour);
}

export function rectangle(
  pen: Pen,
  colour: string,
  x: number,
  y: number,
  w: number,
  h: number,
): void {
  pen.fillStyle = colour;
  pen.fillRect(Math.round(x), Math.round(y), Math.round(w), Math.round(h));
}

/** Draws with this opacity, in eighths so that a frame keeps to few colours. */
export function faded(pen: Pen, opacity: number, draw: () => void): void {
  const before = pen.globalAlpha;
  pen.globalAlpha = (before * Math.round(8 * Math.min(1, Math.max(0, opacity)))) / 8;
  if (pen.globalAlpha > 0) draw();
  pen.globalAlpha = before;
}

/** Draws a figure or a prop with the middle of its base at a point. */
export const stand = (pen: Pen, image: Image, x: number, y: number): void =>
  pen.drawImage(
    image,
    Math.round(x - image.width / 2),
    Math.round(y - SOLES - image.height + SIDE),
  );

/** As `stand`, washed with a colour if there is one. */
export function standTinted(
  pen: Pen,
  image: Image,
  x: number,
  y: number,
  tint?: string | false,
): void {
  stand(pen, image, x, y);
  if (tint) faded(pen, 0.5, () => stand(pen, silhouette(image, tint), x, y));
}

export const centre = (pen: Pen, image: Image, x: number, y: number): void =>
  pen.drawImage(image, Math.round(x) - MIDDLE, Math.round(y) - MIDDLE);

/** A filled ellipse with no soft edge. */
export function disc(pen: Pen, colour: string, x: number, y: number, rx: number, ry = rx): void {
  for (let row = -ry; row < ry; row += 1) {
    const half = Math.round(rx * Math.sqrt(1 - ((row + 0.5) / ry) ** 2));
    rectangle(pen, colour, Math.round(x) - half, y + row, 2 * half, 1);
  }
}

export const shadow = (pen: Pen, x: number, y: number, radius: number): void =>
  disc(pen, "#05030a60", x, y - 1, radius, 3);
