// Saves every page, at a desktop's size and a phone's, into test-results/screenshots.

import type { Page } from "@playwright/test";
import { toHex } from "viem";
import { RELIC } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  CHAPTERS,
  connect,
  deploymentWith,
  expect,
  expectReveal,
  figure,
  heading,
  IN_PROGRESS,
  press,
  region,
  serveDeployment,
  SIZES,
  SKIP,
  test,
  trainButton,
  tray,
} from "../tests/support";
import { prolongMining } from "../tests/support/endpoint";
import { DEAD, Player, SOME_DEAD } from "../tests/support/player";

test.use({ chain: "--difficulty 1000 --premint 400" });

async function screenshot(page: Page, name: string, fullPage = true): Promise<void> {
  await expect(
    page.getByText(/^(Reading the chain|Finding the dungeon|Simulating|…)$/),
  ).toHaveCount(0);
  await expect(page.locator("span.art")).toHaveCount(0);
  await page.screenshot({ path: `test-results/screenshots/${name}.png`, fullPage });
}

for (const [size, viewport] of Object.entries(SIZES)) {
  test(size, async ({ page, devnet, wallet }) => {
    const save = (name: string): Promise<void> => screenshot(page, `${size}-${name}`);
    const visit = async (path: string, name = path): Promise<void> => {
      await page.goto(`#/${path}`);
      await page.reload();
      await expect(
        page.getByRole("button", { name: wallet.prompts.length > 0 ? "0x" : "Connect" }),
      ).toBeVisible();
      await save(name);
    };
    await page.setViewportSize(viewport);
    const winner = await devnet.giveWinner(wallet.address);

    await visit("play");
    await press(page, "Start mining");
    await save("connect");
    const beHonest = await prolongMining(page, devnet);
    await press(page, "Test Wallet");
    await expect(figure(page, "Hashes a second")).toHaveText(/^\d/);
    await save("mining");
    beHonest();
    await press(page, "Stop");
    await press(page, "Start mining");
    const prompt = await wallet.prompt();
    await save("confirm");
    prompt.reject();
    await expect(page.getByRole("alert")).toBeVisible();
    await save("rejected");
    await press(page, "Try again");
    await wallet.approve();
    await expect(page.getByRole("timer")).toBeVisible();
    await save("arriving");
    await expectReveal(page, devnet, 401n);
    await save("reveal");
    for (let mints = 0; mints < 9; mints += 1) await devnet.mint();

    await visit("", "home");
    const deepest = await page.locator(".dungeon a").last().getAttribute("href");
    await visit(deepest?.slice(2) ?? "", "miner");
    await visit(`miner/${winner}`, "winner");
    for (const path of ["miners", "stats", "connection"]) await visit(path);
    for (const chapter of CHAPTERS) await visit(`guide/${chapter}`, `guide-${chapter || "start"}`);
    await page.goto(`?game=${devnet.account(3)}&rpc=${devnet.url}/other#/play`);
    await expect(heading(page, "Do you trust this link?")).toBeVisible();
    await save("link");
  });

  test(`${size}, transactions`, async ({ page, devnet, wallet }) => {
    // The tray stays in view, which only a screen's worth of the page shows.
    const save = (name: string): Promise<void> => screenshot(page, `${size}-${name}`, false);
    await page.setViewportSize(viewport);
    const winner = await devnet.giveWinner(wallet.address);
    const player = await Player.of(devnet, wallet.address);
    await serveDeployment(page, deploymentWith(devnet, { explorer: "https://explorer.example" }));
    await page.goto("#/play");
    await connect(page);
    await press(page, "Start mining");
    const mint = await wallet.prompt();
    mint.answer({ error: { code: -32603, message: "Internal JSON-RPC error" } });
    await expect(page.getByRole("alert")).toBeVisible();
    await save("mint-doubt");
    await page.goto(`#/miner/${winner}`);
    await mint.send();
    await expect(tray(page)).toContainText("It has landed");
    await press(page, "Claim ETH");
    const claim = await wallet.prompt();
    await save("tray-asking");
    await press(page, "Close");
    claim.answer({ result: toHex(1, { size: 32 }) });
    await expect(tray(page)).toContainText("Stop waiting");
    await save("tray-slow");
    await claim.send();
    await expect(tray(page)).toContainText("You claimed");
    await save("tray-claimed");
    await press(page, "Close");

    await player.earn(750n);
    await page.goto(`#/expeditions/${player.id}`);
    await press(page, "Upgrade Pickaxe");
    await wallet.approve();
    await expect(page.getByText("Upgraded!")).toBeVisible();
    await save("upgraded");
    await player.start(0);
    await press(page, SKIP);
    await expect(page.getByText("It brings", { exact: true })).toBeVisible();
    await press(page, "Collect");
    const collection = await wallet.prompt();
    await page.goto("#/");
    await collection.approve();
    await expect(tray(page)).toContainText("Go to Miner");
    await save("collected-elsewhere");
  });

  test(`${size}, after the run`, async ({ page, devnet, wallet }) => {
    const save = (name: string): Promise<void> => screenshot(page, `${size}-${name}`);
    const collect = async (name: string): Promise<void> => {
      await devnet.skipToRound();
      await expect(page.getByRole("button", { name: "Collect", exact: true })).toContainClass(
        "gold",
      );
      await press(page, "Collect");
      await expect(region(page, "Collected")).toBeVisible();
      await expect(page.locator(".waiting")).toHaveCount(0);
      await save(name);
    };
    await page.setViewportSize(viewport);
    wallet.isEager = true;
    const player = await Player.of(devnet, wallet.address);
    await page.goto("#/expeditions");
    await connect(page);
    await save("picker");
    await page.goto(`#/training/${player.id}`);
    await trainButton(page).click();
    await expect(page.getByRole("alert")).toBeVisible();
    await save("training-new");

    await player.earn(750n);
    await player.start(0);
    await page.goto(`#/expeditions/${player.id}`);
    await expect(page.getByRole("timer")).toBeVisible();
    await save("expeditions-task");
    await press(page, SKIP);
    await collect("expeditions-haul");
    await press(page, "Upgrade Pickaxe");
    await expect(heading(page, "Rare Pickaxe")).toBeVisible();
    await page.goto("about:blank");
    await player.findTicket();
    await player.collect();
    await player.draw(RELIC);
    await page.goto(`#/expeditions/${player.id}`);
    await collect("expeditions-relic");

    await page.goto("about:blank");
    await player.approve();
    for (const dungeon of [1, 1, 1, 1, 1, 1, 2, 1, 2]) await player.train(dungeon);
    await player.trainUntil("E");
    await player.afford(2);
    await page.goto(`#/training/${player.id}`);
    await trainButton(page).click();
    await save("training-question");
    await trainButton(page, "Ember Forge").click();
    await expect(heading(page, "Training in")).toBeVisible();
    await save("training-open");
    await collect("training-result");
  });
}

test.describe("in a busy game", () => {
  test.use({ chain: IN_PROGRESS, reducedMotion: "no-preference" });

  for (const [size, viewport] of Object.entries(SIZES)) {
    test(`${size}, news`, async ({ page, devnet, wallet }) => {
      const save = (name: string): Promise<void> => screenshot(page, `${size}-${name}`, false);
      await page.setViewportSize(viewport);
      wallet.address = await devnet.newcomer();
      await devnet.giveWinner(wallet.address);
      for (let skip = 0; skip < 6; skip += 1) {
        const player = await Player.of(devnet, wallet.address, DEAD, skip);
        if (skip < 4) await player.start(skip);
      }
      await devnet.request("evm_increaseTime", [8 * 3600]);
      await page.goto("");
      await expect(page.locator(".dungeon")).toBeVisible();
      await save("first-visit");
      await connect(page);
      await expect(page.getByText("back from").first()).toBeVisible();
      await save("news");
      await press(page, "Got it");
      await page.locator(".dungeon").scrollIntoViewIfNeeded();
      await devnet.mint();
      await expect(page.locator(".stepping").first()).toBeVisible();
      await page.waitForTimeout(1200);
      await save("home-stepping");
      await page.goto(`#/miner/${(await devnet.game.read.totalSupply()) - 1n}`);
      await page.locator(".picture img").scrollIntoViewIfNeeded();
      await devnet.mint();
      await expect(page.locator(".live")).toBeVisible();
      await save("miner-live");

      await page.goto("#/miners");
      await expect(page.getByRole("button", { name: "Claim ETH" })).toBeVisible();
      await expect(figure(page, "Ready")).toBeVisible();
      await screenshot(page, `${size}-many`);
      await page.goto("#/expeditions");
      await expect(page.getByText("It takes 1 confirmation")).toBeVisible();
      await screenshot(page, `${size}-crew`);
      await press(page, "Collect all and send out again");
      await wallet.approve();
      await expect(tray(page)).toContainText("Sent out");
      await save("many-collected");
    });
  }
});

test.describe("with rounds unsealed", () => {
  test.use({ chain: SOME_DEAD, faults: {} });

  for (const [size, viewport] of Object.entries(SIZES)) {
    test(size, async ({ page, devnet, endpoint, wallet }) => {
      const save = (name: string): Promise<void> => screenshot(page, `${size}-${name}`, false);
      await page.setViewportSize(viewport);
      await (await Player.of(devnet, wallet.address)).afford(0);
      await devnet.mintUnsealed(50, wallet.address);
      await devnet.skip(60);
      await endpoint.setRelay(["unavailable"]);
      await page.goto("");
      await expect(region(page, "Out of date")).toBeVisible();
      await save("out-of-date");

      await endpoint.setRelay([]);
      await page.goto("#/training/101");
      await connect(page);
      await expect(trainButton(page)).toContainClass("gold");
      await trainButton(page).click();
      await expect(page.getByRole("alert")).toContainText("This takes 3 confirmations");
      await save("job-quote");
      await press(page, "Seal the run, and go on");
      await wallet.approve();
      await expect(tray(page)).toContainText("Confirmation 2 of 3");
      await save("job-step");
    });
  }
});

test.describe("seasons", () => {
  test.use({ chain: "--difficulty 1", reducedMotion: "no-preference" });

  for (const [size, viewport] of Object.entries(SIZES)) {
    test(size, async ({ page, devnet, wallet }) => {
      const save = (name: string): Promise<void> => screenshot(page, `${size}-season-${name}`);
      await page.setViewportSize(viewport);
      await devnet.mintMany(size === "phone" ? 30 : 4);
      await devnet.skip(100_000);
      await page.goto("");
      await expect(figure(page, "Finale in")).toBeVisible();
      await save("countdown");
      await press(page, "Sponsor this season");
      await save("sponsor");
      await devnet.skip(200_000);
      await page.goto("#/play");
      await expect(figure(page, "Finale")).toHaveText("Due now");
      await save("play");
      await page.goto("");
      await devnet.closeSeason();
      await expect(page.getByRole("timer")).toBeVisible();
      await save("closed");
      await devnet.skipToRound();
      await expect(page.locator(".runner.running").first()).toBeVisible();
      await page.locator(".course").scrollIntoViewIfNeeded();
      await page.waitForTimeout(3000);
      await save("running");
      await expect(page.locator(".podium")).toBeVisible();
      await save("over");

      await devnet.sealAll();
      const id = (await devnet.wins())[0]?.tokenId ?? 0n;
      await devnet.give(id, wallet.address);
      await page.goto(`#/miner/${id}`);
      await connect(page);
      await expect(page.getByRole("button", { name: "Claim ETH" })).toBeVisible();
      await save("winner");
      await press(page, "Watch the run");
      await page.getByRole("slider").press("End");
      await screenshot(page, `${size}-season-film`, false);
    });
  }
});
