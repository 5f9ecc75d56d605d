// On a phone, nothing that is needed is covered, cut off or shrunk.

import type { Locator, Page } from "@playwright/test";
import {
  connect,
  expect,
  expectElements,
  heading,
  news,
  press,
  runInPage,
  serveDeployment,
  SIZES,
  test,
  tray,
} from "./support";
import { expectAccessible } from "./support/axe";
import { watch } from "./support/film";

test.use({ saved: "0.2.0/beacon", viewport: SIZES.phone });

/** Whether all of it is on the screen, and a finger on any part of it would touch it. */
const expectUncovered = (locator: Locator): Promise<void> =>
  expectElements(locator, ([element]) => {
    const { left, right, top, bottom } = element?.getBoundingClientRect() ?? new DOMRect();
    return [top + 1, bottom - 1].every((y) =>
      element?.contains(document.elementFromPoint((left + right) / 2, y)),
    );
  }).toBe(true);

const button = (page: Page, name: string): Locator =>
  page.getByRole("button", { name, exact: true });

test("on a phone, notices leave the page and Claim in reach, and the film grows when turned", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.address = await devnet.newcomer();
  for (const earlier of (await devnet.winners()).slice(0, -1)) await devnet.claim(earlier);
  const id = await devnet.giveWinner(wallet.address);
  await page.goto("#/miners");
  await connect(page);
  await expect(news(page)).toContainText(`#${id}`);
  await expectElements(news(page), ([box]) => {
    const next = box?.nextElementSibling?.getBoundingClientRect().top ?? NaN;
    return next - (box?.getBoundingClientRect().bottom ?? NaN);
  }).toBeGreaterThan(0);

  await page.goto(`#/miner/${id}`);
  const claim = button(page, "Claim ETH");
  await expect(claim).toBeVisible();
  await claim.focus();
  await runInPage(page, () => document.activeElement?.scrollIntoView({ block: "end" }));
  await page.keyboard.press("Enter");
  const prompt = await wallet.prompt();
  await expect(tray(page).locator(".notice")).toBeVisible();
  await expectUncovered(claim);
  const shareOfScreen = (): ReturnType<typeof expectElements<number>> =>
    expectElements(page.locator(".dock"), ([dock]) => (dock?.clientHeight ?? NaN) / innerHeight);
  await shareOfScreen().toBeLessThan(0.3);
  await expectAccessible(page, "a notice");
  await press(page, "Hide");
  await expect(tray(page)).toBeHidden();
  await shareOfScreen().toBeLessThan(0.06);
  await prompt.approve();
  await expect(tray(page).locator(".good")).toBeVisible();

  const film = await watch(page, id);
  const width = (): ReturnType<typeof expectElements<number | undefined>> =>
    expectElements(film.locator("canvas"), ([canvas]) => canvas?.clientWidth);
  await width().toBeLessThan(SIZES.phone.width);
  for (const size of [
    { width: 844, height: 390 },
    { width: 667, height: 331 },
  ]) {
    await page.setViewportSize(size);
    await width().toBeGreaterThan(1.1 * SIZES.phone.width);
    for (const part of [film.locator("canvas"), film.getByRole("status"), film.getByText("Close")])
      await expectUncovered(part);
  }
});

test("on a phone, Home begins with a link's warning, or with why there is no game", async ({
  page,
  devnet,
}) => {
  await page.goto(`?game=${devnet.account(3)}`);
  await expectUncovered(heading(page, "Do you trust this link?"));
  await expectUncovered(button(page, "I trust it: go on"));
  await expectAccessible(page, "a link's warning");
  await serveDeployment(page, "{");
  await page.goto("");
  await expectUncovered(page.getByRole("alert"));
});
