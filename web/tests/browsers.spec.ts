// The game in Firefox and in WebKit. Each has one test, since starting a browser is the slow part.

import { By, Key } from "selenium-webdriver";
import { MAX_MINERS_PAGE, STATUS_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { expect } from "./support";
import type { Devnet } from "./support/devnet";
import { compareWithResvg } from "./support/pictures";
import { type Tab, test } from "./support/tab";
import { ENGINES } from "./support/webdriver";

/** The last floor but one, so that the map has most kinds of room. */
const DEEP = 32;

/** The newest Miner that has this status and is this deep. Others mint until there is one. */
async function findMiner(devnet: Devnet, status: number, depth: number): Promise<number> {
  for (;;) {
    const first = Math.max(Number(await devnet.game.read.totalSupply()) - MAX_MINERS_PAGE + 1, 1);
    const miners = await devnet.game.read.getMiners([BigInt(first), BigInt(MAX_MINERS_PAGE)]);
    const index = miners.findLastIndex((one) => one.status === status && one.chamber >= depth);
    if (index >= 0) return first + index;
    await devnet.mint();
  }
}

async function expectPicture(tab: Tab, id: number): Promise<void> {
  await tab.go(`miner/${id}`);
  const isShown = (alt: string): boolean =>
    [...document.images].some((image) => image.alt.startsWith(alt) && image.naturalWidth > 0);
  await expect.poll(() => tab.run(isShown, `Miner #${id}:`)).toBe(true);
  const { colours, ...comparison } = await compareWithResvg(tab, id);
  expect(colours).toBeGreaterThan(16);
  expect(comparison).toEqual({ differences: 0 });
}

async function expectMint(tab: Tab, devnet: Devnet): Promise<void> {
  const id = (await devnet.game.read.totalSupply()) + 1n;
  await tab.go("play");
  await tab.press("Start mining");
  await tab.press("Use a practice account");
  await expect.poll(() => devnet.game.read.totalSupply()).toBe(id);
  await devnet.skipToRound();
  await tab.expectText("h2", `Miner #${id} the Warrior is yours!`);
  await tab.press("Practice");
  await tab.expectText("dialog code", await devnet.game.read.ownerOf([id]));
  await tab.press("Close");
}

/** Runs in the browser. */
function frame(): { picture: string; colours: number } {
  const canvas = document.querySelector<HTMLCanvasElement>("dialog[open] canvas");
  const pixels = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
  if (!canvas || !pixels) throw new Error("The film has no canvas.");
  return {
    picture: canvas.toDataURL(),
    colours: new Set(new Uint32Array(pixels.data.buffer)).size,
  };
}

async function expectFilm(tab: Tab, devnet: Devnet, id: number): Promise<void> {
  const { chamber, hp, baseHp } = await devnet.game.read.getMiner([BigInt(id)]);
  await tab.go(`miner/${id}`);
  await tab.expectText("h1", `Miner #${id}`);
  await tab.press("Watch the run");
  // It plays to its end unasked, and only then offers to play again.
  await tab.expectText("dialog[open] button", /^Play$/m);
  await tab.expectText("dialog[open] output", `Chamber ${chamber}: ${hp} of ${baseHp} HP`);
  // The film has stopped, and draws each frame before it tells of it.
  const last = await tab.run(frame);
  expect(last.colours).toBeGreaterThan(16);

  await tab.driver.findElement(By.css("[aria-label=Position]")).sendKeys(Key.HOME);
  await tab.expectText("dialog[open] output", "Chamber 0:");
  await expect.poll(async () => (await tab.run(frame)).picture !== last.picture).toBe(true);
  await tab.press("Close");
}

test.skip(process.platform !== "linux", "WebKitGTK and Xvfb need Linux");

for (const engine of ENGINES) {
  test.describe(engine, () => {
    test.use({ engine, chain: "--difficulty 1000 --premint 100" });

    test("draws a token's pictures as resvg does, plays a run, mines and mints", async ({
      tab,
      devnet,
    }) => {
      test.slow();
      const [living, dead] = [
        await findMiner(devnet, STATUS_IDS.Exploring, DEEP),
        await findMiner(devnet, STATUS_IDS.Dead, 1),
      ];
      await test.step("a map", () => expectPicture(tab, living));
      await test.step("a portrait", () => expectPicture(tab, dead));
      const young = await findMiner(devnet, STATUS_IDS.Exploring, 2);
      await test.step("a film", () => expectFilm(tab, devnet, young));
      await test.step("a mint", () => expectMint(tab, devnet));
    });
  });
}
