// Today's site on what earlier releases stored, which releases/README.md describes.

import type { Page } from "@playwright/test";
import { formatEther, formatUnits, getAddress, type Hash, type Hex, slice, toHex } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { RESOURCE_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  deploymentWith,
  expect,
  expectReveal,
  figure,
  heading,
  held,
  news,
  press,
  region,
  relics,
  serveDeployment,
  test,
  tray,
  visit,
  winners,
} from "./support";
import { type Call, reads, tamper } from "./support/endpoint";
import { reportsOf, storageOf, visitTo } from "./support/saved";

const STRANGER = getAddress(toHex(0xabcdef, { size: 20 }));

async function expectWinnersAndRelics(page: Page, saved: string): Promise<void> {
  const reports = reportsOf(saved);
  await page.goto("#/stats");
  const newest = (reports.stats.wins ?? reports.stats.winners).slice(-5).reverse();
  await expect(winners(page)).toHaveText(newest.map(({ id }) => new RegExp(`^#${id}(0x|you)`)));
  await page.goto("#/expeditions/1");
  const names = reports["expedition 1"].relics.map(({ name }) => new RegExp(name));
  await expect(relics(page)).toHaveText(names);
}

// Between them, these have every kind of game from before seasons, and both those releases' contracts.
for (const saved of ["0.1.0/sealed", "0.2.0/instant", "0.2.0/beacon"]) {
  const reports = reportsOf(saved);
  const hasBeacon = saved.endsWith("beacon");

  test.describe(`the saved game ${saved}`, () => {
    test.use({ saved });

    test("shows its history, and its owner withdraws, claims and mints", async ({
      page,
      devnet,
      wallet,
    }) => {
      const { read } = devnet.game;
      wallet.isEager = true;
      await visit(page, "training/1");
      await expect(figure(page, "Attributes")).toHaveText(reports["train 1"].hero.attributes);
      await expectWinnersAndRelics(page, saved);
      const iron = BigInt(reports["expedition 1"].resources.iron);
      await expect(held(page, "Iron")).toHaveText(formatUnits(iron, 2));

      const owed = await read.owed([wallet.address]);
      await page.goto("#/miners");
      await expect(heading(page, `Owed: ${formatEther(owed)} ETH`)).toBeVisible();
      await page.getByLabel("Send it to").fill(STRANGER);
      await press(page, "Withdraw");
      await expect(page.getByText(`${formatEther(owed)} ETH went to ${STRANGER}`)).toBeVisible();
      expect(await devnet.balance(STRANGER)).toBe(owed);

      // The older prize is paid first in a beacon game, and overtaken in the others.
      const [older = 0n, own = 0n] = reports.stats.unclaimed.map((it) => BigInt(it.claimable));
      const pot = await read.prizePot();
      await press(page, "Claim ETH");
      if (hasBeacon) {
        await expect(page.getByRole("alert")).toContainText("This takes 2 confirmations");
        await press(page, "Go on");
      }
      await expect(
        page.getByText(`You claimed ${formatEther(own - own / 10n)} ETH!`),
      ).toBeVisible();
      expect(await read.prizePot()).toBe(pot - own - (hasBeacon ? older : 0n));

      const id = BigInt(reports.stats.supply + 1);
      await page.goto("#/play");
      await press(page, "Start mining");
      await expectReveal(page, devnet, id);
      expect(await read.ownerOf([id])).toBe(wallet.address);
    });

    test("its open actions are collected, and bring what the command foretold", async ({
      page,
      devnet,
      wallet,
    }) => {
      const collected = region(page, "Collected");
      const nothingNew = region(page, "Nothing new can begin here");
      const expectCanBegin = async (button: string): Promise<void> => {
        await expect(nothingNew).toHaveCount(hasBeacon ? 0 : 1);
        await expect(page.getByRole("button", { name: button }).first()).toHaveCount(+hasBeacon);
      };
      wallet.isEager = true;
      await visit(page, "expeditions/1");
      await expectCanBegin("Start Basic Extraction");
      for (const id of [8, 4, 6] as const) {
        const { kind, name, amount } = reports[`expedition ${id}`].open.outcome;
        const item = RESOURCE_IDS[name as keyof typeof RESOURCE_IDS] ?? RESOURCE_IDS.Iron;
        const balance = (): Promise<bigint> =>
          devnet.expeditions.read.balanceOf([wallet.address, item]);
        const before = await balance();
        await page.goto(`#/expeditions/${id}`);
        await expect(page.getByRole("link", { name: `Training of #${id}` })).toBeVisible();
        await press(page, "Collect");
        await expect(collected).toContainText(kind === "nothing" ? "it was lost" : name);
        expect(await balance()).toBe(before + BigInt(kind === "resource" ? amount : 0));
        expect((await devnet.expeditions.read.getExpedition([BigInt(id)])).action).toBe(0);
      }

      for (const id of [9, 7] as const) {
        const { attributes } = reports[`train ${id}`].open.outcome;
        await page.goto(`#/training/${id}`);
        await expect(page.getByRole("link", { name: `Expeditions of #${id}` })).toBeVisible();
        const lost = page.getByText("This training was lost");
        if (id === 7 && !hasBeacon) await expect(lost).toBeVisible();
        await press(page, "Collect");
        await expect(collected).toBeVisible();
        await expect(collected.locator(lost)).toHaveCount(id === 7 && !hasBeacon ? 1 : 0);
        await expect(figure(page, "Attributes")).toHaveText(attributes);
        expect(await devnet.training.read.attributesOf([BigInt(id)])).toBe(attributes);
      }
      await expectCanBegin("Train:");
    });
  });
}

/** Whether a call asks for so many blocks or tokens that the site would have kept the answer. */
function readsAllHistory(call: Call): boolean {
  const { fromBlock, toBlock, data } = (call.params?.[0] ?? {}) as Record<
    "fromBlock" | "toBlock" | "data",
    Hex
  >;
  if (call.method === "eth_getLogs") return BigInt(toBlock) - BigInt(fromBlock) > 1000n;
  return reads(call, "getTokens") && BigInt(slice(data, -32)) > 200n;
}

for (const saved of ["0.1.0/sealed", "0.2.0/beacon", "0.3.0/beacon"]) {
  test.describe(`the storage that a browser kept for ${saved}`, () => {
    test.use({
      saved,
      storageState: ({ site, devnet }, provide) => provide(storageOf(saved, site, devnet.url)),
    });

    test("brings back the player's settings, news, reads and pending transactions", async ({
      page,
      devnet,
      wallet,
    }) => {
      const { time, pending, storage } = visitTo(saved);
      const { supply, unclaimed, wins } = reportsOf(saved).stats;
      // The site gives up on a transaction after 30 days.
      await page.clock.setSystemTime(time);
      await page.context().grantPermissions(["notifications"]);
      // Only the player's own endpoint leads to the game.
      await serveDeployment(page, deploymentWith(devnet, { rpc: undefined }));
      wallet.unlock();
      const calls: Call[] = [];
      await tamper(page, devnet, (call) => void calls.push(call));

      await expectWinnersAndRelics(page, saved);
      expect(calls.filter(readsAllHistory)).toEqual([]);
      await expect(news(page)).toContainText(
        `Miner #${(wins ?? unclaimed).at(-1)?.id} has escaped!`,
      );
      await expect(tray(page)).toContainText("Send Miner #1 on Basic Extraction");
      await expect(tray(page)).toContainText("Mint a Male Ranger");
      await page.locator(".wallet").click();
      await expect(page.getByRole("button", { name: "Stop notifying me" })).toBeVisible();
      await press(page, "Close");

      const id = BigInt(supply + 1);
      await page.goto("#/play");
      for (const request of pending)
        await devnet.fee((await devnet.request("eth_sendTransaction", [request])) as Hash);
      await expectReveal(page, devnet, id, "Ranger");
      expect(await devnet.game.read.totalSupply()).toBe(id);
      expect(wallet.prompts).toEqual([]);
      await press(page, "Mine another");
      await expect(page.getByRole("radio", { name: "Ranger" })).toBeChecked();
      await page.goto("#/expeditions/1");
      await expect(heading(page, "Out on Basic Extraction")).toBeVisible();
      await expect(region(page, "Seal the result")).toHaveCount(saved.endsWith("beacon") ? 0 : 1);

      const kept = storage.origins[0]?.localStorage.find(({ name }) =>
        name.endsWith("practice-key"),
      );
      const practice = privateKeyToAddress(JSON.parse(kept?.value ?? "") as Hex);
      await page.locator(".wallet").click();
      await press(page, "Disconnect");
      await page.reload();
      await press(page, "Connect");
      await press(page, "Use a practice account");
      await expect.poll(() => devnet.balance(practice)).toBeGreaterThan(0n);
    });
  });
}
