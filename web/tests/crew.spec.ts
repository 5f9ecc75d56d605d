// A crew's page, and its tenth task.

import type { Locator, Page } from "@playwright/test";
import { formatUnits } from "viem";
import { TASK, TASK_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { expect, figure, held, press, region, test, tray, visit } from "./support";
import { expectAccessible } from "./support/axe";
import { DEAD, IRON, Player, SOME_DEAD } from "./support/player";

const ALL = "Collect all and send out again";

const warnings = (page: Page): Locator => page.getByRole("list", { name: "Before you send them" });

test.use({ chain: SOME_DEAD });

test("a crew is told of its tenth task beforehand, and goes back to its tasks after the rest", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.address = await devnet.newcomer();
  const crew = [
    await Player.of(devnet, wallet.address, DEAD, 0),
    await Player.of(devnet, wallet.address, DEAD, 1),
  ];
  const tasks = [1, TASK_IDS.TreasureHunt];
  for (let done = 0; done < 8; done += 1) for (const each of crew) await each.work();
  for (const [place, each] of crew.entries()) await each.start(tasks[place] ?? 0);
  await devnet.skip(86_400);
  const names = `Miners ${crew.map(({ id }) => `#${id}`).join(" and ")}`;

  await visit(page, "expeditions");
  await expect(warnings(page)).toContainText(`${names} will need a rest after the next task`);
  await expectAccessible(page, "a crew");
  await press(page, ALL);
  await wallet.approve();
  await expect(figure(page, "Out")).toHaveText("2");

  const states = await Promise.all(
    crew.map(({ id }) => devnet.expeditions.read.getExpedition([id])),
  );
  const backAt = Math.max(...states.map(({ endsAt }) => Number(endsAt)));
  await devnet.skip(backAt + 60 - Number((await devnet.client.getBlock()).timestamp));
  await expect(warnings(page)).toContainText(`${names} can't go out again before the tools`);
  await press(page, ALL);
  await wallet.approve();
  await expect(figure(page, "Cooling")).toHaveText("2");

  await devnet.skip(86_400);
  await page.reload();
  await press(page, "Send out 2 Miners");
  await wallet.approve();
  await expect(figure(page, "Out")).toHaveText("2");
  const doing = await Promise.all(
    crew.map(({ id }) => devnet.expeditions.read.getExpedition([id])),
  );
  expect(doing.map(({ action, task }) => [action, task])).toEqual(
    tasks.map((task) => [TASK, task]),
  );
});

test("a crew's page counts past its cards, names a refused Miner, only collects, and shows balances", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.address = await devnet.newcomer();
  const crew: Player[] = [];
  for (let skip = 0; skip < 26; skip += 1)
    crew.push(await Player.of(devnet, wallet.address, DEAD, skip));
  await visit(page, "expeditions");
  await expect(figure(page, "Idle")).toHaveText("26");
  await expect(region(page, "Your expeditions")).toContainText("Choose a task");
  await expect(held(page, "Iron")).toHaveText("0");

  // Another browser sends them out, with two that have no card on this page.
  for (const each of crew) await each.start(0);
  await expect(figure(page, "Out")).toHaveText("26");
  await devnet.skip(86_400);
  await expect(figure(page, "Ready")).toHaveText("26");

  const [first] = crew;
  if (!first) throw new Error("there is no crew");
  await press(page, "Only collect");
  const prompt = await wallet.prompt();
  await devnet.give(first.id, devnet.account(2));
  await expect(tray(page).getByRole("alert")).toContainText(`Miner #${first.id}`);
  prompt.reject();
  await press(page, "Close");

  await expect(figure(page, "Ready")).toHaveText("25");
  await press(page, "Only collect");
  await wallet.approve();
  await expect(tray(page)).toContainText("Collected");
  await expect(tray(page)).not.toContainText("Sent out");
  await expect(figure(page, "Idle")).toHaveText("25");
  await expect(held(page, "Iron")).toHaveText(formatUnits(await first.balance(IRON), 2));
  await expect(held(page, "Iron")).not.toHaveText("0");

  // Their task is remembered.
  await page.reload();
  await press(page, "Send out 25 Miners");
  await wallet.approve();
  await expect(figure(page, "Out")).toHaveText("25");
});
