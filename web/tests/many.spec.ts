// A player with many finished Miners.

import type { Locator, Page } from "@playwright/test";
import type { Address } from "viem";
import { IDLE, TASK, TASK_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { expect, figure, news, press, region, test, tray, visit } from "./support";
import type { Devnet } from "./support/devnet";
import { DEAD, Player, SOME_DEAD } from "./support/player";

const ALL = "Collect all and send out again";

const card = (page: Page, { id }: Player): Locator =>
  page.getByRole("link", { name: new RegExp(`^#${id} `) });

async function crew(devnet: Devnet, owner: Address, size: number): Promise<Player[]> {
  const players: Player[] = [];
  for (let skip = 0; skip < size; skip += 1)
    players.push(await Player.of(devnet, owner, DEAD, skip));
  return players;
}

test.use({ chain: SOME_DEAD });

test.describe("with every fault", () => {
  test.use({ faults: "all" });

  test("lists show each Miner's state, and one button collects and sends out the ready", async ({
    page,
    devnet,
    wallet,
  }) => {
    wallet.address = await devnet.newcomer();
    const [tired, cooling, first, second, away, idle] = await crew(devnet, wallet.address, 6);
    if (!tired || !cooling || !first || !second || !away || !idle) throw new Error("too few");
    for (let tasks = 0; tasks < 9; tasks += 1)
      for (const each of [tired, cooling]) await each.work();
    for (const each of [tired, cooling, first]) await each.start(0);
    await second.start(1);
    await devnet.request("evm_increaseTime", [12 * 3600]);
    await cooling.collectNow();
    await away.start(TASK_IDS.TreasureHunt);
    const hauls = await Promise.all([tired, first, second].map((each) => each.outcome()));
    const wealth = async (): Promise<bigint> =>
      (await Promise.all([0n, 1n, 2n, 3n].map((item) => first.balance(item)))).reduce(
        (a, b) => a + b,
      );
    const before = await wealth();

    await visit(page, "miners");
    await expect(figure(page, "Ready")).toHaveText("3");
    await expect(page.locator(".card:has(.duty)").first()).toContainText("Ready to collect");
    await expect(card(page, away)).toContainText(/Out until \w+ \d+:\d\d/);
    await expect(card(page, cooling)).toContainText("Cooling until");
    const power = await devnet.training.read.powerOf([idle.id]);
    await expect(card(page, idle)).toContainText(`IdlePower ${power.toLocaleString("en")}`);

    await page.goto("#/expeditions");
    await expect(region(page, "Your expeditions")).toContainText("1 confirmation");
    await press(page, ALL);
    await wallet.approve();
    await expect(tray(page)).toContainText(/Collected .*Sent out 2 Miners/);
    await expect(figure(page, "Ready")).toHaveText("0");
    await expect(figure(page, "Out")).toHaveText("3");
    expect(wallet.prompts).toHaveLength(1);
    expect((await wealth()) - before).toBe(
      BigInt(hauls.reduce((sum, { amount }) => sum + amount, 0)),
    );
    const doing = [tired, first, second, idle].map(({ id }) =>
      devnet.expeditions.read.getExpedition([id]),
    );
    expect((await Promise.all(doing)).map(({ action, task }) => [action, task])).toEqual([
      [IDLE, 0],
      [TASK, 0],
      [TASK, 1],
      [IDLE, 0],
    ]);
  });
});

test("sixteen Miners go out with one prompt, and come back and go again with one", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.address = await devnet.newcomer();
  // A second prize that waits with one of them would be news too.
  for (const id of await devnet.winners()) await devnet.claim(id);
  await crew(devnet, wallet.address, 16);
  await visit(page, "expeditions");
  await expect(figure(page, "Idle")).toHaveText("16");
  await page.getByLabel("Send them on").selectOption("Basic Extraction");
  await press(page, "Send out 16 Miners");
  await wallet.approve();
  await expect(figure(page, "Out")).toHaveText("16");
  await press(page, "Close");

  await devnet.skip(86_400);
  await expect(figure(page, "Ready")).toHaveText("16");
  await expect(news(page)).toContainText("16 Miners are back");
  await press(page, ALL);
  await wallet.approve();
  await expect(tray(page)).toContainText(/Collected .*Sent out 16 Miners/);
  await expect(figure(page, "Out")).toHaveText("16");
  await expect(news(page)).toBeEmpty();
  expect(wallet.prompts).toHaveLength(2);
});
