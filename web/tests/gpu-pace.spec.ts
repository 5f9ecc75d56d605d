// The size of a dispatch, on GPUs that are only arithmetic.

import { expect, test } from "@playwright/test";
import { IN_FLIGHT, Pace } from "../src/mining/gpu/pace";

/** Runs some dispatches, and says how many milliseconds of work the next would be. */
function settle(pace: Pace, hashesPerMs: number, idleMs: number, dispatches = 60): number {
  for (let turn = 0; turn < dispatches; turn += 1) {
    pace.record(pace.tries, idleMs + (IN_FLIGHT * pace.tries) / hashesPerMs);
  }
  return pace.tries / hashesPerMs;
}

function expectBrief(ms: number): void {
  expect(ms).toBeGreaterThan(5);
  expect(ms).toBeLessThan(16);
}

test("a dispatch settles under a frame, however fast the GPU and however late its answers", () => {
  for (const hashesPerMs of [2e3, 1e5, 1e7]) {
    for (const idleMs of [0, 3, 100]) expectBrief(settle(new Pace(), hashesPerMs, idleMs, 120));
  }
});

test("a dispatch follows a GPU that slows down, and answers that begin to come late", () => {
  const pace = new Pace();
  settle(pace, 1e6, 1);
  expectBrief(settle(pace, 1e5, 1, 5));
  expectBrief(settle(pace, 1e5, 100, 120));
});

test("one stall neither starves the GPU nor lengthens its dispatches", () => {
  const pace = new Pace();
  pace.record(pace.tries, 3000);
  expectBrief(settle(pace, 1e6, 1));
  pace.record(pace.tries, 3000);
  expectBrief(settle(pace, 1e6, 1, 1));
});
