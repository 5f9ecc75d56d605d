// A token's picture as a browser draws it, against resvg's.

import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { test } from "@playwright/test";
import type { Tab } from "./tab";

interface Comparison {
  colours: number;
  differences: number;
  /** Where the first is, and the two colours. */
  first?: string;
}

/** Runs in the browser. */
async function compare(svg: string, png: string): Promise<Comparison> {
  // resvg plays no animation, and a browser may draw any moment of one.
  const still = new DOMParser().parseFromString(svg, "image/svg+xml");
  for (const node of still.querySelectorAll("animate, animateTransform, set")) node.remove();
  const draw = async (url: string): Promise<ImageData> => {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d");
    if (!context) throw new Error("There is no 2D context.");
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, width, height);
  };
  const text = encodeURIComponent(new XMLSerializer().serializeToString(still));
  const drawn = await draw(`data:image/svg+xml,${text}`);
  const wanted = await draw(`data:image/png;base64,${png}`);
  if (drawn.width !== wanted.width || drawn.height !== wanted.height) {
    throw new Error(`The picture is ${drawn.width} by ${drawn.height}, unlike resvg's.`);
  }
  const [ours, theirs] = [new Uint32Array(drawn.data.buffer), new Uint32Array(wanted.data.buffer)];
  const comparison: Comparison = { colours: new Set(theirs).size, differences: 0 };
  for (const [at, colour] of theirs.entries()) {
    if (ours[at] === colour) continue;
    comparison.differences += 1;
    comparison.first ??= `(${at % drawn.width}, ${Math.floor(at / drawn.width)}) is ${ours[at]?.toString(16)}, not ${colour.toString(16)}, as ABGR`;
  }
  return comparison;
}

/** The command takes the SVG out of `tokenURI`, and draws the PNG with resvg. */
export async function compareWithResvg(tab: Tab, id: number): Promise<Comparison> {
  const file = (name: string): string => test.info().outputPath(name);
  const [svg, png] = [file(`${id}.svg`), file(`${id}.png`)];
  const args = [
    "show",
    `${id}`,
    "--deployment",
    file("deployment.json"),
    "--svg",
    svg,
    "--png",
    png,
  ];
  await promisify(execFile)(process.env.DUNGEON_MINERS ?? "dungeon-miners", args);
  return tab.run(compare, await readFile(svg, "utf8"), await readFile(png, "base64"));
}
