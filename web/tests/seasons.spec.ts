// Every run ends, and every wei leaves the pot.

import { AxeBuilder } from "@axe-core/playwright";
import type { Browser, Page } from "@playwright/test";
import { formatEther, parseEther } from "viem";
import {
  DEFAULT_LULL,
  OVERDUE_SECONDS,
  SHUTDOWN_SECONDS,
} from "@dungeon-miners/sdk/internal/generated/constants";
import {
  caughtUp,
  expect,
  expectElements,
  figure,
  heading,
  news,
  press,
  region,
  SIZES,
  startMining,
  test,
  tray,
  visit,
  winners,
} from "./support";
import type { Devnet } from "./support/devnet";
import { watch } from "./support/film";
import { DEAD } from "./support/player";
import { launch, stop } from "./support/process";
import { Visitor } from "./support/visitor";

test.use({ chain: "--difficulty 1" });

const eth = (wei: bigint): string => `${formatEther(wei)} ETH`;

/** Three players each mint a Miner, 1 to 3, and close their pages. */
async function threeMint(browser: Browser, devnet: Devnet): Promise<Visitor[]> {
  const players: Visitor[] = [];
  for (const id of [1, 2, 3]) {
    const [player, page] = await Visitor.arrive(browser, devnet, devnet.account(id + 1));
    await startMining(page);
    await expect(heading(page, `Miner #${id} `)).toBeVisible();
    await caughtUp(page);
    await page.close();
    players.push(player);
  }
  return players;
}

/** Opens a player's page again, and expects its run to be over and to be told. */
async function comeBack(devnet: Devnet, player: Visitor, id: bigint): Promise<Page> {
  const { status, chamber } = await devnet.game.read.getMiner([id]);
  const page = await player.comeBack("miners");
  await expect(heading(page, "Run over: 1 Miner")).toBeVisible();
  await expect(news(page)).toContainText("While you were away");
  // A Miner can have six lines of news, of which the board shows three.
  await expect(async () => {
    const more = news(page).getByRole("button", { name: /\d more/ });
    for (const button of await more.all()) await button.click();
    const ending = status === DEAD ? `died in chamber ${chamber}.` : "won the finale";
    await expect(news(page)).toContainText(`Miner #${id} ${ending}`, { timeout: 1000 });
  }).toPass();
  return page;
}

async function expectEmptied(devnet: Devnet, players: Visitor[] = []): Promise<void> {
  await devnet.fee(
    await devnet.game.write.withdrawTreasury({ account: devnet.account(9), chain: null }),
  );
  expect(await devnet.balance(devnet.game.address)).toBe(0n);
  for (const player of players) await player.leave();
  expect(players.flatMap(({ errors }) => errors)).toEqual([]);
}

test("a keeper alone ends the season, and three players return to their runs, news and money", async ({
  browser,
  devnet,
}, info) => {
  test.slow();
  const { read } = devnet.game;
  const players = await threeMint(browser, devnet);
  const balances = (): Promise<bigint[]> =>
    Promise.all(players.map(({ wallet }) => devnet.balance(wallet.address)));
  const before = await balances();

  const options = "keeper --port 0 --interval 1 --seal-after 1 --dev-account 8".split(" ");
  options.push("--deployment", info.outputPath("deployment.json"));
  options.push("--data-dir", info.outputPath("data"));
  const [keeper] = await launch("DUNGEON_MINERS", options);
  try {
    await devnet.skip(DEFAULT_LULL);
    await expect.poll(() => read.getBooks()).toMatchObject({ closedSeasons: 1n });
    await devnet.skipToRound();
    await expect.poll(() => read.getBooks()).toMatchObject({ finales: 1n, held: 0n });
  } finally {
    await stop(keeper);
  }

  const [wins, after] = [await devnet.wins(), await balances()];
  expect(wins.reduce((sum, { first, second }) => sum + first + second, 0n)).toBe(
    parseEther("0.18"),
  );
  for (const [place, player] of players.entries()) {
    const id = BigInt(place + 1);
    const page = await comeBack(devnet, player, id);
    let paid = 0n;
    for (const { tokenId, first, secondTokenId, second } of wins) {
      if (tokenId === id) {
        await expect(news(page)).toContainText(`won the finale, and you were paid ${eth(first)}!`);
        paid += first;
      }
      if (secondTokenId === id) {
        await expect(news(page)).toContainText(`drew a second prize: ${eth(second)}!`);
        paid += second;
      }
    }
    expect(after[place]).toBe((before[place] ?? 0n) + paid);
    expect(player.wallet.asked).toEqual(["sealAndMineAt"]);
    await page.close();
  }
  await expectEmptied(devnet, players);
});

test("with no keeper a visitor's buttons end the season, and the players collect all of the pot", async ({
  browser,
  page,
  devnet,
  wallet,
}) => {
  test.slow();
  const players = await threeMint(browser, devnet);
  wallet.isEager = true;
  await visit(page, "");
  await expect(figure(page, "Finale in")).toHaveText(/^2d 23:5\d:\d\d$/);
  await expect(page.getByRole("button", { name: "Close the season" })).toBeHidden();
  await devnet.skip(DEFAULT_LULL);
  await expect(figure(page, "Since the last mint")).toHaveText("3 days");
  await expect(region(page, "Season 1")).toContainText("It takes 2 confirmations");
  await press(page, "Close the season");
  await expect(heading(page, "Season 1 is closed")).toBeVisible();
  await devnet.skipToRound();

  // What the page shows before the seal is what the chain then decides.
  const podium = region(page, "Season 1's finale").getByRole("listitem");
  await expect(podium.first()).toBeVisible();
  await press(page, "Seal the finale");
  await expect(region(page, "Season 2")).toContainText("The next mint opens it");
  expect(wallet.asked).toEqual(["closeSeason", "sealRounds"]);
  const wins = await devnet.wins();
  await expect(podium).toContainText(wins.map(({ first }) => eth(first)));
  await page.goto("about:blank");

  for (const [place, player] of players.entries()) {
    const id = BigInt(place + 1);
    const own = await comeBack(devnet, player, id);
    const win = wins.find(({ tokenId }) => tokenId === id);
    if (win) await expect(news(own)).toContainText(`#${id} won the finale: ${eth(win.first)}!`);
    const claimable = await devnet.game.read.claimable([id]);
    if (claimable > 0n) {
      await press(own, "Got it");
      await expect(own.getByText("It can claim")).toContainText(eth(claimable));
      await press(own, "Claim ETH");
      await expect(tray(own)).toContainText(
        win ? `You claimed ${eth(win.first)}!` : eth(claimable),
      );
      expect(player.wallet.asked).toEqual(["sealAndMineAt", "sealAndClaim"]);
    }
    await own.close();
  }
  await expectEmptied(devnet, players);
});

test("an unsealed finale with a gift is played on Home as the chain will have it, and one prompt claims it", async ({
  page,
  devnet,
  wallet,
}) => {
  await devnet.mintMany(40);
  await devnet.sponsor(parseEther("1"));
  await devnet.closeSeason();
  await devnet.mintUnsealed(2);
  await devnet.skipToRound();
  const [wins, miners] = await devnet.peek(async () => {
    await devnet.sealAll();
    return Promise.all([devnet.wins(), devnet.game.read.getMiners([1n, 42n])]);
  });
  const { tokenId: id, first, claimable } = wins[0] ?? (await devnet.winOf(0n));
  await devnet.give(id, wallet.address);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("");
  const finale = region(page, "Season 1's finale");
  await expect(finale).toContainText("of 40 finalists still running");
  await expect(finale.locator(".runner")).toHaveCount(40);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(finale.getByRole("listitem")).toContainText(
    wins.map(({ tokenId }) => `#${tokenId} `),
  );
  await expect(finale.locator(".is-dead")).toHaveCount(
    miners.slice(0, 40).filter(({ status }) => status === DEAD).length,
  );
  // The next season's mint has moved only that season's Miner.
  await expect(region(page, "In the dungeon now")).toContainText(
    `${miners.slice(40).filter(({ status }) => status !== DEAD).length} alive`,
  );
  await expect(page.locator(".pot strong")).toHaveText("0.12 ETH");
  await expect
    .poll(async () => (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations)
    .toEqual([]);
  await page.setViewportSize(SIZES.phone);
  await expectElements(page.locator("html"), ([html]) => html?.scrollWidth).toBe(SIZES.phone.width);

  await page.goto("#/stats");
  await expect(figure(page, "Finale winners")).toHaveText(String(wins.length));
  await expect(winners(page).first()).toContainText("Finale");

  const film = await watch(page, id);
  await film.getByRole("slider").press("End");
  await expect(film.getByRole("status")).toContainText(`It won ${formatEther(first).slice(0, 5)}`);
  await page.keyboard.press("Escape");
  await expect(page.locator(".story > li")).toHaveCount(miners[Number(id) - 1]?.chamber ?? 0);
  await expect(figure(page, "Its owner can claim")).toHaveText(eth(claimable));
  await press(page, "Yours? Connect to claim");
  await press(page, "Test Wallet");
  await press(page, "Claim ETH");
  await wallet.approve();
  await expect(tray(page)).toContainText(`You claimed ${eth(first)}!`);
  expect(wallet.asked).toEqual(["sealAndClaim"]);
  await page.goto("#/stats");
  await expect(figure(page, "Gifts")).toHaveText("1 ETH");
});

test("Play warns near the deadline, and a close behind an overdue round seals that first", async ({
  page,
  devnet,
  wallet,
}) => {
  await devnet.mintUnsealed(1);
  wallet.isEager = true;
  await visit(page, "play");
  const warning = page.getByText("your Miner opens season 2 instead");
  await expect(figure(page, "Finale in")).toBeVisible();
  await expect(warning).toBeHidden();
  await devnet.skip(DEFAULT_LULL - 500);
  await expect(warning).toBeVisible();

  await devnet.skip(OVERDUE_SECONDS);
  await expect(region(page, "Season 1")).toContainText("It takes 3 confirmations");
  await press(page, "Close the season");
  await expect(page.getByText("Your Miner opens season 2, with a new pot")).toBeVisible();
  await devnet.skipToRound();
  await press(page, "Seal the finale");
  await expect(heading(page, "Season 2")).toBeVisible();
  expect(wallet.asked).toEqual(["sealRounds", "closeSeason", "sealRounds"]);
});

test("when the beacon stops a visitor shuts the game down, which refuses mints and refunds its Miners", async ({
  page,
  devnet,
  wallet,
}) => {
  await devnet.mintMany(1, wallet.address);
  await devnet.mintUnsealed(1, wallet.address);
  await devnet.sponsor(parseEther("1"));
  await page.route(`${devnet.relay}/**`, (route) => route.abort());
  await devnet.skip(SHUTDOWN_SECONDS + 60);
  wallet.isEager = true;
  await visit(page, "play");
  await press(page, "Shut the game down");
  await expect(page.getByText("This game has been shut down.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Start mining" })).toBeHidden();

  await page.getByRole("link", { name: "See what you can claim" }).click();
  // The sealed Miner gets its share back, and the arriving one all that it paid.
  for (const [id, refund] of [
    [2, "0.08 ETH"],
    [1, "0.06 ETH"],
  ] as const) {
    const panel = region(page, `Miner #${id} has a refund`);
    await expect(panel).toContainText(`It can claim ${refund}`);
    await panel.getByRole("button", { name: "Claim ETH" }).click();
    await expect(tray(page)).toContainText(`You were refunded ${refund}.`);
    await expect(panel).toBeHidden();
    await press(page, "Close");
  }
  await expectEmptied(devnet);
});
