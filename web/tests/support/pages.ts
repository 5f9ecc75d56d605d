// What is on the site's pages, and the steps that many tests take through them.

import { expect, type Locator, type Page } from "@playwright/test";
import type { Devnet } from "./devnet";
import type { Player } from "./player";
import { expectElements } from "./waiting";

export const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 844 } };

export const CHAPTERS = [
  "",
  "seasons",
  "classes",
  "items",
  "encounters",
  "gear",
  "afterwards",
  "mining",
  "decoder",
  "odds",
];

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

export const heading = (page: Page, name: string | RegExp): Locator =>
  page.getByRole("heading", { name });

/** The value shown under a label. */
export const figure = (page: Page, label: string): Locator =>
  page.locator(`dt:text-is("${label}") + dd`);

export async function connect(page: Page): Promise<void> {
  await press(page, "Connect");
  await press(page, "Test Wallet");
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** Opens Play, connects the test wallet and starts mining. */
export async function startMining(page: Page): Promise<void> {
  await page.goto("#/play");
  await press(page, "Start mining");
  await press(page, "Test Wallet");
}

/** Waits for Miner `id` to be minted, skips the wait for its round, and expects to be shown it. */
export async function expectReveal(
  page: Page,
  devnet: Devnet,
  id: bigint,
  className = "Warrior",
): Promise<void> {
  await expect.poll(() => devnet.game.read.totalSupply()).toBeGreaterThanOrEqual(id);
  await devnet.skipToRound();
  await expect(heading(page, `Miner #${id} the ${className} is yours!`)).toBeVisible();
}

/** About the SVG that an `<img>` shows. */
export const expectSvg = (image: Locator): ReturnType<typeof expectElements<string>> =>
  expectElements(image, ([img]) => {
    const url = img?.getAttribute("src") ?? "";
    return decodeURIComponent(url.slice(url.indexOf(",") + 1));
  });

/** Expects the Miner on the page to have this hash. */
export const expectHash = (page: Page, hash: string): Promise<void> =>
  expect(page.getByRole("link", { name: "Decode its hash" })).toHaveAttribute(
    "href",
    new RegExp(hash),
  );

export const region = (page: Page, name: string): Locator =>
  page.getByRole("region", { name, exact: true });

/** What the page says that a Miner's owner holds of a resource, or of tickets. */
export const held = (page: Page, name: string): Locator =>
  page.locator(`dt:has(:text-is("${name}")) + dd`);

/** Opens a page with the test wallet connected. */
export async function visit(page: Page, path: string): Promise<void> {
  await page.goto(`#/${path}`);
  await connect(page);
}

/** Where every transaction's progress and result is told. */
export const tray = (page: Page): Locator =>
  page.getByRole("complementary", { name: "Transactions" });

export const news = (page: Page): Locator => page.getByRole("complementary", { name: "News" });

/** The rows of past winners on Stats, newest first. */
export const winners = (page: Page): Locator => region(page, "Winners, table").locator("tbody tr");

export const relics = (page: Page): Locator => region(page, "Relics").getByRole("listitem");

export const SKIP = "Skip the wait (dev chain)";

export const dungeonCard = (page: Page, name = "Mossy Warren"): Locator =>
  page.getByRole("listitem", { name, exact: true });

export const trainButton = (page: Page, name?: string): Locator =>
  dungeonCard(page, name).getByRole("button", { name: "Train:" });

/** Asks to train in the easiest dungeon, whatever the odds. The player must be able to pay. */
export async function startTraining(page: Page, player: Player): Promise<void> {
  const grade = await player.grade();
  await expect(trainButton(page).locator(".grade")).toHaveText(grade);
  // It turns gold once the page has seen that the player can pay.
  await expect(trainButton(page)).toContainClass("gold");
  await trainButton(page).click();
  if (grade === "E") await press(page, "Train anyway");
}

/** Waits until the page has had its first look for news, and so knows what is not news. */
export const caughtUp = (page: Page): Promise<unknown> =>
  page.waitForFunction(() =>
    Object.entries<string>(localStorage).some(
      ([key, value]) =>
        key.includes("news:") && ["runs", "wins", "tasks"].every((mark) => value.includes(mark)),
    ),
  );
