// What a link, an endpoint or a wallet's name can and can't make the site do.

import type { Page } from "@playwright/test";
import { CHAIN_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { expect, heading, INSTANT, press, serveDeployment, startMining, test } from "./support";
import { disguise, reads, tamper } from "./support/endpoint";
import { TestWallet } from "./support/wallet";

const MARKUP = "<img src=decoy id=injected>";

function watchRequests(page: Page, prefix: string): string[] {
  const urls: string[] = [];
  page.on("request", (request) => request.url().startsWith(prefix) && urls.push(request.url()));
  return urls;
}

test("a link's game and endpoint are not touched until the player agrees", async ({
  page,
  devnet,
}) => {
  await serveDeployment(page, undefined);
  const requests = watchRequests(page, devnet.url);
  await page.goto(`?rpc=${devnet.url}&game=${devnet.game.address.toLowerCase()}#/play`);
  const warning = page.getByRole("region", { name: "Do you trust this link?" });
  await expect(warning).toContainText(devnet.game.address);
  await expect(warning).toContainText("keeps all that you pay it");
  await expect(warning).toContainText(new URL(devnet.url).host);
  expect(requests).toEqual([]);

  await press(page, "I trust it: go on");
  await expect(heading(page, "Mine a Miner")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Link warning")).toContainText("Not this site's game");

  await page.goto(`?rpc=${devnet.url}&game=${devnet.account(3)}#/play`);
  await expect(warning).toContainText(devnet.account(3));
  await page.getByRole("link", { name: "Leave this link" }).click();
  await expect(page.getByRole("alert")).toContainText("This site has no deployment.json");
});

test("a site with no deployment takes one as people type it", async ({ page, devnet }) => {
  await serveDeployment(page, undefined);
  await page.goto("");
  await page.getByRole("link", { name: "Name a game yourself" }).click();
  await page.getByLabel("RPC endpoint").fill(` ${new URL(devnet.url).host} `);
  await page.getByLabel("Game contract").fill(devnet.game.address.slice(0, -1));
  await press(page, "Use these");
  await expect(page.getByRole("alert")).toContainText("That is not an address");
  await page.getByLabel("Game contract").fill(`${devnet.game.address.toUpperCase()} `);
  await press(page, "Use these");
  await expect(page.getByText("0 Miners so far")).toBeVisible();
});

test("a link's endpoint is never added to a wallet on a public chain", async ({
  page,
  devnet,
  wallet,
}) => {
  await disguise(page, devnet, { rpc: undefined });
  await page.goto(`?rpc=${devnet.url}#/play`);
  await press(page, "I trust it: go on");
  await press(page, "Start mining");
  await press(page, "Test Wallet");
  await press(page, "Switch to Arbitrum One");
  await expect(page.getByRole("alert")).toContainText("Add it there yourself");
  expect(wallet.calls.map(({ method }) => method)).not.toContain("wallet_addEthereumChain");
});

test.describe("an instant game", () => {
  test.use({ chain: INSTANT });

  test("is warned of on a public chain, where there is no practice account", async ({
    page,
    devnet,
  }) => {
    await page.goto("#/play");
    await press(page, "Connect");
    await press(page, "Use a practice account");
    await expect(page.getByRole("button", { name: "Practice", exact: true })).toBeVisible();

    await disguise(page, devnet);
    await page.reload();
    await expect(page.getByText("This is an instant game, in which whoever mints")).toBeVisible();
    await press(page, "Connect");
    await expect(page.getByRole("dialog")).toContainText("This browser has no wallet");
    await expect(page.getByText(/practice/i)).toBeHidden();
  });
});

test("on a public chain, a game whose beacon has the devnet's key takes no payment", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.chainId = CHAIN_IDS.arbitrum;
  await disguise(page, devnet);
  await page.goto("#/play");
  await expect(page.getByText(/has the devnet's key.*takes no payment/)).toBeVisible();
  await startMining(page);
  await expect(page.getByRole("alert")).toContainText("This game is not safe to play");
  expect(wallet.prompts).toHaveLength(0);
});

test("text from a link, a wallet or an endpoint stays text", async ({ page, devnet, site }) => {
  const decoys = watchRequests(page, `${site}decoy`);
  const shows = async (text: string): Promise<void> => {
    await expect(page.getByText(text).first()).toBeVisible();
    await expect(page.locator("#injected")).toHaveCount(0);
  };
  await new TestWallet(devnet, devnet.account(1)).install(page, MARKUP, `${site}decoy`);
  await devnet.mint();

  await page.goto(`?game=${encodeURIComponent(MARKUP)}`);
  await shows(MARKUP);
  await page.goto(`?rpc=${encodeURIComponent("javascript://%0aalert(1)")}`);
  await shows("That is not an endpoint");
  await page.goto("#/miner/<b>");
  await shows("No such Miner");
  await press(page, "Connect");
  await shows(MARKUP);
  await press(page, "Close");

  const error = { code: -32000, message: MARKUP };
  await tamper(page, devnet, (call) => (reads(call, "ownerOf") ? { error } : undefined));
  await page.goto("#/miner/1");
  await expect(page.getByRole("dialog")).toBeHidden();
  await shows(MARKUP);
  expect(decoys).toEqual([]);
});
