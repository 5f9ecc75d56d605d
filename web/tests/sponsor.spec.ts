// A visitor's gift to the pot.

import { parseEther } from "viem";
import { expect, press, runInPage, test, tray, untilIdle } from "./support";
import { expectAccessible } from "./support/axe";

test("a visitor sponsors the season, is told that it is not returned, and is never asked twice", async ({
  page,
  devnet,
  wallet,
}) => {
  await page.goto("");
  await press(page, "Sponsor this season");
  await expect(page.getByText("A gift is not returned")).toBeVisible();
  await expect(page.getByText("stays locked for good")).toBeVisible();
  const amount = page.getByLabel("Your gift, in ETH");
  for (const [typed, cause] of [
    ["1,500", "Write 1500 or 1.500"],
    ["0", "above zero"],
    ["-1", "unlike “-1”"],
    [`0.${"0".repeat(18)}9`, "above zero"],
  ] as const) {
    await amount.fill(typed);
    await press(page, "Give");
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await expectAccessible(page, "a gift");

  await amount.fill(" 0,25 eth ");
  await press(page, "Give 0.25 ETH");
  await press(page, "Test Wallet");
  const prompt = await wallet.prompt();
  // The contract would take a second gift, so the page must not ask for it again.
  await page.reload();
  await expect(tray(page).getByRole("button", { name: "Stop waiting" })).toBeVisible();
  await expect(tray(page).getByRole("button", { name: "Ask again" })).toBeHidden();
  await prompt.approve();
  await expect(tray(page)).toContainText("You gave 0.25 ETH to the pot");
  await expect(page.locator(".pot strong")).toHaveText("0.25 ETH");
  expect(await devnet.balance(devnet.game.address)).toBe(parseEther("0.25"));
  expect(wallet.prompts).toHaveLength(1);
});

test("a gift that was left in the wallet is not mistaken for another, and none goes unrecorded", async ({
  page,
  devnet,
  wallet,
}) => {
  const give = async (amount: string) => {
    await page.getByLabel("Your gift, in ETH").fill(amount);
    await press(page, `Give ${amount} ETH`);
  };
  await page.goto("");
  await press(page, "Sponsor this season");
  await give("1");
  await press(page, "Test Wallet");
  const abandoned = await wallet.prompt();
  await page.reload();
  await press(page, "Stop waiting");
  await press(page, "Sponsor this season");
  await give("0.1");
  await wallet.approve();
  await expect(tray(page)).toContainText("You gave 0.1 ETH");
  await untilIdle(page, devnet);
  await expect(tray(page).getByText("You gave")).toHaveCount(1);
  await abandoned.send();
  await expect(tray(page)).toContainText("You gave 1 ETH");

  await page.reload();
  await runInPage(page, () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const prompts = wallet.prompts.length;
  await press(page, "Sponsor this season");
  await give("2");
  await expect(page.getByText("can't keep a record of the gift")).toBeVisible();
  expect(wallet.prompts).toHaveLength(prompts);
  expect(await devnet.balance(devnet.game.address)).toBe(parseEther("1.1"));
});
