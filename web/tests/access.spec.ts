// Every page, for an accessibility checker, a small phone and large text.

import type { Page } from "@playwright/test";
import {
  CHAPTERS,
  expect,
  expectElements,
  expectReveal,
  heading,
  press,
  runInPage,
  test,
  untilDrawn,
  visit,
} from "./support";
import { expectAccessible } from "./support/axe";
import type { Devnet } from "./support/devnet";
import { watch } from "./support/film";
import { Player } from "./support/player";

// Layout depends on names and numbers, which differ in each new beacon game but not in a saved one.
test.use({ saved: "0.2.0/beacon" });

const PAGES = ["", "play", "miners", "stats", "connection", "expeditions", "training", "nowhere"];

async function everyPath(devnet: Devnet, player: Player): Promise<string[]> {
  return [
    ...PAGES,
    ...[await devnet.winner(), (await devnet.game.read.totalSupply()) - 2n].map(
      (id) => `miner/${id}`,
    ),
    ...["expeditions", "training"].map((page) => `${page}/${player.id}`),
    ...CHAPTERS.map((chapter) => `guide/${chapter}`),
  ];
}

async function open(page: Page, path: string): Promise<void> {
  await page.goto(`#/${path}`);
  await untilDrawn(page);
  await expect(page.locator(".waiting, span.art")).toHaveCount(0);
}

/** Runs in the page. */
function overflowing(all: Element[]): string[] {
  // As much as years of expeditions could bring.
  for (const amount of document.querySelectorAll(".wealth dd"))
    amount.replaceChildren("1234567.89");
  return all
    .filter(
      (node) =>
        node.getBoundingClientRect().right > innerWidth + 1 ||
        (node.matches("nav a, button, .button, dd") && node.scrollWidth > node.clientWidth + 1),
    )
    .map((node) => node.outerHTML.slice(0, 80));
}

test("axe finds no fault on any page, in a mint, or in a dialog", async ({
  page,
  devnet,
  wallet,
}) => {
  test.slow();
  wallet.address = await devnet.newcomer();
  const player = await Player.of(devnet, wallet.address);
  await player.start(0);
  const winner = await devnet.giveWinner(wallet.address);
  await page.goto("#/play");
  await press(page, "Start mining");
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectAccessible(page, "connecting");
  await press(page, "Test Wallet");
  const prompt = await wallet.prompt();
  await expectAccessible(page, "paying");
  await prompt.approve();
  const id = await devnet.game.read.totalSupply();
  await expect(heading(page, `Miner #${id}`)).toBeVisible();
  await expectAccessible(page, "arriving");
  await expectReveal(page, devnet, id);
  await expectAccessible(page, "the reveal");
  await press(page, "Mine another");
  for (const path of await everyPath(devnet, player)) {
    await open(page, path);
    await expectAccessible(page, path);
  }
  await watch(page, winner);
  await expectAccessible(page, "the film");
});

for (const [width, height, text] of [
  [320, 640, "100%"],
  [390, 844, "200%"],
] as const) {
  test(`nothing overflows or overlaps at ${width} pixels with text at ${text}`, async ({
    page,
    devnet,
    wallet,
  }) => {
    await page.setViewportSize({ width, height });
    wallet.address = await devnet.newcomer();
    const player = await Player.of(devnet, wallet.address);
    await visit(page, "guide");
    await runInPage(page, (size) => (document.documentElement.style.fontSize = size), text);
    for (const path of await everyPath(devnet, player)) {
      await open(page, path);
      const parts = page.locator("header *, main *:not(.scroller *)");
      await test.step(path, () => expectElements(parts, overflowing).toEqual([]));
    }
    const footer = page.getByRole("link", { name: "Fonts and licences" });
    await runInPage(page, () => scrollTo(0, document.body.scrollHeight));
    await footer.click({ trial: true });
  });
}

test("on a small phone Home's buttons show above the menu, and no name waits for a hover", async ({
  page,
  devnet,
}) => {
  await page.setViewportSize({ width: 360, height: 600 });
  await open(page, "");
  await expect(page.locator(".dungeon a").first()).toContainText(/\d+ HP/);
  for (const name of ["Mine a Miner", "How it works"]) {
    await expectElements(page.getByRole("link", { name }), ([link]) => {
      const menu = document.querySelector("nav[aria-label=Pages]")?.getBoundingClientRect();
      return (menu?.top ?? NaN) - (link?.getBoundingClientRect().bottom ?? NaN);
    }).toBeGreaterThan(0);
  }

  await open(page, "stats");
  await page.getByText("Every chamber's count").click();
  await expect(page.locator("details[open] li")).toHaveCount(46);

  await open(page, `training/${await devnet.winner()}`);
  await expect(page.getByRole("list", { name: "Cost" }).first()).toHaveText(/^[\d.]+ Iron/, {
    useInnerText: true,
  });
  await page.getByText("Name the pieces").first().click();
  await expect(page.locator("details[open] li")).toHaveCount(8);
});
