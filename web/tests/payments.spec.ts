// No payment is doubled, forgotten or left untold, whatever the wallet or the endpoint does.

import { formatEther, keccak256, parseEther, toHex } from "viem";
import { DEV_CHAIN_ID } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  expect,
  expectReveal,
  heading,
  IN_PROGRESS,
  INSTANT,
  press,
  region,
  runInPage,
  startMining,
  test,
  tray,
  visit,
} from "./support";
import type { Devnet } from "./support/devnet";
import { Player } from "./support/player";

/** What a wallet names before it replaces the transaction. */
const NEVER_MINED = { result: keccak256("0x01") };

test.describe("a mint", () => {
  test.use({ chain: "--difficulty 1", faults: {} });

  test("outlives a dead endpoint and Stop waiting, and is announced on any page", async ({
    page,
    devnet,
    endpoint,
    wallet,
  }) => {
    const before = await devnet.balance(wallet.address);
    await page.clock.install();
    await startMining(page);
    const prompt = await wallet.prompt();
    await endpoint.set({ isDown: true });
    const fee = await devnet.fee(await prompt.approve());
    await expect(page.getByText("Waiting for the chain")).toBeVisible();
    await page.clock.fastForward(10_000);
    await press(page, "Stop waiting");
    await press(page, "Start mining");
    await expect(page.getByText("Mint a Male Warrior, for 0.08 ETH")).toBeVisible();
    await press(page, "Stop waiting");

    await page.goto("#/guide");
    await endpoint.set({});
    await expect(tray(page)).toContainText("It has landed: Miner #1 is yours");
    expect(wallet.prompts).toHaveLength(1);
    expect(before - (await devnet.balance(wallet.address))).toBe(parseEther("0.08") + fee);
  });

  test("that the wallet sent and then called failed is reported, though receipts lag", async ({
    page,
    devnet,
    endpoint,
    wallet,
  }) => {
    await endpoint.set({ receiptDelayMs: 5000, staleCountMs: 500 });
    await startMining(page);
    for (const [id, error] of [
      { code: -32603, message: "Internal error" },
      { code: 3, message: "execution reverted" },
    ].entries()) {
      if (id > 0) {
        await press(page, "Mine another");
        await press(page, "Start mining");
      }
      const prompt = await wallet.prompt();
      prompt.answer({ error });
      await expect(page.getByRole("alert")).toContainText("It may have been sent all the same");
      await prompt.send();
      await expectReveal(page, devnet, BigInt(id + 1));
    }
    expect(await devnet.game.read.totalSupply()).toBe(2n);
    expect(wallet.prompts).toHaveLength(2);
  });

  test("is one attempt across tabs, and rejecting a second request does not deny the first", async ({
    page,
    devnet,
    wallet,
  }) => {
    await visit(page, "play");
    const other = await page.context().newPage();
    await other.goto("#/play");
    await other.getByRole("radio", { name: "Mage" }).check();
    await page.getByRole("radio", { name: "Ranger" }).check();
    await page.getByRole("radio", { name: "Ancient Blessing" }).check();
    await press(page, "Start mining");
    const first = await wallet.prompt();
    first.answer(NEVER_MINED);
    await expect(
      other.getByText("Mint a Male Ranger with Ancient Blessing, for 0.09 ETH"),
    ).toBeVisible();
    await expect(other.getByRole("button", { name: "Start mining" })).toBeHidden();

    await press(other, "Ask again");
    const second = await wallet.prompt();
    expect(second.transaction.data).toBe(first.transaction.data);
    second.reject();
    await expect(other.getByRole("alert")).toContainText(
      "The first was sent, and can still be carried out and paid",
    );
    await first.send();
    for (const tab of [page, other]) await expectReveal(tab, devnet, 1n, "Ranger");
    expect(await devnet.game.read.totalSupply()).toBe(1n);
  });
});

test.describe("a mint in an instant game", () => {
  test.use({ chain: `--difficulty 1 ${INSTANT}`, faults: {} });

  test("that a reorg gives to someone else is taken back", async ({ page, devnet, wallet }) => {
    const snapshot = await devnet.request("evm_snapshot");
    await startMining(page);
    await wallet.approve();
    await expect(heading(page, "Miner #1 the Warrior is yours!")).toBeVisible();
    await devnet.request("evm_revert", [snapshot]);
    await devnet.request("evm_mine");
    await devnet.mint();
    await expect(page.getByRole("alert")).toContainText("Someone else minted first");
  });

  test("that release 0.1.0 stored is picked up, sent or not", async ({ page, devnet, wallet }) => {
    const store = async (attempt: object): Promise<void> => {
      const slots = {
        [`mint:${DEV_CHAIN_ID}:${devnet.game.address}`]: { sender: wallet.address, ...attempt },
        choices: { classId: 1, gender: 1, item: 0 },
        wallet: "test.wallet",
      };
      await runInPage(
        page,
        (all) => {
          localStorage.clear();
          for (const [name, value] of Object.entries(all))
            localStorage.setItem(`dungeon-miners:${name}`, JSON.stringify(value));
        },
        slots,
      );
      await page.reload();
      await expect(page.getByRole("button", { name: /^0x/ })).toBeVisible();
    };
    const [choices, nonce] = [{ classId: 2, gender: 0, item: 0 }, toHex(7, { size: 32 })];
    await visit(page, "play");
    await store({ choices, nonce, tokenId: 1 });
    await expect(page.getByRole("alert")).toContainText("A mint was under way");
    await press(page, "Try again");
    await wallet.approve();
    await expect(heading(page, "Miner #1 the Ranger is yours!")).toBeVisible();

    await devnet.request("evm_setAutomine", [false]);
    const options = { account: wallet.address, chain: null, value: parseEther("0.08") };
    const hash = await devnet.game.write.mine([7n, 2, 0, 0], options);
    await store({ choices, nonce, tokenId: 2, hash });
    await expect(page.getByText(hash)).toBeVisible();
    await press(page, "Stop waiting");
    await expect(page.getByRole("radio", { name: "Mage" })).toBeChecked();
    await devnet.request("evm_mine");
    await expect(tray(page)).toContainText("Miner #2 is yours");
  });
});

const winnings = async (devnet: Devnet, id: bigint): Promise<string> => {
  const prize = await devnet.game.read.claimable([id]);
  return `${formatEther(prize - prize / 10n)} ETH`;
};

test.describe("in an instant game's race to claim", () => {
  test.use({ chain: `${IN_PROGRESS} ${INSTANT}` });

  test("a later escapee's claim, while ours is in the wallet, is told with who took the prize", async ({
    page,
    devnet,
    wallet,
  }) => {
    const [earlier, later] = await devnet.twoEscapees();
    await devnet.give(earlier, wallet.address);
    await devnet.give(later, devnet.account(2));
    await visit(page, `miner/${earlier}`);
    await press(page, "Claim ETH");
    const prompt = await wallet.prompt();
    await devnet.claim(later);
    const taker = `Miner #${later}, owned by ${devnet.account(2).slice(0, 6)}`;
    await expect(tray(page)).toContainText(`This prize is gone. ${taker}`);
    await prompt.approve();
    await expect(tray(page)).toContainText("it cost only its gas");
    await expect(tray(page)).toContainText(taker);
  });

  test("an earlier escapee's claim is warned of before, and told after", async ({
    page,
    devnet,
    wallet,
  }) => {
    const [earlier, later] = await devnet.twoEscapees();
    await devnet.give(earlier, devnet.account(2));
    await devnet.give(later, wallet.address);
    const whole = await winnings(devnet, later);
    await visit(page, `miner/${later}`);
    await expect(page.getByText("escaped earlier and has not claimed")).toContainText(
      `${whole} in all`,
    );
    await press(page, "Claim ETH");
    const prompt = await wallet.prompt();
    await devnet.claim(earlier);
    const rest = await winnings(devnet, later);
    await expect(tray(page)).toContainText(`now pays ${rest}, not ${whole}`);
    await prompt.approve();
    await expect(tray(page)).toContainText(
      `You claimed ${rest}! It was ${whole} when you asked, but Miner #${earlier}`,
    );
  });
});

test.describe("in a game with a history", () => {
  test.use({ chain: IN_PROGRESS });

  test("a claim and an action are followed through a cancel, a speed-up and a reload", async ({
    page,
    devnet,
    wallet,
  }) => {
    const id = await devnet.giveWinner(wallet.address);
    const player = await Player.of(devnet, wallet.address);
    const prize = `${formatEther((await devnet.winOf(id)).first)} ETH`;
    await visit(page, `miner/${id}`);
    await press(page, "Claim ETH");
    const cancelled = await wallet.prompt();
    cancelled.answer(NEVER_MINED);
    await expect(tray(page)).toContainText("Waiting for the chain");
    await cancelled.send({ to: wallet.address, data: "0x" });
    await expect(tray(page)).toContainText("You cancelled it in your wallet");

    await press(page, "Claim ETH");
    const replaced = await wallet.prompt();
    wallet.unmined.set(
      NEVER_MINED.result,
      await devnet.client.getTransactionCount({ address: wallet.address }),
    );
    replaced.answer(NEVER_MINED);
    await replaced.send({ to: devnet.account(3), data: "0x" });
    await expect(tray(page)).toContainText("Another transaction took its place");
    wallet.unmined.clear();

    // The page is closed meanwhile, and the account sends something else first.
    await press(page, "Claim ETH");
    const spedUp = await wallet.prompt();
    spedUp.answer(NEVER_MINED);
    await expect(tray(page)).toContainText("Waiting for the chain");
    await page.goto("about:blank");
    await player.start(0);
    await devnet.request("anvil_mine", [toHex(5000)]);
    await spedUp.send();
    await devnet.request("anvil_mine", [toHex(5000)]);
    await devnet.request("evm_increaseTime", [86_400]);
    await page.goto(`#/expeditions/${player.id}`);
    await expect(tray(page)).toContainText(`You claimed ${prize}!`);
    await press(page, "Close");

    await expect(page.getByText("Owned by you")).toBeVisible();
    await expect(page.getByText("It brings", { exact: true })).toBeVisible();
    await press(page, "Collect");
    const collection = await wallet.prompt();
    await page.goto("#/stats");
    await page.reload();
    await collection.send();
    await expect(tray(page)).toContainText(/3 (Iron|Silver)/);
    await tray(page).getByRole("link").click();
    await expect(region(page, "Collected")).toContainText(/3 (Iron|Silver)/);
  });
});
