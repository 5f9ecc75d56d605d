// A mint whose request or transaction goes missing, or whose record two tabs share.

import { keccak256 } from "viem";
import { LEAD_SECONDS } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  expect,
  expectReveal,
  heading,
  press,
  runInPage,
  startMining,
  test,
  tray,
  untilIdle,
} from "./support";

const NEVER_MINED = keccak256("0x01");

test.use({ chain: "--difficulty 1" });

test("neither a lost request nor a dropped hash stands in the way of a new mint", async ({
  page,
  devnet,
  wallet,
}) => {
  await startMining(page);
  await wallet.prompt();
  await page.reload();
  await press(page, "Stop waiting");
  await expect(page.getByRole("button", { name: /^0x/ })).toBeVisible();
  for (const id of [1n, 2n]) {
    await press(page, "Start mining");
    await wallet.approve();
    await expectReveal(page, devnet, id);
    await press(page, "Mine another");
  }

  await press(page, "Start mining");
  wallet.unmined.set(NEVER_MINED, await devnet.client.getTransactionCount(wallet));
  (await wallet.prompt()).answer({ result: NEVER_MINED });
  await expect(page.getByText("Waiting for the chain")).toBeVisible();
  await page.reload();
  await press(page, "Stop waiting");
  await page.getByRole("radio", { name: "Mage" }).check();
  await expect(page.getByRole("button", { name: /^0x/ })).toBeVisible();
  await press(page, "Start mining");
  await wallet.approve();
  await expectReveal(page, devnet, 3n, "Mage");
  await untilIdle(page, devnet);
  await expect(tray(page)).toBeEmpty();

  // A Miner that is sold is no longer called the player's.
  await devnet.give(3n, devnet.account(2));
  await expect(page.getByText(`It belongs to ${devnet.account(2).slice(0, 6)}`)).toBeVisible();
  await expect(heading(page, "is yours")).toBeHidden();
  await page.goto("#/guide");
  await expect(tray(page)).toContainText("Miner #3, which now belongs to");
});

test("an abandoned mint that lands while the next is in the wallet is shown, and that one is to be rejected", async ({
  page,
  devnet,
  wallet,
}) => {
  await startMining(page);
  const abandoned = await wallet.prompt();
  await page.reload();
  await press(page, "Stop waiting");
  await page.getByRole("radio", { name: "Mage" }).check();
  await expect(page.getByRole("button", { name: /^0x/ })).toBeVisible();
  await press(page, "Start mining");
  await wallet.prompt();
  await abandoned.send();
  await expectReveal(page, devnet, 1n);
  await expect(tray(page)).toContainText(/Mint a Male Mage.*can now only fail.*reject it/);
});

test("a tab that has not heard of a transaction's hash yet does not write over it", async ({
  page,
  devnet,
  wallet,
}) => {
  await startMining(page);
  const prompt = await wallet.prompt();
  const late = await page.context().newPage();
  await late.goto("#/guide");
  await expect(tray(late)).toContainText("Your wallet was asked");
  // From here on it reads only what was stored so far, and what it writes itself.
  await runInPage(late, () => {
    const seen = new Map(Object.entries<string>(localStorage));
    const store = localStorage.setItem.bind(localStorage);
    Storage.prototype.getItem = (key) => seen.get(key) ?? null;
    Storage.prototype.setItem = (key, value) => {
      seen.set(key, value);
      store(key, value);
      if (key.includes("transaction:")) document.body.dataset.hasWritten = "yes";
    };
  });
  prompt.answer({ result: NEVER_MINED });
  await expect(page.getByText(NEVER_MINED)).toBeVisible();
  await page.goto("about:blank");
  await devnet.request("evm_mine");
  await expect(late.locator("body")).toHaveAttribute("data-has-written", "yes");
  await late.close();
  await page.goto("#/play");
  await expect(page.getByText(NEVER_MINED)).toBeVisible();
});

test.describe("behind an endpoint whose clock stands still between blocks", () => {
  test.use({ faults: { pendingIsLatest: true, refusesCreationCode: true } });

  test("a mint on a quiet chain is revealed, and the next carries its round", async ({
    page,
    devnet,
    wallet,
  }) => {
    await startMining(page);
    await wallet.approve();
    await expect(heading(page, "Miner #1 is arriving")).toBeVisible();
    await devnet.request("evm_increaseTime", [2 * LEAD_SECONDS]);
    await expect(heading(page, "Miner #1 the Warrior is yours!")).toBeVisible();
    await press(page, "Mine another");
    await press(page, "Start mining");
    await wallet.approve();
    expect(await devnet.game.read.sealedSupply()).toBe(1n);
  });
});
