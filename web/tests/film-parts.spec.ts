// The parts of the film that need no browser.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { keccak256, toHex } from "viem";
import type { Pixels, Token } from "@dungeon-miners/sdk/internal/generated/protocol";
import { Instance } from "@dungeon-miners/sdk/internal/rules/module";
import { HEIGHT, WIDTH } from "../src/film/layout";
import { lineOf } from "../src/film/narration";
import { DELAY_MS, GifWriter } from "../src/film/saving/gif-writer";
import { turnedHead } from "../src/film/turning";
import { gifDelays } from "./support/film";

async function load(name: "rules" | "film"): Promise<Instance> {
  const file = new URL(`../../sdk/wasm/${name}.wasm`, import.meta.url);
  return Instance.of(await WebAssembly.compile(readFileSync(file)));
}

const tokenOf = (seed: number): Token => ({
  hash: keccak256(toHex(seed)),
  classId: seed % 4,
  gender: (seed >> 2) % 2,
  item: 0,
});

const colourAt = ({ palette, rows }: Pixels, x: number, y: number): number =>
  palette[(rows[y]?.charCodeAt(x) || 48) - 48] ?? 0;

/** The mean column of the pixels that pass. */
function middleOf(passes: (x: number, y: number) => boolean): number {
  const columns = Array.from({ length: 64 * 64 }, (_, at) => at)
    .filter((at) => passes(at % 64, at >> 6))
    .map((at) => at % 64);
  return columns.reduce((a, b) => a + b, 0) / columns.length;
}

test("the Miner faces its foe, in every class and under every hat", async () => {
  const rules = await load("film");
  /** The eyes and the mouth are what differs between two moods. */
  const featuresOf = (one: Pixels, other: Pixels): number =>
    middleOf((x, y) => colourAt(one, x, y) !== colourAt(other, x, y));
  const outlineOf = (head: Pixels): number => middleOf((x, y) => colourAt(head, x, y) !== 0);
  for (let seed = 0; seed < 8 * 17; seed += 1) {
    const token = tokenOf(seed);
    const { heads } = rules.ask("puppet", { token, gear: [seed >> 3, 17, 34, 51, 68] });
    const [fierce, hurt] = [turnedHead(heads.fierce), turnedHead(heads.hurt)];
    const features = featuresOf(fierce, hurt) - featuresOf(heads.fierce, heads.hurt);
    const outline = outlineOf(fierce) - outlineOf(heads.fierce);
    // The face moves to the right of a head that stays where it is.
    expect(features, `seed ${seed}`).toBeGreaterThan(2);
    expect(Math.abs(outline), `seed ${seed}`).toBeLessThan(features - 1);
  }
});

test("each chamber has one short line, whose numbers are the run's", async () => {
  const rules = await load("film");
  const tables = (await load("rules")).ask("tables", {});
  const tokens = Array.from({ length: 200 }, (_, seed) => tokenOf(seed));
  const encounters = new Set<number>();
  for (let first = 0; first < 150; first += 1) {
    const run = { curve: 0, firstId: 1, closes: [], tokens: tokens.slice(first, first + 47) };
    const { spawn, scenes } = rules.ask("film", { run });
    let before = spawn;
    for (const scene of scenes) {
      const line = lineOf(scene, before, tables);
      const met = scene.beats.find(({ act }) => act.kind === "met")?.after ?? before;
      const after = scene.beats.at(-1)?.after ?? before;
      const [, lost] = /(?:losing|takes) (\d+) HP/.exec(line) ?? [];
      const [, gold] = /(\d+) gold/.exec(line) ?? [];
      const isTrue =
        (!lost || Number(lost) >= met.hp - after.hp) &&
        (!gold || Number(gold) === Math.abs(after.gold - before.gold)) &&
        !(line.startsWith("Slays") && after.status === "Dead");
      if (!isTrue || !/^[\w ,:']{10,36}$/.test(line) || line.includes("undefined")) {
        throw new Error(`run ${first}, chamber ${after.chamber}: “${line}”`);
      }
      encounters.add(scene.encounter);
      before = after;
    }
  }
  expect(encounters.size).toBeGreaterThanOrEqual(16);
});

test("a GIF stays under 8 MB and keeps its length, whatever its frames hold", () => {
  const [gif, frames] = [new GifWriter(), 150];
  for (let [frame, seed] = [0, 1]; frame < frames; frame += 1) {
    const noise = new Uint32Array(WIDTH * HEIGHT).map(() => {
      seed = (seed * 48_271) % 2_147_483_647;
      return 0xff_00_00_00 + (seed % 255);
    });
    gif.add(noise, frame / frames);
  }
  const bytes = gif.finish();
  expect(bytes.length).toBeLessThan(8_000_000);
  const delays = gifDelays(Buffer.from(bytes));
  expect(delays.length).toBeLessThan(frames);
  expect(delays.reduce((a, b) => a + b)).toBe(frames * DELAY_MS);
});
