// When the site can't reach its game, it gives the true cause. And its words are plain.

import { CHAIN_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { chainName } from "@dungeon-miners/sdk/internal/networks";
import { deploymentWith, expect, figure, serveDeployment, test } from "./support";

const SILENT = `0x${"12".repeat(20)}`;

test("a deployment that names another contract, or an expired game, says so", async ({
  page,
  devnet,
}) => {
  // It accepts any call, and returns nothing.
  await devnet.request("anvil_setCode", [SILENT, "0x00"]);
  for (const game of [devnet.expeditions.address, SILENT]) {
    await serveDeployment(page, deploymentWith(devnet, { game }));
    await page.goto("");
    await expect(page.getByRole("alert")).toContainText(
      new RegExp(`The address of the game is wrong${game} .* is not a Dungeon Miners game`, "i"),
    );
  }
  await serveDeployment(page, devnet.deployment);
  await devnet.skip(400 * 86_400);
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("The game contract has expired");
});

test("a deployment file that hangs is given up on and tried again, and How to play has the stakes", async ({
  page,
  devnet,
}) => {
  await page.context().route("**/deployment.json", () => undefined);
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("did not answer within 10 seconds");
  await serveDeployment(page, devnet.deployment);
  await expect(page.getByText("0 Miners so far")).toBeVisible();

  await page.getByRole("link", { name: "How it works" }).click();
  await expect(figure(page, "A Miner costs, plus gas")).toHaveText("0.08 ETH");
  await expect(figure(page, "Of that, into the pot")).toHaveText("0.06 ETH");
  await expect(figure(page, "Miners that escape")).toHaveText(/^1 in \d\d$/);
});

test("the chain that a wallet is on has its name", () => {
  expect([1, 8453, CHAIN_IDS.arbitrum, 999].map(chainName)).toEqual([
    "Ethereum",
    "Base",
    "Arbitrum One",
    "network ID 999",
  ]);
});
