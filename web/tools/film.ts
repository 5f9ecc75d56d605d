// Records the film for looking at: frames at two sizes, its frame rate, and the README's animation.

import { STATUS_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { expect, IN_PROGRESS, INSTANT, press, SIZES, test } from "../tests/support";
import { watch } from "../tests/support/film";

const FOLDER = "test-results/film";

// An instant game gives the same runs each time, and so the same animation.
test.use({ chain: `${IN_PROGRESS} ${INSTANT}`, reducedMotion: "no-preference" });

test("frames", async ({ page, devnet }) => {
  const film = await watch(page, await devnet.winner());
  const shots = Number(await film.getByLabel("Position").getAttribute("max"));
  for (const [name, viewport] of Object.entries(SIZES)) {
    await page.setViewportSize(viewport);
    for (const share of [0.1, 0.5, 0.8, 1]) {
      await film.getByLabel("Position").fill(String(Math.round(share * shots)));
      await page.screenshot({ path: `${FOLDER}/${name}-${share}.png` });
    }
  }
});

test("an escape's length and frame rate", async ({ page, devnet }) => {
  await page.setViewportSize(SIZES.desktop);
  const film = await watch(page, await devnet.winner());
  const gaps = await film.evaluate(async (dialog) => {
    const times: number[] = [];
    while (dialog.querySelector(".toggle")?.textContent === "Pause") {
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, place) => time - (times[place] ?? 0));
  });
  const seconds = gaps.reduce((a, b) => a + b) / 1000;
  const late = gaps.filter((gap) => gap > 25).length;
  console.log(
    `${seconds.toFixed(1)} s at ${(gaps.length / seconds).toFixed(1)} frames a second, ${late} late`,
  );
  await expect(film.getByRole("status")).toContainText("Daylight");
});

test("a short run with much in it, as a GIF", async ({ page, devnet }) => {
  const runs = await Promise.all(
    Array.from({ length: 340 }, (_, place) => devnet.game.read.getRun([BigInt(place + 1)])),
  );
  const kinds = runs.map((run) =>
    run.length <= 6 && run.at(-1)?.miner.status === STATUS_IDS.Dead
      ? new Set(run.map(({ encounter }) => encounter)).size
      : 0,
  );
  await watch(page, BigInt(kinds.indexOf(Math.max(...kinds)) + 1));
  const download = page.waitForEvent("download", { timeout: 120_000 });
  await press(page, "Save as GIF");
  await (await download).saveAs(`${FOLDER}/run.gif`);
});
