// Money is never dropped from the news, or repeated.

import type { Page } from "@playwright/test";
import { type Address, formatEther } from "viem";
import {
  caughtUp,
  expect,
  INSTANT,
  news,
  press,
  runInPage,
  test,
  untilIdle,
  visit,
} from "./support";
import type { Devnet } from "./support/devnet";
import { tamper } from "./support/endpoint";
import { DEAD, Player, SOME_DEAD } from "./support/player";

const lines = (page: Page, text: string | RegExp): ReturnType<Page["locator"]> =>
  news(page).getByRole("listitem").filter({ hasText: text });

const showAll = (page: Page): Promise<void> =>
  news(page)
    .getByRole("button", { name: /\d more/ })
    .click();

/** Opens the site on the chain as it was at `snapshot`, and again once `redo` has caught it up. */
async function expectNoRepeat(
  page: Page,
  devnet: Devnet,
  snapshot: unknown,
  redo: () => Promise<void>,
): Promise<void> {
  await press(page, "Got it");
  await page.goto("about:blank");
  await devnet.request("evm_revert", [snapshot]);
  await page.goto("#/guide");
  await untilIdle(page, devnet, 2);
  await redo();
  await untilIdle(page, devnet, 2);
  await expect(lines(page, /won you|escaped|second prize|finale/)).toHaveCount(0);
}

test.describe("a game with seasons", () => {
  test.use({ chain: "--difficulty 1" });

  test("300 deaths push out no prize, and a node one block behind repeats none", async ({
    page,
    devnet,
    wallet,
  }) => {
    await visit(page, "guide");
    await caughtUp(page);
    await devnet.mintMany(1, wallet.address);
    await devnet.closeSeason();
    await devnet.sealAll();
    const first = `Miner #1 won the finale: 0.054 ETH!`;
    await expect(news(page)).toContainText(first);

    await page.goto("about:blank");
    await devnet.mintMany(330, wallet.address);
    await devnet.closeSeason();
    // Until it is sealed, the page has this finale from the chain alone.
    await page.context().route(`${devnet.relay}/**`, (route) => route.abort());
    const behind = await devnet.request("evm_snapshot");
    await devnet.sealAll();
    const wins = await devnet.wins();
    await page.goto("#/guide");
    await expect(news(page).getByText("While you were away")).toBeVisible();
    await expect(news(page).getByRole("button", { name: /^2\d\d more/ })).toBeVisible();
    await showAll(page);
    await expect(lines(page, "died in chamber")).toHaveCount(200);
    await expect(lines(page, first)).toHaveCount(1);
    await expect(lines(page, /has escaped!|won the finale/)).toHaveCount(wins.length);
    await expect(lines(page, "drew a second prize")).toHaveCount(
      wins.filter(({ second }) => second > 0n).length,
    );
    await expectNoRepeat(page, devnet, behind, () => devnet.sealAll());
  });

  test("a prize is told to the account that was paid, and not to one that buys the Miner later", async ({
    page,
    devnet,
    wallet,
  }) => {
    /** The only Miner of a season wins it, and is paid out. */
    const win = async (owner: Address): Promise<void> => {
      await devnet.mintMany(1, owner);
      await devnet.closeSeason();
      await devnet.sealAll();
      await devnet.claim(await devnet.game.read.totalSupply());
    };
    const comeBackAfter = async (away: () => Promise<unknown>): Promise<void> => {
      await page.goto("about:blank");
      await away();
      await page.goto("#/guide");
    };
    await visit(page, "guide");
    await caughtUp(page);
    await comeBackAfter(async () => {
      await win(devnet.account(2));
      await win(wallet.address);
      await devnet.give(1n, wallet.address);
    });
    await expect(lines(page, "won")).toHaveText([/^Miner #2 won the finale, and you were paid/]);

    await press(page, "Got it");
    await tamper(page, devnet, ({ method }) =>
      method === "eth_getLogs" ? { error: { code: -32601, message: "no such method" } } : undefined,
    );
    await comeBackAfter(() => win(wallet.address));
    await expect(lines(page, "won")).toHaveText([/^Miner #3 won 0.054 ETH, which has been paid/]);
  });
});

test.describe("an instant game", () => {
  test.use({ chain: `--difficulty 1 --premint 2700 ${INSTANT}` });

  test("over 50 claims leave out no prize, and a node one block behind repeats none", async ({
    page,
    devnet,
    wallet,
  }) => {
    const claims = await devnet.game.getEvents.Claimed({}, { fromBlock: 0n, strict: true });
    expect(claims.length).toBeGreaterThan(50);
    wallet.address = claims[0]?.args.winner ?? wallet.address;
    await visit(page, "guide");
    await page.waitForFunction(() => JSON.stringify(localStorage).includes("lastClaimed"));
    const id = await devnet.giveWinner(wallet.address);
    await page.goto("licenses.txt");
    // The player was last here before the first claim.
    await runInPage(page, () => {
      for (const [key, value] of Object.entries<string>(localStorage)) {
        if (key.includes("news:"))
          localStorage.setItem(key, JSON.stringify({ ...JSON.parse(value), lastClaimed: 0 }));
      }
    });
    const behind = await devnet.request("evm_snapshot");
    await devnet.claim(id);
    await page.goto("#/guide");
    await showAll(page);
    const own = claims.filter(({ args }) => args.winner === wallet.address);
    await expect(lines(page, "won you")).toHaveCount(own.length + 1);
    await expect(lines(page, `Miner #${own[0]?.args.tokenId} escaped`)).toContainText(
      `won you ${formatEther(own[0]?.args.first ?? 0n)} ETH!`,
    );
    await expectNoRepeat(page, devnet, behind, () => devnet.claim(id));
  });
});

test.describe("with dead Miners", () => {
  test.use({ chain: SOME_DEAD });

  test("a training to collect is in the news and leads the Training list, and a death opens its film", async ({
    page,
    devnet,
    wallet,
  }) => {
    wallet.address = await devnet.newcomer();
    const hero = await Player.of(devnet, wallet.address);
    await Player.of(devnet, wallet.address, DEAD, 1);
    await hero.approve();
    await hero.afford(0);
    await visit(page, "training");
    await expect(page.locator(".card .duty")).toHaveText(["Free to train", "Free to train"]);
    await caughtUp(page);

    // The player trains in another browser.
    const { state } = await devnet.training.read.getDungeon([0]);
    const options = { account: wallet.address, chain: null, gas: 2_000_000n };
    await devnet.training.write.train([hero.id, 0, state], options);
    await devnet.skipToRound();
    const card = page.locator(".card").first();
    await expect(card).toContainText(new RegExp(`#${hero.id} .*Training to collect`));
    const told = lines(page, `Miner #${hero.id} has finished its training.`);
    await expect(told.getByRole("link")).toHaveAttribute("href", `#/training/${hero.id}`);
    await devnet.training.write.collectWith([hero.id, await hero.trainingSignature()], options);
    await expect(told).toBeHidden();
    await expect(page.locator(".card .duty")).toHaveText(["Free to train", "Free to train"]);

    await devnet.mintMany(30, wallet.address);
    await showAll(page);
    await lines(page, "died in chamber")
      .first()
      .getByRole("link", { name: "Watch the run" })
      .click();
    const film = page.getByRole("dialog", { name: /^The run of Miner #/ });
    await expect(film.getByRole("slider")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page).toHaveURL(/#\/miner\/\d+$/);
  });
});
