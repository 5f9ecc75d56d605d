// The shader against viem's Keccak, with a nonce that is laid out here and not by the site's code.
// oxlint-disable no-restricted-properties -- the page only computes, so there is nothing to race

import { fileURLToPath } from "node:url";
import { expect, type JSHandle, test as base } from "@playwright/test";
import { concat, keccak256, maxUint256, pad, slice, toBytes, toHex } from "viem";
import { build } from "vite";
import { packJob } from "@dungeon-miners/sdk/internal/mining/job";
import type * as Module from "../src/mining/gpu/kernel";
import { MAX_HITS, PAGE_SIZE, ROW_SIZE } from "../src/mining/gpu/shader";
import { SOFTWARE_GPU } from "./support/gpu";

const ENTRY = fileURLToPath(new URL("../src/mining/gpu/kernel.ts", import.meta.url));

const test = base.extend<object, { kernel: JSHandle<Module.Kernel> }>({
  kernel: [
    async ({ browser }, provide) => {
      const lib = { entry: ENTRY, formats: ["iife" as const], name: "bundle" };
      const built = await build({
        configFile: false,
        logLevel: "silent",
        build: { lib, write: false },
      });
      const [bundle] = [built]
        .flat()
        .flatMap((one) => ("output" in one ? [one.output[0].code] : []));
      // WebGPU needs a secure context, which a blank page is not. No request leaves the browser.
      const page = await browser.newPage();
      await page.route("**", (route) => route.fulfill({ body: "", contentType: "text/html" }));
      await page.goto("http://localhost/");
      await page.addScriptTag({ content: bundle });
      await provide(
        await page.evaluateHandle(async () => {
          const adapter = await navigator.gpu.requestAdapter();
          if (!adapter) throw new Error("Chromium gave no WebGPU adapter.");
          const { Kernel } = (window as unknown as { bundle: typeof Module }).bundle;
          return Kernel.on(await adapter.requestDevice());
        }),
      );
      await page.close();
    },
    { scope: "worker" },
  ],
});

test.use(SOFTWARE_GPU);

/** A try's low 32 bits are its counter's even bits, and the others the odd ones. */
function counterOf(attempt: number): bigint {
  const bits = attempt.toString(2).padStart(64, "0");
  return BigInt(
    `0b${Array.from({ length: 32 }, (_, at) => `${bits[at]}${bits[32 + at]}`).join("")}`,
  );
}

/** A sender, a previous hash and a prefix, all drawn from `seed`. */
function jobOf(seed: string) {
  const prev = keccak256(toBytes(seed));
  const [sender, prefix] = [slice(keccak256(prev), 0, 20), slice(keccak256(prev), 24)];
  const message = toBytes(
    concat([sender, prev, pad(prefix, { size: 20 }), pad("0x", { size: 12 })]),
  );
  return {
    work(attempt: number): bigint {
      new DataView(message.buffer).setBigUint64(72, counterOf(attempt), true);
      return BigInt(keccak256(message));
    },
    async scan(kernel: JSHandle<Module.Kernel>, [low, high]: Ends, first: number, count: number) {
      const job = [...packJob({ sender, prev, low, high }, prefix)];
      const found = await kernel.evaluate(
        (it, scan) => it.scan(Uint8Array.from(scan.job), scan.first, scan.count),
        { job, first, count },
      );
      return found.map((counter) => toHex(counter, { size: 8 })).toSorted();
    },
  };
}

type Ends = [low: bigint, high: bigint];

const named = (attempts: number[]): string[] =>
  attempts.map((attempt) => toHex(counterOf(attempt), { size: 8 })).toSorted();

const range = (first: number, count: number): number[] =>
  Array.from({ length: count }, (_, offset) => first + offset);

for (const [where, first, count] of [
  ["from zero", 0, 1000],
  ["over more than a row of threads", 12_345, ROW_SIZE + 4321],
  ["across bit 31", 2 ** 31 - 500, 1001],
  ["across the carry into the odd bits", PAGE_SIZE - 700, 1300],
  ["up to that carry", 2 * PAGE_SIZE - 640, 640],
  ["across a carry through every bit", 2 ** 52 - 333, 777],
] as const) {
  test(`the kernel finds every hit and no other, ${where}`, async ({ kernel }) => {
    const job = jobOf(where);
    const works = range(first, count).map((attempt) => job.work(attempt));
    const width = (30n * maxUint256) / BigInt(count);
    for (const low of [0n, 2n ** 255n - width / 2n, maxUint256 / 3n, maxUint256 - width]) {
      const hits = works.flatMap((work, at) =>
        work >= low && work < low + width ? first + at : [],
      );
      expect(hits.length).toBeGreaterThan(10);
      expect(await job.scan(kernel, [low, low + width], first, count)).toEqual(named(hits));
    }
  });
}

test("the kernel tries each counter of its range once, and none beside it", async ({ kernel }) => {
  const job = jobOf("ranges");
  for (const [first, count] of [
    [0, 1],
    [100, MAX_HITS],
    [PAGE_SIZE - 1, 2],
    [PAGE_SIZE - 30, 60],
  ] as const) {
    const found = await job.scan(kernel, [0n, maxUint256], first, count);
    expect(found).toEqual(named(range(first, count)));
  }
  const count = 2 * ROW_SIZE + 1;
  for (const attempt of [ROW_SIZE - 1, ROW_SIZE, count - 1, count]) {
    const found = await job.scan(kernel, [job.work(attempt), job.work(attempt) + 1n], 0, count);
    expect(found).toEqual(named(attempt < count ? [attempt] : []));
  }
});

test("the kernel judges a window's ends by all of their first eight bytes", async ({ kernel }) => {
  const job = jobOf("ends");
  const [eighthByte, fourthByte] = [2n ** 192n, 2n ** 224n];
  for (const attempt of range(0, 8)) {
    const work = job.work(attempt);
    const finds = async (...ends: Ends): Promise<boolean> =>
      (await job.scan(kernel, ends, attempt, 1)).length > 0;
    expect(await finds(work, work + 1n)).toBe(true);
    expect(await finds(work, maxUint256)).toBe(true);
    expect(await finds(0n, work + 1n)).toBe(true);
    expect(await finds(work - fourthByte + eighthByte, work + fourthByte - eighthByte)).toBe(true);
    for (const step of [eighthByte, fourthByte]) {
      expect(await finds(work + step, maxUint256)).toBe(false);
      expect(await finds(0n, work - step)).toBe(false);
    }
  }
});

test("more hits than there is room for are all true ones", async ({ kernel }) => {
  const job = jobOf("crowd");
  const hits = named(range(0, 1000).filter((attempt) => job.work(attempt) < 2n ** 255n));
  const found = await job.scan(kernel, [0n, 2n ** 255n], 0, 1000);
  expect(new Set(found).size).toBe(MAX_HITS);
  expect(hits).toEqual(expect.arrayContaining(found));
});
