// Opening the film, and reading its canvas.

import type { ElementHandle, Locator, Page } from "@playwright/test";
import { press } from "./pages";

export async function watch(page: Page, id: bigint): Promise<Locator> {
  await page.goto(`#/miner/${id}`);
  await press(page, "Watch the run");
  const film = page.getByRole("dialog", { name: `The run of Miner #${id}` });
  await film.locator("canvas").waitFor();
  return film;
}

/** The film's canvas. It keeps its last frame after the page has removed it. */
export async function screenOf(film: Locator): Promise<ElementHandle> {
  const canvas = await film.locator("canvas").elementHandle();
  if (!canvas) throw new Error("The film has no canvas.");
  return canvas;
}

export const frameOf = (film: Locator): Promise<string> =>
  film.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** The second, fourth, fifth and last rows of each digit, which tell them apart. */
const DIGITS = [
  "##.## ##.## ##.## .###.",
  ".###. ..##. ..##. .####",
  "...## .###. ##... #####",
  "...## .###. ...## ####.",
  "##.## ##### ...## ...##",
  "##... ...## ...## ####.",
  "##... ##.## ##.## .###.",
  "...## ..##. ..##. .##..",
  "##.## .###. ##.## .###.",
  "##.## .#### ...## .###.",
];

/** The HP that the canvas shows in digits, and the share of its bar that is filled. */
export async function drawnHp(screen: ElementHandle): Promise<{ hp: number; share: number }> {
  const rows = await screen.evaluate((canvas: HTMLCanvasElement) => {
    const data = canvas.getContext("2d")?.getImageData(0, 3, 128, 7).data ?? [];
    const lit = Array.from({ length: 128 * 7 }, (_, at) => ((data[4 * at] ?? 0) > 200 ? "#" : "."));
    return lit.join("").match(/.{128}/g) ?? [];
  });
  const digits = [92, 98, 104, 110].map((x) =>
    DIGITS.indexOf([1, 3, 4, 6].map((y) => rows[y]?.slice(x, x + 5)).join(" ")),
  );
  const filled = rows[3]?.slice(16, 88).replaceAll(".", "").length ?? 0;
  return { hp: Number(digits.slice(0, digits.indexOf(-1)).join("") || NaN), share: filled / 72 };
}

/** For how many milliseconds a GIF shows each of its frames. */
export function gifDelays(gif: Buffer): number[] {
  const tableSize = (flags: number): number => (flags & 0x80 ? 3 * (2 << (flags & 7)) : 0);
  const delays: number[] = [];
  let at = 13 + tableSize(gif.readUint8(10));
  while (gif[at] !== 0x3b) {
    if (gif.readUint16BE(at) === 0x21f9) delays.push(10 * gif.readUint16LE(at + 4));
    at += gif[at] === 0x21 ? 2 : 11 + tableSize(gif.readUint8(at + 9));
    while (gif.readUint8(at) > 0) at += gif.readUint8(at) + 1;
    at += 1;
  }
  return delays;
}
