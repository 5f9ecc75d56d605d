import {
  dungeonCard,
  expect,
  figure,
  heading,
  held,
  press,
  region,
  SKIP,
  startTraining,
  test,
  trainButton,
  visit,
} from "./support";
import { DEAD, IRON, Player, SOME_DEAD } from "./support/player";

const DUNGEONS = ["Mossy Warren", "Sunken Temple", "Ember Forge", "Starfall Spire"];

test.use({ chain: SOME_DEAD });

test("a dead Miner goes on expeditions, trains on what it brought back, and grows stronger", async ({
  page,
  devnet,
  wallet,
}) => {
  test.slow();
  const player = await Player.of(devnet, wallet.address);
  const power = (): Promise<number> => devnet.training.read.powerOf([player.id]);
  const open = (name: string): Promise<void> =>
    page.getByRole("link", { name: `${name} of #${player.id}` }).click();
  const idle = (): Promise<void> => expect(page.locator(".waiting")).toHaveCount(0);
  const before = await power();
  wallet.isEager = true;
  await visit(page, `miner/${player.id}`);
  await expect(heading(page, "Died in chamber")).toBeVisible();
  await open("Training");
  await expect(figure(page, "Power")).toHaveText(String(before));
  await expect(figure(page, "Attributes")).toHaveText("00000000");

  // A task brings Iron 4 times in 5, and a new hero's training succeeds about every other time.
  for (let steps = 0; steps < 60 && (await power()) === before; steps += 1) {
    if ((await player.balance(IRON)) < 100n) {
      await open("Expeditions");
      await expect(heading(page, "Tasks")).toBeVisible();
      if (await player.isCooling()) await press(page, SKIP);
      await press(page, "Start Basic Extraction");
      await expect(heading(page, "Out on")).toBeVisible();
      await press(page, SKIP);
      await expect(page.getByText("It brings", { exact: true })).toBeVisible();
    } else {
      await open("Training");
      if (
        !(await devnet.expeditions.read.isApprovedForAll([wallet.address, devnet.training.address]))
      ) {
        await press(page, "Approve");
        await expect(region(page, "Approval")).toBeHidden();
      }
      await startTraining(page, player);
      await expect(heading(page, "Training in")).toBeVisible();
      await devnet.skipToRound();
      await expect(page.getByText("The training is over")).toBeVisible();
    }
    await press(page, "Collect");
    await expect(region(page, "Collected")).toBeVisible();
    await idle();
  }

  const after = await devnet.training.read.getHero([player.id]);
  expect(after.power).toBeGreaterThan(before);
  const slot = after.pieces.findIndex((digit) => digit > 0);
  const piece = await devnet.training.read.pieceName([slot, after.pieces[slot] ?? 0]);
  await expect(region(page, "Collected")).toContainText(
    `from ${before} to ${after.power}!${piece}`,
  );
  await expect(figure(page, "Power")).toHaveText(String(after.power));
  await expect(figure(page, "Attributes")).toHaveText(
    await devnet.training.read.attributesOf([player.id]),
  );
});

test.describe("where data on the parent chain is dear", () => {
  const l1Gas = 5_000_000;
  test.use({ faults: { l1Gas } });

  test("a job's quote counts it for each transaction", async ({ page, devnet, wallet }) => {
    const player = await Player.of(devnet, wallet.address);
    await player.earn(300n);
    await visit(page, `training/${player.id}`);
    await startTraining(page, player);
    // The two transactions' own gas is under a tenth of this.
    const l1Fee = (2 * l1Gas * Number(await devnet.client.getGasPrice())) / 1e18;
    expect(l1Fee).toBe(0.001);
    await expect(page.getByText("The gas comes to")).toContainText(/about 0\.001[01]? ETH/);
  });
});

test.describe("with every fault", () => {
  test.use({ faults: "all" });

  test("a first training asks for the approval, and outlasts a reload", async ({
    page,
    devnet,
    wallet,
  }) => {
    const player = await Player.of(devnet, wallet.address);
    await player.earn(300n);
    await visit(page, `training/${player.id}`);
    for (const [dungeon, name] of DUNGEONS.entries()) {
      const [, , , grade, message] = await devnet.training.read.appraise([player.id, dungeon]);
      await expect(trainButton(page, name)).toContainText(`% ${grade} ${message}`);
    }
    // In one round, each marked slot adds 80 chances in 1,024 for a Normal piece.
    const [, chance] = await devnet.training.read.appraise([player.id, 0]);
    await expect(dungeonCard(page).locator(".gains")).toHaveCount(Number(chance / 80n));

    await startTraining(page, player);
    await press(page, "Approve, and train");
    await wallet.approve();
    await wallet.approve();
    await page.reload();
    await expect(heading(page, "Training in the Mossy Warren")).toBeVisible();
    await expect(trainButton(page)).toBeHidden();
    await expect(held(page, "Iron")).toHaveText("2");
    await devnet.skipToRound();
    const { power } = await devnet.training.read.outcomeWith([
      player.id,
      await player.trainingSignature(),
    ]);
    await expect(page.getByText("The training is over")).toBeVisible();
    await press(page, "Collect");
    await wallet.approve();
    await expect(region(page, "Collected")).toBeVisible();
    await expect(figure(page, "Power")).toHaveText(String(power));
    expect(await player.balance(IRON)).toBe(200n);
    expect(wallet.asked).toEqual(["setApprovalForAll", "train", "collectWith"]);
  });
});

test("grade D warns, and grade E asks first", async ({ page, devnet, wallet }) => {
  const player = await Player.of(devnet, wallet.address);
  await player.approve();
  await player.trainUntil("D");
  await visit(page, `training/${player.id}`);
  await expect(trainButton(page)).toContainText("D A long shot");
  await expect(dungeonCard(page)).toContainText("Warning: this will most likely burn its cost");
  await trainButton(page).click();
  (await wallet.prompt()).reject();
  await expect(page.getByRole("alert")).toContainText("You rejected the request");
  await press(page, "Close");

  await page.goto("about:blank");
  await player.trainUntil("E");
  await page.goto(`#/training/${player.id}`);
  await expect(page.getByText("Owned by you")).toBeVisible();
  await trainButton(page).click();
  await expect(page.getByRole("alert")).toContainText("Train anyway?");
  await press(page, "No");
  await expect(page.getByRole("alert")).toBeHidden();
  await trainButton(page).click();
  expect(wallet.prompts).toHaveLength(1);
  await press(page, "Train anyway");
  await wallet.approve();
  await expect(heading(page, "Training in the Mossy Warren")).toBeVisible();
});

test("a dungeon that moves while the wallet is open is appraised afresh", async ({
  page,
  devnet,
  wallet,
}) => {
  const player = await Player.of(devnet, wallet.address);
  const rival = await Player.of(devnet, devnet.account(2), DEAD, 1);
  for (const each of [player, rival]) await each.approve();
  await player.earn(300n);
  await visit(page, `training/${player.id}`);
  await startTraining(page, player);
  const prompt = await wallet.prompt();
  await rival.train();
  await prompt.approve();

  await expect(page.getByRole("alert")).toContainText("Someone trained there first");
  const { hoard } = await devnet.training.read.getDungeon([0]);
  const names = hoard.map((digit, slot) => devnet.training.read.pieceName([slot, digit]));
  await expect(dungeonCard(page).locator(".hoard li")).toContainText(await Promise.all(names));
  const [, , , grade, message] = await devnet.training.read.appraise([player.id, 0]);
  await expect(trainButton(page)).toContainText(`% ${grade} ${message}`);
  expect(wallet.prompts).toHaveLength(1);
  expect(await player.balance(IRON)).toBe(300n);
});
