// The site says what is so, and keeps what the player has chosen.

import type { Page } from "@playwright/test";
import { formatEther, parseEther, zeroHash } from "viem";
import { CHAIN_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  expect,
  expectInPage,
  expectReveal,
  figure,
  heading,
  IN_PROGRESS,
  INSTANT,
  press,
  region,
  runInPage,
  serveDeployment,
  startMining,
  test,
  trainButton,
  untilIdle,
  visit,
} from "./support";
import { Player, SOME_DEAD } from "./support/player";

const follow = (page: Page, name: string): Promise<void> =>
  page.getByRole("link", { name, exact: true }).click();

for (const [kind, entropy] of [
  ["a beacon", ""],
  ["an instant", INSTANT],
]) {
  test.describe(`${kind} game in progress`, () => {
    test.use({ chain: `${IN_PROGRESS} ${entropy}`.trim() });

    test("unclaimed prizes and what is still to win add up to the pot", async ({
      page,
      devnet,
    }) => {
      await devnet.twoEscapees();
      await devnet.mintMany(3);
      const pot = await devnet.game.read.prizePot();
      let won = 0n;
      for (const id of await devnet.winners()) {
        const claimable = await devnet.game.read.claimable([id]);
        // An instant game names the whole prize, with those of the escapees before it.
        const win = entropy === INSTANT ? undefined : await devnet.winOf(id);
        const prize = win ? win.first + win.second : claimable - won;
        won += prize;
        await page.goto(`#/miner/${id}`);
        await expect(heading(page, `Miner #${id}`).first()).toBeVisible();
        await expect(figure(page, "Its owner can claim")).toHaveText(
          `${formatEther(win ? claimable : prize - prize / 10n)} ETH`,
        );
      }
      await page.goto("");
      await expect(page.locator(".pot strong")).toHaveText(`${formatEther(pot - won)} ETH`);
      await expect(page.locator(".pot")).toContainText(`${formatEther(won)} ETH more is won`);
    });
  });
}

test.describe("a long list", () => {
  test.use({ chain: IN_PROGRESS });

  test("Back finds the page of a list, and the place on it", async ({ page, devnet }) => {
    await page.goto(`#/miners/${devnet.account(1)}`);
    await press(page, "Older");
    await expect(page.getByText(/^2 of \d+$/)).toBeVisible();
    await runInPage(page, () =>
      addEventListener("click", () => Object.assign(window, { leftAt: scrollY })),
    );
    const card = page.locator(".card").last();
    await card.click();
    await expect(heading(page, "The story")).toBeVisible();
    const href = new URL(page.url()).hash;
    await expectInPage(page, "leftAt").toBeGreaterThan(200);
    await expectInPage(page, "scrollY").toBe(0);
    await page.goBack();
    await expect(card).toHaveAttribute("href", href);
    await expectInPage(page, "scrollY - leftAt").toBe(0);
  });
});

test.describe("a classic game", () => {
  test.use({ chain: "--difficulty 1 --curve classic" });

  test("the reveal follows its Miner to its death", async ({ page, devnet, wallet }) => {
    await startMining(page);
    await wallet.approve();
    await expectReveal(page, devnet, 1n);
    await expect(figure(page, "Chance of escape")).toBeVisible();
    await press(page, "Watch the run");
    await expect(page.getByRole("dialog").getByRole("status")).toContainText("Chamber 0");
    await devnet.mintMany(46);
    const { chamber, hp, baseHp } = await devnet.game.read.getMiner([1n]);
    await page.getByLabel("Speed").selectOption("4");
    await expect(page.getByRole("dialog").getByRole("status")).toContainText(/Chamber [1-9]/);
    await page.keyboard.press("Escape");
    await expect(page.locator(".gauge").first()).toContainText(`${hp}/${baseHp}`);
    await expect(page.getByRole("main")).toContainText(
      hp > 0 ? "Escaped." : `Died in chamber ${chamber}.`,
    );
    await expect(figure(page, "Chance of escape")).toBeHidden();
  });

  test("with its endpoint down, the Guide says that it doesn't know the odds", async ({
    page,
    devnet,
  }) => {
    await page.route(new URL(devnet.url).href, (route) => route.abort());
    for (const chapter of ["odds", "classes"]) {
      await page.goto(`#/guide/${chapter}`);
      await expect(page.getByText("doesn't know its odds")).toBeVisible();
      await expect(page.getByRole("main")).not.toContainText("1 in");
    }
  });
});

test("a deployment file that is missing, or that the host fails to give, is named", async ({
  page,
  devnet,
}) => {
  await serveDeployment(page, undefined);
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("This site has no deployment.json");
  await expect(page.getByLabel("Game contract")).toBeHidden();
  await page
    .context()
    .route("**/deployment.json", (route) =>
      route.fulfill({ status: 500, contentType: "text/html", body: "<h1>Oops</h1>" }),
    );
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(
    /deployment\.json could not be loaded.*HTTP 500/,
  );
  await serveDeployment(page, devnet.deployment);
  await expect(page.getByText("0 Miners so far")).toBeVisible();
});

test("an endpoint that hangs can be left at once, and the player's own is remembered", async ({
  page,
  devnet,
  endpoint,
}) => {
  await page.context().route(new URL(devnet.url).href, () => undefined);
  await page.goto("");
  await follow(page, "Use another endpoint");
  await page.getByLabel("RPC endpoint").fill(endpoint.url);
  await expect(page.getByRole("alert")).toBeHidden();
  await press(page, "Use these");
  await expect(page.getByText("0 Miners so far")).toBeVisible();

  const tab = await page.context().newPage();
  await tab.goto("");
  await expect(tab.getByText("0 Miners so far")).toBeVisible();
  await expect(tab.getByLabel("Link warning")).toBeHidden();
  await tab.goto("#/connection");
  await press(tab, "Go back to this site's endpoint");
  await expect(tab.getByText("Finding the dungeon")).toBeVisible();
  await tab.close();
});

test("a link's endpoint is not remembered, and can be left after Back", async ({
  page,
  endpoint,
}) => {
  const warning = page.getByLabel("Link warning");
  await page.goto(`?rpc=${endpoint.url}#/connection`);
  await press(page, "I trust it: go on");
  await expect(warning).toBeVisible();
  await press(page, "Use these");
  await expect(page.getByText("0 Miners so far")).toBeVisible();
  await expect(warning).toBeVisible();
  await page.goBack();
  await follow(page, "Leave this link");
  await expect(page.getByLabel("RPC endpoint")).not.toHaveValue(new URL(endpoint.url).href);
  await expect(warning).toBeHidden();
});

test.describe("after a run", () => {
  test.use({ chain: SOME_DEAD });

  test("every resource that is short is named, before any approval", async ({
    page,
    devnet,
    wallet,
  }) => {
    const player = await Player.of(devnet, wallet.address);
    await visit(page, `training/${player.id}`);
    await page.getByRole("button", { name: "Train:" }).last().click();
    await expect(page.getByRole("alert")).toContainText(
      /short of .* Iron, .* Silver, .* Gold, and .* Gem/,
    );
    await expect(page.getByRole("button", { name: "Approve" })).toBeHidden();
    await trainButton(page).click();
    await expect(page.getByRole("alert")).toContainText(/short of [\d.]+ Iron\./);
    expect(wallet.prompts).toHaveLength(0);
  });

  test("an action goes on after a switch of chain, and another's resources are labelled", async ({
    page,
    devnet,
    wallet,
  }) => {
    const player = await Player.of(devnet, devnet.account(2));
    wallet.chainId = CHAIN_IDS.arbitrum;
    await visit(page, `expeditions/${player.id}`);
    await expect(region(page, "Miner")).toContainText("Its owner holds (not yours)");
    await devnet.give(player.id, wallet.address);
    await expect(region(page, "Miner")).toContainText("You hold");
    await press(page, "Start Basic Extraction");
    await press(page, "Switch to Arbitrum dev chain");
    await wallet.approve();
    await expect(heading(page, "Out on Basic Extraction")).toBeVisible();
  });
});

test("closing the connect dialog cancels what it was opened for", async ({
  page,
  devnet,
  wallet,
}) => {
  const unlock = wallet.holdConnection();
  await startMining(page);
  await press(page, "Close");
  unlock();
  await expect(page.getByRole("button", { name: "0x" })).toBeVisible();
  await untilIdle(page, devnet);
  await expect(page.getByRole("button", { name: "Start mining" })).toBeVisible();
  expect(wallet.prompts).toHaveLength(0);
});

test("a first visit says what a mint needs and what a winner gets, and lists the items", async ({
  page,
  devnet,
}) => {
  await page.goto("");
  await expect(page.locator(".hero")).toContainText("a wallet, with ETH for the price and for gas");
  await expect(page.locator(".hero")).toContainText("nine tenths");
  await page.goto("#/guide");
  await follow(page, "Starting items");
  await expect(page.getByRole("heading", { level: 3 })).toHaveCount(7);
  const dearest = (await devnet.game.read.mintPrice([7])) - parseEther("0.08");
  await expect(page.getByRole("main").getByRole("listitem").last()).toContainText(
    `+${formatEther(dearest)} ETH`,
  );
});

test("a new decoder link shows its hash, and a chapter chosen by keyboard keeps the focus", async ({
  page,
}) => {
  for (const hash of [zeroHash, `0x${"ab".repeat(32)}`]) {
    await page.goto(`#/guide/decoder/${hash}/1/0`);
    await expect(page.getByRole("textbox")).toHaveValue(hash);
  }
  const chapter = page.getByRole("link", { name: "Classes", exact: true });
  await chapter.press("Enter");
  await expect(heading(page, "Warrior")).toBeVisible();
  await expect(chapter).toBeFocused();
});
