// What a player is told without being on the right page.

import type { Page } from "@playwright/test";
import { formatEther } from "viem";
import {
  caughtUp,
  expect,
  expectInPage,
  heading,
  IN_PROGRESS,
  news,
  press,
  runInPage,
  startMining,
  test,
  untilIdle,
  visit,
} from "./support";
import { CHAMBERS } from "./support/devnet";
import { DEAD, Player } from "./support/player";

test.use({ chain: IN_PROGRESS });

const expectNotification = (page: Page, text: string): Promise<void> =>
  expectInPage(page, async () =>
    (await (await navigator.serviceWorker.ready).getNotifications()).map(({ title }) => title),
  ).toContain(text);

test("an escape, a death and a finished task are told on any page, in the title, and by the browser", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.address = await devnet.newcomer();
  await page.context().grantPermissions(["notifications"]);
  await visit(page, "guide");
  await page.locator(".wallet").click();
  await press(page, "Notify me");
  await expect(page.getByRole("button", { name: "Stop notifying me" })).toBeVisible();
  await press(page, "Close");
  await caughtUp(page);
  await expect(news(page)).toBeEmpty();

  const first = (await devnet.game.read.totalSupply()) + 1n;
  const escapee = await devnet.mintUntilEscape(first, wallet.address);
  const escape = `Miner #${escapee} has escaped!`;
  await expect(news(page).getByRole("listitem").first()).toContainText(escape);
  await expect(page).toHaveTitle(new RegExp(`^\\(\\d+\\) ${escape} · Guide · Dungeon Miners$`));
  await expectNotification(page, escape);
  // The board keeps only the newest news.
  const miners = await devnet.game.read.getMiners([escapee, CHAMBERS]);
  const place = miners.findIndex(({ status }) => status === DEAD);
  const fallen = escapee + BigInt(place);
  await news(page).getByRole("button", { name: "more" }).click();
  await expect(news(page)).toContainText(
    `Miner #${fallen} died in chamber ${miners[place]?.chamber}.`,
  );
  await page.getByRole("link", { name: "Claim its prize" }).click();
  await expect(page.getByRole("button", { name: "Claim ETH" })).toBeVisible();
  await press(page, "Got it");
  await expect(page).toHaveTitle(`Miner #${escapee} · Dungeon Miners`);

  wallet.isEager = true;
  await page.goto(`#/expeditions/${fallen}`);
  await press(page, "Start Basic Extraction");
  await expect(heading(page, "Out on Basic Extraction")).toBeVisible();
  await page.goto("#/guide");
  await devnet.request("evm_increaseTime", [86_400]);
  const back = `Miner #${fallen} is back from its task.`;
  await expect(news(page)).toContainText(back);
  await expectNotification(page, back);
});

test("a player who comes back, even to a locked wallet, sees what happened, once", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.address = await devnet.newcomer();
  const worker = await Player.of(devnet, wallet.address);
  const winner = await devnet.giveWinner(wallet.address);
  await worker.start(0);
  await visit(page, "guide");
  await expect(news(page)).toContainText(`Miner #${winner} has escaped!`);
  await expect(news(page)).not.toContainText("away");
  await caughtUp(page);
  await page.goto("about:blank");

  const { first, secondTokenId } = await devnet.winOf(winner);
  const isSecond = [winner, worker.id].includes(secondTokenId);
  await devnet.claim(winner);
  await devnet.mint(wallet.address);
  await devnet.request("evm_increaseTime", [86_400]);
  wallet.lock();
  await page.goto("#/stats");
  await expect(news(page)).toContainText("While you were away");
  await expect(news(page)).toContainText(`won you ${formatEther(first)} ETH!`);
  // The board shows three lines, and a fourth if the player also drew the second prize.
  if (isSecond) await news(page).getByRole("button", { name: "more" }).click();
  await expect(news(page)).toContainText("Miner #401 is yours");
  await expect(news(page)).toContainText(`#${worker.id} is back`);
  await expect(news(page)).not.toContainText("has escaped");

  await press(page, "Got it");
  await page.reload();
  await expect(heading(page, "Winners")).toBeVisible();
  // The news is looked for a poll later than the page's own content.
  await untilIdle(page, devnet, 3);
  await expect(news(page)).toBeEmpty();
});

test("a second prize is told to the owner of the Miner that drew it", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.address = await devnet.newcomer();
  await visit(page, "guide");
  await caughtUp(page);
  await page.goto("about:blank");
  const { second, secondTokenId } = await devnet.winOf(await devnet.mintUntilEscape());
  await devnet.give(secondTokenId, wallet.address);
  await page.goto("#/guide");
  await expect(news(page)).toContainText(
    `Miner #${secondTokenId} drew a second prize: ${formatEther(second)} ETH!`,
  );
});

test("a mint that lands on another page is in the title, and told only once", async ({
  page,
  devnet,
  wallet,
}) => {
  await startMining(page);
  const prompt = await wallet.prompt();
  await page.getByRole("link", { name: "Guide", exact: true }).click();
  await caughtUp(page);
  await runInPage(page, () => document.querySelector<HTMLElement>(".news button")?.click());
  await prompt.approve();
  await expect(page.getByText("It has landed")).toBeVisible();
  await expect(page).toHaveTitle(/^\(\d+\) Miner #\d+ (is yours|has escaped)/);
  await untilIdle(page, devnet);
  await expect(news(page)).not.toContainText("is yours");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });

  test("the site can be installed, and says how to open it in a wallet", async ({ page, site }) => {
    await page.goto("#/play");
    const browser = await page.context().newCDPSession(page);
    const { errors, data } = await browser.send("Page.getAppManifest");
    expect(errors).toEqual([]);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    for (const { src, sizes } of (JSON.parse(data ?? "") as { icons: Record<string, string>[] })
      .icons) {
      const png = await (await page.request.get(`${site}${src}`)).body();
      expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
    }

    await press(page, "Connect");
    await expect(page.getByRole("dialog")).toContainText("the browser inside a wallet's app");
    await expect(page.getByRole("link", { name: "Open in Coinbase" })).toHaveAttribute(
      "href",
      `https://go.cb-w.com/dapp?cb_url=${encodeURIComponent(`${site}#/play`)}`,
    );
    await expect(page.getByRole("button", { name: "Copy link" })).toBeVisible();
  });
});
