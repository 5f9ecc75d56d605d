// Each page, with a wallet connected, at a first visit and at a return.

import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, expect, type Page } from "@playwright/test";
import { startHost } from "../../tests/support/host";
import { connect } from "../../tests/support/pages";
import { TestWallet } from "../../tests/support/wallet";
import { report, type Scene, timed, Took, wanted } from "./scene";

const UNFINISHED = ".waiting, span.art, [aria-label='Out of date']";

/** The time is until the page is whole. The calls are until it only polls. */
async function load(
  { far, backlog }: Scene,
  page: Page,
  url: string,
  content: string,
): Promise<Took> {
  await page.goto("about:blank");
  const [{ rounds }, start] = [far.tally, performance.now()];
  await page.goto(url, { waitUntil: "commit" });
  const shows = (): Promise<unknown> =>
    page.waitForFunction(
      ([shown, hidden]) => document.querySelector(shown) && !document.querySelector(hidden),
      [content, UNFINISHED] as const,
      { timeout: 0 },
    );
  await shows();
  if (far.tally.rounds > rounds) while (far.tally.rounds < rounds + backlog) await sleep(10);
  await shows();
  const took = new Took(performance.now() - start);
  await expect(page.getByRole("alert")).toBeHidden();
  for (let calls = -Infinity; far.tally.calls > calls + 2; await sleep(1200)) {
    calls = far.tally.calls;
  }
  return took;
}

export async function timePages(scene: Scene, browser: Browser): Promise<void> {
  const { devnet, player, collector, winner, dead } = scene;
  const pages = {
    Home: ["", ".dungeon img.sprite"],
    Play: ["play", ".order button"],
    Miner: [`miner/${winner}`, ".picture img"],
    "My Miners": ["miners", ".card img"],
    "A collector's Miners": [`miners/${collector}`, ".card img"],
    "Expeditions, the choice of a Miner": ["expeditions", ".card img"],
    Expeditions: [`expeditions/${dead}`, ".tasks"],
    Training: [`training/${dead}`, ".grade"],
    Stats: ["stats", ".histogram"],
    Guide: ["guide", ".steps img"],
  } as const;
  const host = await startHost();
  host.deployment = scene.far.deployment;
  for (const [name, [path, content]] of Object.entries(pages)) {
    if (!wanted(name)) continue;
    const [page, wallet] = [await browser.newPage(), new TestWallet(devnet, player)];
    await wallet.install(page);
    await page.goto(`${host.url}#/guide`);
    await connect(page);
    await page.goto(`${host.url}deployment.json`);
    await page.evaluate(() => void indexedDB.deleteDatabase("dungeon-miners"));
    const visit = (): Promise<string> =>
      timed(scene, () => load(scene, page, `${host.url}#/${path}`, content));
    report(name, await visit(), await visit());
    await page.close();
  }
  await host.close();
}
