import { encodeFunctionData, formatEther, getAddress, toHex } from "viem";
import { gameAbi } from "@dungeon-miners/sdk/internal/generated/abi";
import { CLAIM_GAS_MARGIN } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  connect,
  expect,
  figure,
  heading,
  IN_PROGRESS,
  press,
  region,
  test,
  tray,
  winners,
} from "./support";

test.use({ chain: IN_PROGRESS });

const STRANGER = getAddress(toHex(0xabcdef, { size: 20 }));

test.describe("with every fault", () => {
  test.use({ faults: "all" });

  test("a claim pays the winner nine tenths, and the second winner the rest", async ({
    page,
    devnet,
    wallet,
  }) => {
    let id = await devnet.winner();
    // A Miner can draw itself.
    while ((await devnet.winOf(id)).secondTokenId === id) {
      await devnet.claim(id);
      id = await devnet.mintUntilEscape();
    }
    await devnet.give(id, wallet.address);
    const { first, second, secondTokenId: secondId } = await devnet.winOf(id);
    await devnet.give(secondId, STRANGER);
    expect(second).toBe((first + second) / 10n);
    const before = await devnet.balance(wallet.address);
    const estimate = await devnet.client.estimateGas({
      account: wallet.address,
      to: devnet.game.address,
      data: encodeFunctionData({ abi: gameAbi, functionName: "claim", args: [id] }),
    });

    await page.goto(`#/miner/${id}`);
    await expect(figure(page, "Its owner can claim")).toHaveText(`${formatEther(first)} ETH`);
    await expect(page.getByRole("button", { name: "Claim ETH" })).toBeHidden();
    await connect(page);
    await press(page, "Claim ETH");
    const prompt = await wallet.prompt();
    expect(BigInt(prompt.transaction.gas)).toBeGreaterThanOrEqual(estimate + CLAIM_GAS_MARGIN);
    const fee = await devnet.fee(await prompt.approve());

    await expect(page.getByText(`You claimed ${formatEther(first)} ETH!`)).toBeVisible();
    await expect(page.getByRole("link", { name: `Miner #${secondId}` })).toBeVisible();
    expect(await devnet.balance(wallet.address)).toBe(before + first - fee);
    expect(await devnet.balance(STRANGER)).toBe(second);

    await page.getByRole("link", { name: "Stats", exact: true }).click();
    const newest = winners(page).first();
    await expect(newest).toContainText(new RegExp(`#${id}you.*#${secondId}0x0000`));
  });
});

test("My Miners leads with a prize, then with what a refusing account is owed", async ({
  page,
  devnet,
  wallet,
}) => {
  const id = await devnet.giveWinner(wallet.address);
  const { first } = await devnet.winOf(id);
  await page.goto("#/miners");
  await connect(page);
  await expect(page.getByRole("heading", { level: 2 }).first()).toHaveText(
    `Miner #${id} has escaped`,
  );

  // PUSH0 PUSH0 REVERT
  await devnet.request("anvil_setCode", [wallet.address, "0x5f5ffd"]);
  await region(page, `Miner #${id} has escaped`).getByRole("button", { name: "Claim ETH" }).click();
  await wallet.approve();
  const owed = await devnet.game.read.owed([wallet.address]);
  expect(owed).toBeGreaterThanOrEqual(first);
  await expect(heading(page, `Owed: ${formatEther(owed)} ETH`)).toBeVisible();

  await expect(tray(page)).toContainText(`You are owed ${formatEther(first)} ETH.`);

  await press(page, "Withdraw");
  await expect(page.getByRole("alert")).toContainText("That address refuses payments");
  await page.getByLabel("Send it to").fill("0x1234");
  await press(page, "Withdraw");
  await expect(page.getByRole("alert")).toContainText("That is not an address");
  await page.getByLabel("Send it to").fill(` ${STRANGER.slice(2).toUpperCase()} `);
  await press(page, "Withdraw");
  await wallet.approve();
  await expect(page.getByText(`${formatEther(owed)} ETH went to ${STRANGER}`)).toBeVisible();
  await expect(heading(page, "Owed")).toBeHidden();
  expect(await devnet.balance(STRANGER)).toBe(owed);
});

test("a claim alone leaves the second prize with its Miner, whose owner collects it", async ({
  page,
  devnet,
  wallet,
}) => {
  let id = await devnet.winner();
  while ((await devnet.winOf(id)).secondTokenId === id) id = await devnet.mintUntilEscape();
  const { secondTokenId } = await devnet.winOf(id);
  for (const token of [id, secondTokenId]) await devnet.give(token, wallet.address);
  const held = await devnet.game.read.claimable([secondTokenId]);
  wallet.isEager = true;
  await page.goto(`#/miner/${id}`);
  await connect(page);
  await page.getByText("If the claim won't go through").click();
  await press(page, "Claim alone");
  await tray(page)
    .getByRole("link", { name: `Miner #${secondTokenId}` })
    .click();
  await expect(heading(page, `Miner #${secondTokenId}`)).toBeVisible();
  await expect(figure(page, "Its owner can claim")).toHaveText(`${formatEther(held)} ETH`);
  await press(page, "Claim ETH");
  await expect(tray(page)).toContainText("in second prizes");
  expect(await devnet.game.read.claimable([secondTokenId])).toBe(0n);
});
