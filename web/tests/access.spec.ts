// Every page, for an accessibility checker, a small phone and large text.

import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, heading, IN_PROGRESS, press, test, visit } from "./support";
import type { Devnet } from "./support/devnet";
import { watch } from "./support/film";
import { Player } from "./support/player";

test.use({ chain: IN_PROGRESS });

const CHAPTERS = [
  "",
  "classes",
  "items",
  "encounters",
  "gear",
  "afterwards",
  "mining",
  "decoder",
  "odds",
];

async function everyPath(devnet: Devnet, player: Player): Promise<string[]> {
  return [
    ...["", "play", "miners", "stats", "connection", "expeditions", "training", "nowhere"],
    ...[await devnet.winner(), (await devnet.game.read.totalSupply()) - 2n].map(
      (id) => `miner/${id}`,
    ),
    ...["expeditions", "training"].map((page) => `${page}/${player.id}`),
    ...CHAPTERS.map((chapter) => `guide/${chapter}`),
  ];
}

async function open(page: Page, path: string): Promise<void> {
  await page.goto(`#/${path}`);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await expect(page.locator(".waiting, span.art")).toHaveCount(0);
}

async function check(page: Page, name: string): Promise<void> {
  const { violations, passes } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(faults, name).toEqual([]);
  expect(passes.length).toBeGreaterThan(10);
}

test("axe finds no fault on any page, in a mint, or in a dialog", async ({
  page,
  devnet,
  wallet,
}) => {
  test.slow();
  const player = await Player.of(devnet, wallet.address);
  await player.start(0);
  const winner = await devnet.giveWinner(wallet.address);
  await page.goto("#/play");
  await press(page, "Start mining");
  await check(page, "connecting");
  await press(page, "Test Wallet");
  const prompt = await wallet.prompt();
  await check(page, "paying");
  await prompt.approve();
  await expect(heading(page, "is yours")).toBeVisible();
  await check(page, "the reveal");
  await press(page, "Mine another");
  for (const path of await everyPath(devnet, player)) {
    await open(page, path);
    await check(page, path);
  }
  await watch(page, winner);
  await check(page, "the film");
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
    const player = await Player.of(devnet, wallet.address);
    await visit(page, "guide");
    await page.evaluate((size) => (document.documentElement.style.fontSize = size), text);
    for (const path of await everyPath(devnet, player)) {
      await open(page, path);
      // As much as years of expeditions could bring.
      await page
        .locator(".wealth dd")
        .evaluateAll((all) => all.forEach((dd) => (dd.textContent = "1234567.89")));
      const overflowing = await page
        .locator("header *, main *:not(.scroller *)")
        .evaluateAll((all) =>
          all
            .filter(
              (node) =>
                node.getBoundingClientRect().right > innerWidth + 1 ||
                (node.matches("nav a, button, .button, dd") &&
                  node.scrollWidth > node.clientWidth + 1),
            )
            .map((node) => node.outerHTML.slice(0, 80)),
        );
      expect.soft(overflowing, path).toEqual([]);
    }
    const footer = page.getByRole("link", { name: "Fonts and licences" });
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await footer.click({ trial: true });
  });
}

test("on a small phone Home's buttons show above the menu, and no name waits for a hover", async ({
  page,
  devnet,
}) => {
  await page.setViewportSize({ width: 360, height: 600 });
  await open(page, "");
  const menu = await page.getByRole("navigation", { name: "Pages" }).boundingBox();
  for (const name of ["Mine a Miner", "How it works"]) {
    const { y = Infinity, height = 0 } =
      (await page.getByRole("link", { name }).boundingBox()) ?? {};
    expect(y + height).toBeLessThan(menu?.y ?? 0);
  }
  await expect(page.locator(".dungeon a").first()).toContainText(/\d+ HP/);

  await open(page, `training/${await devnet.winner()}`);
  expect(await page.getByRole("list", { name: "Cost" }).first().innerText()).toMatch(
    /^[\d.]+ Iron/,
  );
  await page.getByText("Name the pieces").first().click();
  await expect(page.locator("details[open] li")).toHaveCount(8);
});
