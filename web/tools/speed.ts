// Times each page of a game with 10,000 tokens, or `TOKENS`, from navigation until its content shows,
// and counts what a first and a return visit download.

import { expect, forgetReads, test } from "../tests/support";

const TOKENS = Number(process.env.TOKENS ?? 10_000);
const LOADS = 5;

test.use({ chain: `--difficulty 1 --premint ${TOKENS}`, reducedMotion: "no-preference" });
test.describe.configure({ timeout: 900_000 });

test("time to usable", async ({ page, devnet }) => {
  await forgetReads(page);
  const pages = {
    Home: ["", ".dungeon img.sprite"],
    Play: ["play", ".order button"],
    Miner: [`miner/${await devnet.winner()}`, ".picture img"],
    "My Miners": [`miners/${devnet.account(1)}`, ".card img"],
    Stats: ["stats", ".histogram"],
    Guide: ["guide", ".steps img"],
  } as const;
  for (const [name, [path, content]] of Object.entries(pages)) {
    const times: number[] = [];
    for (let load = 0; load < LOADS; load += 1) {
      // The fixtures' routes turn the HTTP cache off too, so every load is a first visit.
      await page.goto("about:blank");
      await page.goto(`#/${path}`, { waitUntil: "commit" });
      const shown = await page.waitForFunction(
        (selector) => document.querySelector(selector) && performance.now(),
        content,
      );
      times.push(Math.round(Number(await shown.jsonValue())));
      await expect(page.getByRole("alert")).toBeHidden();
    }
    times.sort((a, b) => a - b);
    console.log(`${name.padEnd(10)} median ${times[LOADS >> 1]} ms, worst ${times.at(-1)} ms`);
  }
});

test.describe("through a counting endpoint", () => {
  test.use({ faults: {} });

  test("a return visit", async ({ page, devnet, endpoint }) => {
    for (const name of ["First visit", "Return visit, 10 mints later"]) {
      await page.goto("#/stats");
      await expect(page.locator(".histogram")).toBeVisible({ timeout: 600_000 });
      await expect(page.locator(".waiting")).toHaveCount(0);
      const { calls, bytes } = await endpoint.tally();
      console.log(`${name}: ${calls} calls, ${bytes} bytes`);
      await page.goto("about:blank");
      await devnet.mintMany(10);
      await endpoint.tally();
    }
  });
});
