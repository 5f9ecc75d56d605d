// The pages that need no wallet, checked against the contract.

import { formatEther, keccak256, toBytes } from "viem";
import {
  expect,
  expectElements,
  expectInPage,
  expectReveal,
  expectSvg,
  figure,
  heading,
  IN_PROGRESS,
  press,
  serveDeployment,
  test,
  untilDrawn,
} from "./support";

test.describe("a game in progress", () => {
  test.use({ chain: IN_PROGRESS });

  test("Home, Stats and the story agree with the contract", async ({ page, devnet }) => {
    const pages = [1n, 101n, 201n, 301n].map((id) => devnet.game.read.getMiners([id, 100n]));
    const miners = (await Promise.all(pages)).flat();
    const having = (status: number): number => miners.filter((m) => m.status === status).length;

    await page.goto("");
    const open = (await devnet.game.read.prizePot()) - (await devnet.game.read.getBooks()).held;
    await expect(page.locator(".pot strong")).toHaveText(`${formatEther(open)} ETH`);
    const dungeon = page.getByRole("region", { name: "In the dungeon now" });
    await expect(dungeon.getByRole("link")).toHaveCount(having(0));

    await page.goto("#/stats");
    await expect(figure(page, "Exploring")).toHaveText(String(having(0)));
    await expect(figure(page, "Dead")).toHaveText(String(having(1)));
    await expect(figure(page, "Escaped")).toHaveText(String(having(2)));
    const leader = miners.findIndex(({ status }) => status === 0) + 1;
    const leaders = page.getByRole("region", { name: "Nearest the exit" });
    await expect(leaders.getByRole("link").first()).toContainText(`#${leader} `);

    const id = await devnet.winner();
    const run = await devnet.game.read.getRun([id]);
    await page.goto(`#/miner/${id}`);
    await expect(page.locator(".story .after")).toHaveText(
      run.map(({ miner }) => `${miner.hp} HP ${miner.ap} AP`),
    );
    await page.getByText("Turn by turn").first().click();
    await expect(page.getByText("Turn 1: the Miner strikes for").first()).toBeVisible();

    const owner = devnet.account(4);
    await page.goto(`#/miners/${owner.toLowerCase()}`);
    await expectElements(heading(page, /: \d+ Miners?$/), (shelves) =>
      shelves.reduce((sum, shelf) => sum + Number(/\d+/.exec(shelf.innerHTML)), 0),
    ).toBe(Number(await devnet.game.read.balanceOf([owner])));
  });
});

test("the Guide needs no chain", async ({ page }) => {
  await serveDeployment(page, undefined);
  const open = (name: string): Promise<void> =>
    page.getByRole("link", { name, exact: true }).click();
  await page.goto("#/guide");
  await open("Encounters");
  await expect(page.getByRole("heading", { level: 3 })).toHaveCount(18);
  await expect(heading(page, "Slime")).toHaveText("Slime 9.4%");
  await open("Gear");
  await expect(page.getByRole("heading", { level: 3 })).toHaveCount(97);

  await open("Mining");
  await expect(figure(page, "Your hash")).toHaveText(/^0xeb71012aa79ca9ee/);
  // oxlint-disable-next-line no-restricted-properties -- the window came with that hash, and stays
  const [, low = 0n, high = 0n] = (await page.locator("dd").allTextContents()).map(BigInt);
  const verdicts = new Set<boolean>();
  for (let tries = 0; verdicts.size < 2; tries += 1) {
    const hash = keccak256(toBytes(`try ${tries}`));
    await page.getByLabel("Type anything").fill(`try ${tries}`);
    await expect(figure(page, "Your hash")).toHaveText(hash);
    const inside = low <= BigInt(hash) && BigInt(hash) < high;
    await expect(page.locator(".verdict")).toContainText(inside ? "Inside" : "Too");
    verdicts.add(inside);
  }

  await open("Decoder");
  await page.getByRole("textbox").fill(` 32${"00".repeat(15)}FF${"00".repeat(15)} `);
  await expect(page.getByText("Byte 0: HP roll +2")).toBeVisible();
  await expect(page.getByText(/Byte 16: Headgear .* \(Legendary\)/)).toBeVisible();
  await page.getByRole("textbox").fill("0x12");
  await expect(page.getByRole("alert")).toContainText("64 hex digits");
  await press(page, "Roll another");
  await expect(page.getByRole("alert")).toBeHidden();

  await open("The odds");
  await press(page, "Show the standard curve");
  await expect(page.getByText("1 in 45")).toBeVisible();
  await expect(page.locator(".chart title")).toContainText("alive after chamber 46");
});

test("reduced motion stills the page and the token's picture", async ({ page, devnet }) => {
  await devnet.mint();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("#/miner/1");
  const picture = page.getByRole("img", { name: "Miner #1" });
  await expectSvg(picture).toContain("<animate");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expectSvg(picture).toMatch(/^(?!.*<animate).*<svg/s);

  await page.goto("#/");
  await expect(page.getByRole("link", { name: "Miner #1" })).toBeVisible();
  await untilDrawn(page);
  // oxlint-disable-next-line no-restricted-properties -- a retry would outwait a short animation
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expectInPage(page, () => document.getAnimations().length).toBeGreaterThan(0);
});

test("a whole mint can be made by keyboard", async ({ page, devnet, wallet }) => {
  const tabTo = async (role: "link" | "button" | "radio", name: string): Promise<void> => {
    const target = page.getByRole(role, { name }).first();
    await expect(target).toBeVisible();
    await untilDrawn(page);
    for (let tabs = 0; tabs < 30; tabs += 1) {
      // oxlint-disable-next-line no-restricted-properties -- the focus has moved when a key's press ends
      if (await target.evaluate((node) => node === document.activeElement)) break;
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await page.goto("");
  await tabTo("link", "Mine a Miner");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await tabTo("radio", "Warrior");
  await page.keyboard.press("ArrowRight");
  await tabTo("button", "Start mining");
  await page.keyboard.press("Enter");
  await tabTo("button", "Test Wallet");
  await page.keyboard.press("Space");
  await wallet.approve();
  await expectReveal(page, devnet, 1n, "Mage");
  await tabTo("link", "Follow it in");
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle("Miner #1 · Dungeon Miners");
});
