import { parseEther, toHex } from "viem";
import { CHAIN_IDS, DEV_CHAIN_ID } from "@dungeon-miners/sdk/internal/generated/constants";
import { expect, heading, INSTANT, press, startMining, test } from "./support";

test("a rejected signature can be asked for again, with no new mining", async ({
  page,
  wallet,
}) => {
  await startMining(page);
  const rejected = await wallet.prompt();
  rejected.reject();
  await expect(page.getByRole("alert")).toContainText("You rejected the request");
  await press(page, "Try again");
  const again = await wallet.prompt();
  expect(again.transaction.data).toBe(rejected.transaction.data);
  await again.approve();
  await expect(heading(page, "Miner #1")).toBeVisible();
});

test.describe("in an instant game", () => {
  test.use({ chain: INSTANT });

  test("a nonce that goes stale in the wallet costs only gas", async ({ page, devnet, wallet }) => {
    const before = await devnet.balance(wallet.address);
    await startMining(page);
    const prompt = await wallet.prompt();
    await devnet.mint();
    const fee = await devnet.fee(await prompt.approve());
    await expect(page.getByRole("alert")).toContainText("Someone else minted first");
    expect(await devnet.balance(wallet.address)).toBe(before - fee);
    await press(page, "Mine again");
    await wallet.approve();
    await expect(heading(page, "Miner #2")).toBeVisible();
  });
});

test("too little ETH, for the price or for the gas, never reaches the wallet", async ({
  page,
  devnet,
  wallet,
}) => {
  const hold = (ether: string): Promise<unknown> =>
    devnet.request("anvil_setBalance", [wallet.address, toHex(parseEther(ether))]);
  await hold("0.05");
  await startMining(page);
  await expect(page.getByRole("alert")).toContainText(/Too little ETH.*0\.03 ETH more/);
  await hold("0.08");
  await press(page, "Try again");
  await expect(page.getByRole("alert")).toContainText(/Too little ETH.*0\.0000\d+ ETH more/);
  expect(wallet.prompts).toHaveLength(0);
  await hold("1");
  await press(page, "Try again");
  await wallet.approve();
  await expect(heading(page, "Miner #1")).toBeVisible();
});

test("a wallet on the wrong chain is offered the right one", async ({ page, devnet, wallet }) => {
  wallet.chainId = CHAIN_IDS.arbitrum;
  wallet.knownChains = [CHAIN_IDS.arbitrum];
  await startMining(page);
  await expect(page.getByRole("alert")).toContainText(/wrong chain.*It is on Arbitrum One/);
  expect(wallet.prompts).toHaveLength(0);
  await press(page, "Switch to Arbitrum dev chain");
  await wallet.approve();
  await expect(heading(page, "Miner #1")).toBeVisible();
  expect(wallet.calls.find(({ method }) => method === "wallet_addEthereumChain")).toMatchObject({
    params: [{ chainId: toHex(DEV_CHAIN_ID), rpcUrls: [new URL(devnet.url).href] }],
  });
});

test("nothing is sent through a wallet whose node has no game", async ({ page, wallet }) => {
  wallet.seesGame = false;
  await startMining(page);
  await expect(page.getByRole("alert")).toContainText("Your wallet does not see this game");
  expect(wallet.prompts).toHaveLength(0);
});

test("a dead endpoint is named, and the page recovers by itself", async ({ page, devnet }) => {
  let isDead = true;
  await page.route(new URL(devnet.url).href, (route) =>
    isDead ? route.abort() : route.fallback(),
  );
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("The endpoint is not answering");
  await expect(page.getByRole("link", { name: "Use another endpoint" })).toBeVisible();
  isDead = false;
  await expect(page.getByText("0 Miners so far")).toBeVisible();

  isDead = true;
  await expect(page.getByRole("alert")).toContainText("The endpoint is not answering");
  await devnet.mint();
  isDead = false;
  await expect(page.getByRole("link", { name: "Miner #1, Warrior, chamber 0" })).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});
