// In a large game, a page reads only what it shows, and what it keeps misses nothing.

import { custom, toFunctionSelector } from "viem";
import { openGame } from "@dungeon-miners/sdk/internal/index";
import { deploymentWith, expect, figure, forgetReads, heading, test } from "./support";

/** What `getTokens` takes for all of them. */
const ALL_BYTES = 3000 * 320;

test.use({ chain: "--difficulty 1 --premint 3000", faults: {} });

test("a few Miners are found without reading every token, and with no logs too", async ({
  page,
  devnet,
  endpoint,
}) => {
  const owner = await devnet.newcomer();
  for (const id of [1n, 20n, 500n, 900n]) await devnet.give(id, owner);
  await devnet.give(500n, devnet.account(1));
  await devnet.request("anvil_mine", ["0x1000"]);
  await forgetReads(page);
  const bytesWith = async (faults: object): Promise<number> => {
    await page.goto("about:blank");
    await endpoint.set(faults);
    await page.goto(`#/miners/${owner}`);
    await expect(heading(page, "Run over: 3 Miners")).toBeVisible();
    await expect(page.locator(".card")).toContainText([/#900\D/, /#20\D/, /#1\D/]);
    return (await endpoint.tally()).bytes;
  };
  expect(await bytesWith({})).toBeLessThan(ALL_BYTES / 4);
  expect(await bytesWith({ maxLogBlocks: 10 })).toBeGreaterThan(ALL_BYTES);

  // An old Miner's transaction is planned from its own run.
  const game = await openGame({ deployment: deploymentWith(devnet, { rpc: endpoint.url }) });
  await expect(game.claimCalls({ id: 1, account: devnet.account(2) }).next()).rejects.toMatchObject(
    {
      code: "noPrize",
    },
  );
  expect((await endpoint.tally()).bytes).toBeLessThan(ALL_BYTES / 4);
});

test("the kept wins miss no claim, and no claim that is taken back", async ({
  page,
  devnet,
  endpoint,
}) => {
  const owner = await devnet.newcomer();
  const winner = await devnet.giveWinner(owner);
  const winBytes = (await devnet.wins()).length * 7 * 64;
  const visit = async (prizes: number): Promise<number> => {
    await page.goto(`#/miners/${owner}`);
    await expect(heading(page, "Run over: 1 Miner")).toBeVisible();
    await expect(page.getByText("It can claim")).toHaveCount(prizes);
    await page.goto("about:blank");
    return (await endpoint.tally()).bytes;
  };
  const first = await visit(1);
  await devnet.peek(async () => {
    await devnet.claim(winner);
    expect(await visit(0)).toBeLessThan(first - winBytes / 2);
    await devnet.mintUntilEscape();
    await visit(0);
  });
  await visit(1);

  // Here the list is the same, and only the books show that the claim is gone.
  await devnet.mintUntilEscape();
  await devnet.peek(async () => {
    await devnet.claim(winner);
    await visit(0);
  });
  await visit(1);
});

test("the kept ends of runs give way to those of a chain that has replaced them", async ({
  page,
  devnet,
}) => {
  const deaths = async (): Promise<string> => {
    await page.goto("about:blank");
    await page.goto("#/stats");
    await expect(figure(page, "Escaped")).toHaveText(String((await devnet.wins()).length));
    // oxlint-disable-next-line no-restricted-properties -- it came with that figure, and stays
    return page.locator(".histogram").innerHTML();
  };
  const replaced = await devnet.peek(async () => {
    await devnet.mintMany(150);
    return deaths();
  });
  await devnet.skip(3600);
  await devnet.mintMany(150);
  const [first, second] = [await deaths(), await deaths()];
  await forgetReads(page);
  const fresh = await deaths();
  expect([first, second]).toEqual([fresh, fresh]);
  expect(replaced).not.toBe(fresh);
});

test("others' mints in the middle of a search hide none of an owner's Miners", async ({
  devnet,
}) => {
  const owner = await devnet.newcomer();
  // The second is the oldest token that a new head reads again.
  const held = [100, 2954];
  for (const id of held) await devnet.give(BigInt(id), owner);
  let isBusy = false;
  const request = async ({ method, params }: { method: string; params: unknown }) => {
    const asked = JSON.stringify(params ?? []);
    const balanceOf = toFunctionSelector("balanceOf(address)").slice(2);
    if (!isBusy && (method === "eth_getLogs" || asked.includes(balanceOf))) {
      isBusy = true;
      await devnet.mintMany(2);
      if (method === "eth_getLogs") await game.state();
      isBusy = false;
    }
    return devnet.request(method, params);
  };
  const game = await openGame({ deployment: devnet.deployment, rpc: custom({ request }) });
  expect((await game.miners({ owner })).map(({ id }) => id)).toEqual(held);
});
