// Saves every page, at a desktop's size and a phone's, into test-results/screenshots.

import { expect, figure, heading, press, test } from "../tests/support";
import { prolongMining } from "../tests/support/endpoint";

const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 844 } };
const CHAPTERS = ["", "classes", "encounters", "gear", "mining", "decoder", "odds"];

test.use({ chain: "--difficulty 1000 --premint 300" });

for (const [size, viewport] of Object.entries(SIZES)) {
  test(size, async ({ page, devnet, wallet }) => {
    const save = async (name: string): Promise<void> => {
      await expect(
        page.getByText(/^(Reading the chain|Finding the dungeon|Simulating|…)$/),
      ).toHaveCount(0);
      await expect(page.locator("span.art")).toHaveCount(0);
      await page.screenshot({
        path: `test-results/screenshots/${size}-${name}.png`,
        fullPage: true,
      });
    };
    const visit = async (path: string, name = path): Promise<void> => {
      await page.goto(`#/${path}`);
      await page.reload();
      await expect(
        page.getByRole("button", { name: wallet.prompts.length > 0 ? "0x" : "Connect" }),
      ).toBeVisible();
      await save(name);
    };
    await page.setViewportSize(viewport);
    const winner = await devnet.winner();
    await devnet.give(winner, wallet.address);

    await visit("play");
    await press(page, "Start mining");
    await save("connect");
    const beHonest = await prolongMining(page, devnet);
    await press(page, "Test Wallet");
    await expect(figure(page, "Hashes a second")).toHaveText(/^\d/);
    await save("mining");
    beHonest();
    await devnet.mint();
    const prompt = await wallet.prompt();
    await save("confirm");
    prompt.reject();
    await expect(page.getByRole("alert")).toBeVisible();
    await save("rejected");
    await press(page, "Try again");
    await wallet.approve();
    await expect(heading(page, "is yours")).toBeVisible();
    await save("reveal");
    for (let mints = 0; mints < 9; mints += 1) await devnet.mint();

    await visit("", "home");
    const deepest = await page.locator(".dungeon a").last().getAttribute("href");
    await visit(deepest?.slice(2) ?? "", "miner");
    await visit(`miner/${winner}`, "winner");
    for (const path of ["miners", "stats", "connection"]) await visit(path);
    for (const chapter of CHAPTERS) await visit(`guide/${chapter}`, `guide-${chapter || "start"}`);
    await page.goto(`?game=${devnet.account(3)}&rpc=${devnet.url}/other#/play`);
    await expect(heading(page, "Do you trust this link?")).toBeVisible();
    await save("link");
  });
}
