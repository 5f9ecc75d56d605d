import { formatUnits, toHex } from "viem";
import { RELIC, UPGRADE } from "@dungeon-miners/sdk/internal/generated/constants";
import { expect, heading, held, press, region, relics, SKIP, test, tray, visit } from "./support";
import { IRON, Player, SOME_DEAD, TICKET } from "./support/player";

const RESOURCES = ["Iron", "Silver", "Gold", "Mysterious Gem"];

test.use({ chain: SOME_DEAD });

test.describe("with every fault", () => {
  test.use({ faults: "all" });

  test("a task outlasts a reload and any number of blocks, and pays once", async ({
    page,
    devnet,
    wallet,
  }) => {
    const player = await Player.of(devnet, wallet.address);
    await visit(page, `expeditions/${player.id}`);
    const { worth } = await devnet.expeditions.read.forecast([player.id, 3]);
    await expect(region(page, "Tasks")).toContainText(
      `11h 24m Worth ${Math.round(Number(worth) / 1e6)}`,
    );

    // The wallet's request outlives the page that made it.
    await press(page, "Start Treasure Hunt");
    const prompt = await wallet.prompt();
    await page.reload();
    await prompt.approve();
    await expect(region(page, "Out on Treasure Hunt")).toContainText(
      "The beacon decides what it brings",
    );
    await press(page, "Start Basic Extraction");
    await expect(page.getByRole("alert")).toContainText("This Miner is busy");
    await press(page, "Collect");
    await expect(page.getByRole("alert")).toContainText("The task is not over");
    expect(wallet.prompts).toHaveLength(1);

    // Time passes with no block, so neither the newest block's time nor the browser's would do.
    await devnet.request("anvil_mine", [toHex(400_000)]);
    await devnet.request("evm_increaseTime", [10 * 3600]);
    await page.reload();
    await expect(page.getByRole("timer")).toHaveText(/^1:2\d:\d\d$/);
    // oxlint-disable-next-line no-restricted-properties -- the timer must move on from any moment
    const earlier = await page.getByRole("timer").innerText();
    await expect(page.getByRole("timer")).not.toHaveText(earlier);
    await press(page, SKIP);
    const back = region(page, "Back from Treasure Hunt");
    await expect(back).toContainText("It brings");
    const { id, amount } = await player.outcome();
    const [units, resource = ""] = [formatUnits(BigInt(amount), 2), RESOURCES[Number(id)]];
    await expect(back).toContainText(`It brings ${units} ${resource}`);
    await press(page, "Collect");
    await wallet.approve();
    await expect(region(page, "Collected")).toContainText(`${units} ${resource}`);
    await expect(held(page, resource)).toHaveText(units);
    expect(await player.balance(id)).toBe(BigInt(amount));
  });
});

test("after a tenth task the tools cool down", async ({ page, devnet, wallet }) => {
  const player = await Player.of(devnet, wallet.address);
  for (let tasks = 0; tasks < 9; tasks += 1) await player.work();
  await player.start(0);
  wallet.isEager = true;
  await visit(page, `expeditions/${player.id}`);
  await press(page, SKIP);
  await expect(page.getByText("It brings", { exact: true })).toBeVisible();
  await press(page, "Collect");

  const cooling = region(page, "The tools are cooling down");
  await expect(cooling.getByRole("timer")).toHaveText(/^(24:00|23:5\d):/);
  await press(page, "Start Basic Extraction");
  await expect(page.getByRole("alert")).toContainText("The tools are cooling down");
  await press(page, SKIP);
  await expect(cooling).toBeHidden();

  // On a phone, the last task is a long way below the place where it is followed.
  await page.setViewportSize({ width: 390, height: 844 });
  await press(page, "Start Treasure Hunt");
  await expect(heading(page, "Out on Treasure Hunt")).toBeInViewport();
});

test("an upgrade burns its cost and shortens the tasks, and a second tap buys nothing", async ({
  page,
  devnet,
  wallet,
}) => {
  const player = await Player.of(devnet, wallet.address);
  await visit(page, `expeditions/${player.id}`);
  await press(page, "Upgrade Pickaxe");
  await expect(page.getByRole("alert")).toContainText("You are short of 7.5 Iron");
  await press(page, "Close");
  await expect(page.getByRole("button", { name: "Upgrade Pickaxe" })).toBeFocused();

  await player.earn(750n);
  const before = await player.balance(IRON);
  await expect(held(page, "Iron")).toHaveText(formatUnits(before, 2));
  await page.getByRole("button", { name: "Upgrade Pickaxe" }).hover({ position: { x: 40, y: 20 } });
  await page.keyboard.press("Enter");
  await wallet.approve();
  await expect(heading(page, "Rare Pickaxe")).toBeVisible();
  await expect(tray(page)).toContainText("Pickaxe to Rare");
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByText("Upgraded!")).toBeVisible();
  await expect(page.getByRole("button", { name: "Upgrade Pickaxe" })).toBeVisible();
  // It would have been refused for its cost.
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(held(page, "Iron")).toHaveText(formatUnits(before - 750n, 2));
  await expect(region(page, "Tasks")).toContainText("3h 17m");
});

test("a ticket wins a relic or an upgrade", async ({ page, devnet, wallet }) => {
  const player = await Player.of(devnet, wallet.address);
  await player.findTicket();
  wallet.isEager = true;
  await visit(page, `expeditions/${player.id}`);
  await expect(region(page, "Back from Treasure Hunt")).toContainText("1 Lottery Ticket");
  await player.collect();
  await expect(held(page, "Lottery Ticket")).toHaveText("1");
  const snapshot = await devnet.request("evm_snapshot");

  const collect = async (): Promise<number> => {
    await expect(heading(page, "A lottery draw")).toBeVisible();
    await devnet.skipToRound();
    const { kind, id } = await player.outcome();
    await expect(page.getByText("The ticket is drawn")).toBeVisible();
    await press(page, "Collect");
    if (kind === UPGRADE) {
      await expect(region(page, "Collected")).toContainText("A free upgrade: Rare Drill");
      await expect(heading(page, "Rare Drill")).toBeVisible();
    } else {
      const uri = await devnet.expeditions.read.uri([id]);
      const { name } = (await (await fetch(uri)).json()) as { name: string };
      await expect(region(page, "Collected")).toContainText(name);
      await expect(relics(page)).toHaveText([name]);
    }
    expect(await player.balance(TICKET)).toBe(0n);
    return kind;
  };
  await press(page, "Spend a ticket");
  const first = await collect();
  // A result that is still on show would be taken back with the chain.
  await page.goto("#/guide");
  await expect(tray(page)).toBeEmpty();
  await page.goto("about:blank");
  await devnet.request("evm_revert", [snapshot]);
  await player.draw(first === RELIC ? UPGRADE : RELIC);
  await page.goto(`#/expeditions/${player.id}`);
  await expect(page.getByText("Owned by you")).toBeVisible();
  await collect();
});
