// Past winners and relics, through endpoints that limit a search of the logs.

import { toHex } from "viem";
import { RELIC } from "@dungeon-miners/sdk/internal/generated/constants";
import { expect, forgetReads, IN_PROGRESS, INSTANT, relics, test, winners } from "./support";
import { Player } from "./support/player";

// An instant game's winners come from its logs, and a beacon game's from its list.
for (const entropy of ["", INSTANT])
  test.describe(`a game in progress ${entropy}`, () => {
    test.use({ chain: `${IN_PROGRESS} ${entropy}`.trim(), faults: {} });

    test("winners and relics are listed at any age, behind a 10-block log limit", async ({
      page,
      devnet,
      endpoint,
      wallet,
    }) => {
      const player = await Player.of(devnet, wallet.address);
      await player.findTicket();
      await player.collect();
      await player.draw(RELIC);
      await player.collect();
      await devnet.request("anvil_mine", [toHex(3_456_000)]);
      await endpoint.set({ maxLogBlocks: 10 });
      await page.goto("#/stats");
      const newest = await (entropy ? devnet.game.read.lastClaimed() : devnet.winner());
      await expect(winners(page).first()).toContainText(`#${newest}`);
      await page.goto(`#/expeditions/${player.id}`);
      await expect(relics(page)).toContainText(/#\d+/);
      expect((await endpoint.tally()).logs).toBeLessThanOrEqual(5);
    });
  });

test.describe("release 0.1.0's game, which has no lists of winners and relics", () => {
  test.use({ saved: "0.1.0/instant", faults: {} });

  test("a search shrinks to fit, however a wide range is refused", async ({
    page,
    devnet,
    endpoint,
  }) => {
    await devnet.request("anvil_mine", [toHex(20_000)]);
    await forgetReads(page);
    for (const logRefusal of [-32602, -32005, -32614, 403, 413]) {
      await page.goto("about:blank");
      await endpoint.set({ maxLogBlocks: 100_000, logRefusal });
      await endpoint.tally();
      await page.goto("#/stats");
      await expect(winners(page).first()).toContainText(`#${await devnet.game.read.lastClaimed()}`);
      expect((await endpoint.tally()).logs, String(logRefusal)).toBeGreaterThan(3);
    }
  });

  test("they are searched for, with progress, and only once", async ({
    page,
    devnet,
    endpoint,
  }) => {
    await devnet.request("anvil_mine", [toHex(20_000)]);
    await endpoint.set({ maxLogBlocks: 20_000, latencyMs: [40, 40] });
    const lastClaimed = await devnet.game.read.lastClaimed();
    for (const isFirst of [true, false]) {
      await page.goto("about:blank");
      await endpoint.tally();
      for (const [path, rows, text] of [
        ["stats", winners(page), `#${lastClaimed}`],
        ["expeditions/1", relics(page), /#\d+/],
      ] as const) {
        await page.goto(`#/${path}`);
        // This looks at every frame, where an assertion could miss a short search.
        if (isFirst)
          await page.waitForFunction(() =>
            /Searching the chain: [\d,]+ blocks to go/.test(document.body.innerHTML),
          );
        await expect(rows.first()).toContainText(text);
        await expect(page.getByText("Searching the chain")).toBeHidden();
      }
    }
    expect((await endpoint.tally()).logs).toBeLessThanOrEqual(2);
  });
});
