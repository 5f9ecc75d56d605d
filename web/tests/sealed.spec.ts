import { toHex } from "viem";
import { SEAL_GAS_MARGIN, STATUS_IDS } from "../src/generated/constants";
import { connect, expect, figure, heading, press, region, startMining, test } from "./support";
import { tamper } from "./support/endpoint";

test.use({ chain: "--entropy sealed" });

test("on an idle chain the reveal needs no block, and Seal makes it final", async ({
  page,
  devnet,
  wallet,
}) => {
  await devnet.mint();
  await startMining(page);
  await wallet.approve();
  await expect(heading(page, "Miner #2 the Warrior is yours!")).toBeVisible();
  const revealed = await figure(page, "ATK").textContent();
  expect((await devnet.game.read.getMiner([2n])).status).toBe(STATUS_IDS.Arriving);

  await expect(page.getByText("Miner #2 is waiting to be sealed")).toBeVisible();
  expect(wallet.prompts).toHaveLength(1);
  await press(page, "Seal");
  await wallet.approve();
  await expect(region(page, "Seal")).toBeHidden();
  expect(await devnet.game.read.unsealedBlock()).toBe(0n);
  expect(String((await devnet.game.read.getMiner([2n])).atk)).toBe(revealed);
});

test("a token that has waited long gets a Seal button", async ({ page, devnet, wallet }) => {
  await devnet.mint();
  await devnet.request("anvil_mine", [toHex(300)]);
  await page.goto("#/miner/1");
  await expect(heading(page, "At the door")).toBeVisible();
  await expect(region(page, "Seal")).toBeHidden();

  await devnet.request("anvil_mine", [toHex(20_000)]);
  await expect(page.getByText("Its hash is not stored yet")).toBeVisible();
  await connect(page);
  const estimate = await devnet.game.estimateGas.seal({ account: wallet.address });
  await press(page, "Seal");
  const prompt = await wallet.prompt();
  expect(BigInt(prompt.transaction.gas)).toBeGreaterThanOrEqual(estimate + SEAL_GAS_MARGIN);
  await prompt.approve();
  await expect(region(page, "Seal")).toBeHidden();
  expect(await devnet.game.read.unsealedBlock()).toBe(0n);
});

test("an endpoint without `pending` shows the Miner arriving, then reveals it", async ({
  page,
  devnet,
  wallet,
}) => {
  await tamper(page, devnet, (call) => {
    call.params &&= call.params.map((param) => (param === "pending" ? "latest" : param));
    return undefined;
  });
  await startMining(page);
  await wallet.approve();
  await expect(heading(page, "Miner #1 is arriving")).toBeVisible();
  await devnet.request("evm_mine");
  await expect(heading(page, "Miner #1 the Warrior is yours!")).toBeVisible();
});

test("a wallet that refuses a mint after an unsealed Miner is asked for a seal first, once", async ({
  page,
  devnet,
  wallet,
}) => {
  await devnet.mint();
  await startMining(page);
  const refusal = { error: { code: -32603, message: "Gas estimation failed" } };
  (await wallet.prompt()).answer(refusal);
  const seal = await wallet.prompt();
  await expect(
    page.getByText("Your wallet refused, because Miner #1 is not sealed yet"),
  ).toBeVisible();
  await seal.approve();
  expect(await devnet.game.read.unsealedBlock()).toBe(0n);

  (await wallet.prompt()).answer(refusal);
  await expect(page.getByRole("alert")).toContainText("Gas estimation failed");
  expect(wallet.prompts).toHaveLength(3);
  await press(page, "Ask again");
  await wallet.approve();
  await expect(heading(page, "Miner #2 the Warrior is yours!")).toBeVisible();
});

test("the practice account seals by itself", async ({ page, devnet }) => {
  await page.goto("#/play");
  await press(page, "Start mining");
  await press(page, "Use a practice account");
  await expect(heading(page, "Miner #1")).toBeVisible();
  await expect.poll(() => devnet.game.read.unsealedBlock()).toBe(0n);
});
