// A job is one thing: told whole before its first prompt, resumed, and reported from its own receipts.

import { formatEther, formatUnits, parseEther } from "viem";
import {
  expect,
  figure,
  heading,
  held,
  press,
  region,
  runInPage,
  startTraining,
  test,
  trainButton,
  tray,
  visit,
} from "./support";
import type { Devnet } from "./support/devnet";
import { DEAD, IRON, Player } from "./support/player";

const ALL = "Collect all and send out again";

test.use({ chain: "--difficulty 1" });

/** Ends a season of these many Miners, so that all their runs are over. */
async function playSeason(devnet: Devnet, miners: number): Promise<void> {
  await devnet.mintMany(miners);
  await devnet.closeSeason();
  await devnet.sealAll();
}

test("Collect all tells what each press brought, on three days and from another account", async ({
  page,
  devnet,
  wallet,
}) => {
  await playSeason(devnet, 8);
  const owners = [wallet.address, wallet.address, devnet.account(2)];
  const crew: Player[] = [];
  for (const [skip, owner] of owners.entries()) {
    crew.push(await Player.of(devnet, owner, DEAD, skip));
    await crew[skip]?.start(0);
  }
  const collect = async (players: Player[]): Promise<void> => {
    await devnet.skip(86_400);
    const hauls = await Promise.all(players.map((each) => each.outcome()));
    const sums = ["Iron", "Silver", "Gold", "Mysterious Gem"].flatMap((name, item) => {
      const sum = hauls.reduce((all, it) => all + (Number(it.id) === item ? it.amount : 0), 0);
      return sum > 0 ? [`${formatUnits(BigInt(sum), 2)} ${name}`] : [];
    });
    const tickets = hauls.filter(({ ticket }) => ticket).length;
    if (tickets > 0) sums.push(`${tickets} Lottery Ticket`);
    await expect(figure(page, "Ready")).toHaveText(String(players.length));
    await expect(page.getByText("1 confirmation")).toBeVisible();
    await press(page, ALL);
    await wallet.approve();
    await expect(figure(page, "Ready")).toHaveText("0");
    await expect(tray(page).getByText("Collected")).toHaveText(
      new RegExp(`^Collected ${sums.join(", ")}\\. Sent out ${players.length} Miners?\\.$`),
    );
  };
  await visit(page, "expeditions");
  for (let day = 0; day < 3; day += 1) await collect(crew.slice(0, 2));
  wallet.address = devnet.account(2);
  await runInPage(
    page,
    (detail) => dispatchEvent(new CustomEvent("test:accountsChanged", { detail })),
    [wallet.address],
  );
  await expect(tray(page)).toContainText("This is for your other account");
  await collect(crew.slice(2));
});

test("a claim behind 67 rounds says how many confirmations it takes, and goes on after a reload", async ({
  page,
  devnet,
  wallet,
}) => {
  for (let rounds = 0; rounds < 66; rounds += 1) {
    await devnet.mintUnsealed(1, wallet.address);
    await devnet.skipToRound();
  }
  await devnet.sponsor(parseEther("1"));
  await devnet.closeSeason();
  await devnet.skipToRound();
  await visit(page, "miners");
  const winner = page.getByRole("region", { name: /^Miner #\d+ won season 1's finale/ }).first();
  await winner.getByRole("button", { name: "Claim ETH" }).click();
  await expect(page.getByRole("alert")).toContainText(/takes 2 confirmations.*about 0\.\d+ ETH/);
  expect(wallet.prompts).toHaveLength(0);
  await press(page, "Go on");
  const seal = await wallet.prompt();
  await page.reload();
  await expect(tray(page)).toContainText("Confirmation 1 of 2");
  await seal.approve();
  const claim = await wallet.prompt();
  await expect(tray(page)).toContainText("Confirmation 2 of 2");
  await claim.approve();
  const paid = (await devnet.wins()).find(({ isClaimed }) => isClaimed);
  await expect(tray(page)).toContainText(`You claimed ${formatEther(paid?.first ?? 0n)} ETH!`);
  expect(wallet.asked).toEqual(["sealRounds", "sealAndClaim"]);
});

test("Miners that died in an unsealed round train and go out, past a rejection and in two tabs", async ({
  page,
  devnet,
  wallet,
}) => {
  await playSeason(devnet, 5);
  const earner = await Player.of(devnet, wallet.address);
  await earner.afford(0);
  /** Gives the player a Miner whose death only an unsealed finale knows of. */
  const unsealedDeath = async (): Promise<bigint> => {
    const first = (await devnet.game.read.totalSupply()) + 1n;
    await devnet.mintUnsealed(5);
    await devnet.closeSeason();
    const miners = await devnet.peek(async () => {
      await devnet.sealAll();
      return devnet.game.read.getMiners([first, 5n]);
    });
    const id = first + BigInt(miners.findIndex(({ status }) => status === DEAD));
    await devnet.give(id, wallet.address);
    await devnet.skipToRound();
    return id;
  };

  const hero = await unsealedDeath();
  await visit(page, `training/${hero}`);
  await expect(trainButton(page)).toContainClass("gold");
  await trainButton(page).click();
  await expect(page.getByRole("alert")).toContainText("This takes 3 confirmations");
  await press(page, "Seal the run, and go on");
  await wallet.approve();
  const approval = await wallet.prompt();
  const other = await page.context().newPage();
  await other.goto("#/guide");
  for (const tab of [page, other]) await expect(tray(tab)).toContainText("Confirmation 2 of 3");
  approval.reject();
  await expect(tray(other)).toContainText("You rejected the request");
  await press(other, "Go on");
  const again = await wallet.prompt();
  // Both tabs would now go on with it.
  await page.reload();
  await expect(tray(page)).toContainText("Confirmation 2 of 3");
  await again.approve();
  await expect(tray(page)).toContainText("Confirmation 3 of 3");
  await wallet.approve();
  await expect(heading(page, "Training in the Mossy Warren")).toBeVisible();
  expect(wallet.asked).toEqual(["sealRounds", "setApprovalForAll", "setApprovalForAll", "train"]);
  await other.close();

  // A newer token's round is not out, and the crew has no need of it.
  const worker = await unsealedDeath();
  await page.goto("#/expeditions");
  await expect(figure(page, "Idle")).toHaveText("3");
  await page.getByLabel("Send them on").selectOption("Basic Extraction");
  await devnet.mintUnsealed(1);
  wallet.isEager = true;
  await press(page, "Send out 3 Miners");
  await press(page, "Seal the run, and go on");
  await expect(tray(page)).toContainText("Sent out 3 Miners");
  expect(wallet.asked.slice(4)).toEqual(["sealRounds", "collectAndStart"]);
  expect((await devnet.expeditions.read.getExpedition([worker])).tasks).toBe(1);
});

test("a prize that somebody else pays out is told, with the claim in the wallet or rejected", async ({
  page,
  devnet,
  wallet,
}) => {
  const keeper = { account: devnet.account(9), chain: null, gas: 2_000_000n };
  await visit(page, "guide");
  for (const moment of ["in the wallet", "rejected", "confirmed unseen", "sold"]) {
    await playSeason(devnet, 1);
    const id = await devnet.game.read.totalSupply();
    await devnet.give(id, wallet.address);
    await page.goto(`#/miner/${id}`);
    await press(page, "Claim ETH");
    const prompt = await wallet.prompt();
    const notice = region(page, `Claim Miner #${id}'s prize`);
    if (moment === "sold") {
      await devnet.give(id, devnet.account(2));
      await prompt.approve();
      await expect(notice).toContainText(/had changed hands, so its [\d.]+ ETH went to its new/);
      continue;
    }
    if (moment === "rejected") {
      prompt.reject();
      await expect(notice).toContainText("You rejected the request");
    }
    if (moment === "confirmed unseen") await page.goto("about:blank");
    const before = await devnet.balance(wallet.address);
    await devnet.fee(await devnet.game.write.claimFor([id], keeper));
    const paid = (await devnet.balance(wallet.address)) - before;
    if (moment === "confirmed unseen") {
      await prompt.approve();
      await page.goto("#/guide");
    }
    await expect(notice).toContainText(`You were paid ${formatEther(paid)} ETH!`);
    if (moment === "in the wallet") {
      await expect(notice).toContainText("If your wallet still shows a request for it, reject");
      prompt.reject();
    }
    if (moment !== "confirmed unseen") await expect(notice).not.toContainText("reject");
    await notice.getByRole("button", { name: "Close" }).click();
  }
});

test("an upgrade and a training that are confirmed twice are done, and one that can only fail says so", async ({
  page,
  devnet,
  wallet,
}) => {
  await playSeason(devnet, 5);
  const player = await Player.of(devnet, wallet.address);
  await player.approve();
  await player.earn(1000n);
  const confirmTwice = async (label: string): Promise<void> => {
    const first = await wallet.prompt();
    await page.reload();
    await expect(page.getByText("Owned by you")).toBeVisible();
    await press(page, "Ask again");
    const second = await wallet.prompt();
    // Both are in one block, and the page hears only of the one that fails.
    await devnet.request("evm_setAutomine", [false]);
    await first.send();
    await second.approve();
    await expect(tray(page)).toContainText("Waiting for the chain");
    await devnet.request("evm_mine");
    await devnet.request("evm_setAutomine", [true]);
    await expect(tray(page)).toContainText(new RegExp(`${label}.*This is done`));
    await expect(page.getByRole("alert")).toBeHidden();
    await press(page, "Close");
  };
  const before = await player.balance(IRON);
  await visit(page, `expeditions/${player.id}`);
  await press(page, "Upgrade Pickaxe");
  await confirmTwice("Pickaxe to Rare");
  await page.goto(`#/training/${player.id}`);
  await startTraining(page, player);
  await confirmTwice("Train Miner");
  await expect(held(page, "Iron")).toHaveText(formatUnits(before - 850n, 2));

  await page.goto(`#/expeditions/${player.id}`);
  await page.route(`${devnet.relay}/**`, (route) => route.abort());
  await press(page, "Start Basic Extraction");
  await expect(tray(page)).toContainText("No relay of the beacon is answering");
  expect(wallet.prompts).toHaveLength(4);
  await page.unroute(`${devnet.relay}/**`);
  await press(page, "Start Basic Extraction");
  await wallet.prompt();
  await player.start(1);
  await expect(tray(page)).toContainText(/This Miner is busy.*can now only fail.*reject it/);
});
