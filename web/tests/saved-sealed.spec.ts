// What only a sealed game, or an action that rolls from a block's hash, needs of the site.

import { type Address, toHex } from "viem";
import { earlierAbi } from "@dungeon-miners/sdk/internal/earlier/abi";
import { SEAL_GAS_MARGIN, STATUS_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  expect,
  expectHash,
  expectReveal,
  figure,
  heading,
  press,
  region,
  startMining,
  test,
  tray,
  visit,
} from "./support";
import type { Devnet } from "./support/devnet";
import { tamper } from "./support/endpoint";
import { reportsOf } from "./support/saved";

const unsealedBlock = ({ client }: Devnet, { address }: { address: Address }): Promise<bigint> =>
  client.readContract({ address, abi: earlierAbi, functionName: "unsealedBlock" });

/** Another player mints, in a game that has no `mineAt`. */
async function mint(devnet: Devnet): Promise<bigint> {
  const { read, write } = devnet.game;
  const options = { account: devnet.account(9), chain: null, gas: 1_000_000n };
  await devnet.fee(await write.mine([0n, 0, 0, 0], { ...options, value: await read.price() }));
  return read.totalSupply();
}

test.use({ saved: "0.2.0/sealed" });

const supply = BigInt(reportsOf("0.2.0/sealed").stats.supply);

test("a token that has waited long gets a Seal button, and a reveal needs no block", async ({
  page,
  devnet,
  wallet,
}) => {
  await visit(page, `miner/${supply}`);
  await expect(heading(page, "At the door")).toBeVisible();
  await expect(region(page, "Seal")).toBeHidden();
  await devnet.request("anvil_mine", [toHex(20_000)]);
  await expect(page.getByText("Its hash is not stored yet")).toBeVisible();
  const estimate = await devnet.game.estimateGas.seal({ account: wallet.address });
  await press(page, "Seal");
  const prompt = await wallet.prompt();
  expect(BigInt(prompt.transaction.gas)).toBeGreaterThanOrEqual(estimate + SEAL_GAS_MARGIN);
  await prompt.approve();
  await expect(region(page, "Seal")).toBeHidden();
  expect(await unsealedBlock(devnet, devnet.game)).toBe(0n);

  const id = supply + 1n;
  await page.goto("#/play");
  await press(page, "Start mining");
  await wallet.approve();
  await page.getByRole("link", { name: "Follow it in" }).click();
  const hash = await devnet.game.read.hashOf([id], { blockTag: "pending" });
  await expectHash(page, hash);
  await expect(page.getByText(`Miner #${id} is waiting to be sealed`)).toBeVisible();
  expect((await devnet.game.read.getMiner([id])).status).toBe(STATUS_IDS.Arriving);
  await press(page, "Seal");
  await wallet.approve();
  await expect(region(page, "Seal")).toBeHidden();
  expect(await devnet.game.read.hashOf([id])).toBe(hash);
});

test("an endpoint without `pending` shows a new Miner arriving, then reveals it", async ({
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
  await expect(heading(page, `Miner #${supply + 1n} is arriving`)).toBeVisible();
  await expectReveal(page, devnet, supply + 1n);
});

test("a wallet that refuses a mint after an unsealed Miner is asked for a block first, once", async ({
  page,
  devnet,
  wallet,
}) => {
  await mint(devnet);
  await startMining(page);
  const refusal = { error: { code: -32603, message: "Gas estimation failed" } };
  (await wallet.prompt()).answer(refusal);
  const seal = await wallet.prompt();
  await expect(page.getByText("Your wallet refused, because the chain has made no")).toBeVisible();
  await seal.approve();
  expect(await unsealedBlock(devnet, devnet.game)).toBe(0n);

  (await wallet.prompt()).answer(refusal);
  await expect(page.getByRole("alert")).toContainText("Gas estimation failed");
  expect(wallet.prompts).toHaveLength(3);
  await press(page, "Ask again");
  await wallet.approve();
  await expectReveal(page, devnet, supply + 2n);
});

test("the practice account seals by itself", async ({ page, devnet }) => {
  await page.goto("#/play");
  await press(page, "Start mining");
  await press(page, "Use a practice account");
  await expect(heading(page, `Miner #${supply + 1n}`)).toBeVisible();
  await expect.poll(() => unsealedBlock(devnet, devnet.game)).toBe(0n);
});

test("a run that ended on the newest mint is sealed before an upgrade", async ({
  page,
  devnet,
  wallet,
}) => {
  let id = 0n;
  while (id === 0n) {
    const first = (await mint(devnet)) - 46n;
    const miners = await devnet.game.read.getMiners([first, 46n], { blockTag: "pending" });
    const place = miners.findIndex(
      ({ status, chamber }, index) => status === STATUS_IDS.Dead && index + chamber === 46,
    );
    if (place >= 0) id = first + BigInt(place);
  }
  if ((await devnet.game.read.ownerOf([id])) !== wallet.address)
    await devnet.give(id, wallet.address);
  wallet.isEager = true;
  await visit(page, `expeditions/${id}`);
  await press(page, "Upgrade Pickaxe");
  await expect(page.getByRole("alert")).toContainText("run is not final yet");
  await press(page, "Seal the run, and go on");
  await expect(heading(page, "Rare Pickaxe")).toBeVisible();
  expect(await unsealedBlock(devnet, devnet.game)).toBe(0n);
});

test("a sealed result outlasts the chain's memory, and Collect all begins nothing", async ({
  page,
  devnet,
  wallet,
}) => {
  const { amount, name } = reportsOf("0.2.0/sealed")["expedition 8"].open.outcome;
  wallet.isEager = true;
  await visit(page, "expeditions/8");
  await expect(region(page, "Seal the result")).toContainText(/Seal this by \w+,? \d+:\d\d/);
  await press(page, "Seal the result");
  await expect(region(page, "Seal the result")).toHaveCount(0);
  expect(await unsealedBlock(devnet, devnet.expeditions)).toBe(0n);

  await devnet.request("anvil_mine", [toHex(400_000)]);
  await page.goto("#/training/9");
  await expect(page.getByText("This training was lost")).toBeVisible();
  await page.goto("#/expeditions/8");
  await expect(page.getByRole("main")).toContainText(`It brings ${amount / 100} ${name}`);

  await page.goto("#/expeditions");
  await press(page, "Collect all");
  await expect(tray(page)).toContainText(/Collected .*For 1 Miner it was too late/);
  await expect(figure(page, "Ready")).toHaveText("0");
  for (const id of [2n, 4n, 6n, 8n])
    expect((await devnet.expeditions.read.getExpedition([id])).action).toBe(0);
  expect(wallet.asked).toEqual(["seal", "collectAndStart"]);
});
