// Reading through endpoints like the public ones.

import { once } from "node:events";
import type { AddressInfo } from "node:net";
// oxlint-disable-next-line no-restricted-imports -- a rate of calls is measured over real time
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "@playwright/test";
import { type Hex, pad, slice, toHex } from "viem";
import { WebSocketServer } from "ws";
import { CHAIN_IDS, MULTICALL3 } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  deploymentWith,
  expect,
  expectHash,
  expectInPage,
  figure,
  IN_PROGRESS,
  region,
  runInPage,
  serveDeployment,
  test,
  untilIdle,
  visit,
  winners,
} from "./support";
import { CHAMBERS } from "./support/devnet";
import { reads, tamper } from "./support/endpoint";
import { Player, SOME_DEAD } from "./support/player";

const STRANGER = pad("0x7777", { size: 20 });
const FREE_PLAN = { callsPerSecond: 10, maxBatch: 0, maxResultBytes: 100_000, maxLogBlocks: 10 };

const card = (page: Page, id: number | bigint): Locator =>
  page.locator(`a[href="#/miner/${id}"]`).first();

test.describe("on a free plan", () => {
  test.use({ chain: "--difficulty 1 --premint 1800", faults: FREE_PLAN });

  test("every token is read, a return visit reads only what changed, and no transfer is missed", async ({
    page,
    devnet,
    endpoint,
  }) => {
    const holder = devnet.account(2);
    const before = await devnet.game.read.balanceOf([holder]);
    const owners = (await devnet.game.read.getTokens([1n, 100n])).map(({ owner }) => owner);
    const [sold, bought] = [
      owners.indexOf(holder) + 1,
      owners.findIndex((owner) => owner !== holder) + 1,
    ];
    await page.goto("#/stats");
    await expect(winners(page)).toHaveCount(5);
    const first = await endpoint.tally();

    await page.goto("about:blank");
    await devnet.mint();
    await devnet.request("anvil_mine", [toHex(345_600)]);
    await page.goto("#/stats");
    await expect(figure(page, "Minted")).toHaveText("1,801");
    await expect(winners(page)).toHaveCount(5);
    const again = await endpoint.tally();
    expect(again.bytes).toBeLessThan(first.bytes / 8);
    expect(again.logs).toBeLessThan(10);
    await expect(winners(page).first()).toContainText(`#${(await devnet.wins()).at(-1)?.tokenId}`);

    // A swap leaves the balance as it was, and is too old for the logs to show.
    await page.goto("about:blank");
    await devnet.give(BigInt(sold), STRANGER);
    await devnet.give(BigInt(bought), holder);
    await devnet.request("anvil_mine", [toHex(345_600)]);
    expect(await devnet.game.read.balanceOf([holder])).toBe(before);
    await page.goto(`#/miners/${holder}`);
    const older = page
      .getByRole("region", { name: "Run over" })
      .getByRole("button", { name: "Older" });
    await expect(async () => {
      await older.dispatchEvent("click");
      await expect(older).toBeDisabled({ timeout: 100 });
    }).toPass({ intervals: [0] });
    await expect(card(page, bought)).toBeVisible();
    await expect(card(page, sold)).toBeHidden();
  });
});

test.describe("on a busy chain", () => {
  test.use({ chain: SOME_DEAD, faults: {} });

  test("an idle page makes under one call a second, and waits as long as a 429 asks", async ({
    page,
    devnet,
    endpoint,
    wallet,
  }) => {
    const player = await Player.of(devnet, wallet.address);
    await devnet.mintUnsealed(1);
    await devnet.request("evm_increaseTime", [60]);
    await visit(page, `expeditions/${player.id}`);
    await expect(region(page, "Relics")).toContainText("none yet");
    await untilIdle(page, endpoint);
    await endpoint.tally();
    const began = performance.now();
    for (let blocks = 0; blocks < 24; blocks += 1) {
      await devnet.request("evm_mine");
      await sleep(250);
    }
    const rate = (1000 * (await endpoint.tally()).calls) / (performance.now() - began);
    expect(rate).toBeGreaterThan(0);
    expect(rate).toBeLessThan(1);

    const refusal = page.waitForResponse((response) => response.status() === 429);
    await endpoint.set({ callsPerSecond: 0, retryAfter: 2 });
    const refusedAt = (await refusal).request().timing().startTime;
    const answer = page.waitForResponse((response) => response.ok());
    await endpoint.set({});
    // These are the browser's own times, which a slow test does not blur.
    expect((await answer).request().timing().startTime - refusedAt).toBeGreaterThan(1700);
    await expect(page.getByRole("alert")).toBeHidden();
  });
});

test.describe("a game in progress", () => {
  test.use({ chain: IN_PROGRESS, faults: {} });

  test("behind a lagging node nothing runs backwards, is read again or is missed", async ({
    page,
    devnet,
    endpoint,
  }) => {
    const id = await devnet.winner();
    await page.goto("#/stats");
    await expect(winners(page).first()).toBeVisible();
    await expect(figure(page, "Minted")).toHaveText("400");
    const firstIds: number[] = [];
    await tamper(page, endpoint, (call) => {
      if (!reads(call, "getTokens")) return undefined;
      const [{ data }] = call.params as [{ data: Hex }];
      firstIds.push(Number(slice(data, 4, 36)));
      return undefined;
    });
    await endpoint.set({ seed: 1, lagChance: 0.5 });
    await runInPage(page, () => {
      const seen: string[] = [];
      const minted = [...document.querySelectorAll("dt")].find(
        (dt) => dt.innerHTML === "Minted",
      )?.nextElementSibling;
      if (!minted) throw new Error("The page has no count of mints.");
      const options = { subtree: true, characterData: true, childList: true };
      new MutationObserver(() => seen.push(minted.innerHTML)).observe(minted, options);
      Object.assign(window, { seen });
    });
    for (const supply of ["401", "402"]) {
      await devnet.mint();
      await expect(figure(page, "Minted")).toHaveText(supply);
    }
    const row = winners(page).filter({ hasText: new RegExp(`^#${id}0x`) });
    await expect(row).toContainText("Unclaimed");
    await devnet.claim(id);
    await expect(row).not.toContainText("Unclaimed");
    await expectInPage(page, "seen").toEqual(["401", "402"]);
    // Only the tokens whose runs could still change were read again.
    expect(firstIds).not.toHaveLength(0);
    expect(Math.min(...firstIds)).toBeGreaterThanOrEqual(400 - Number(CHAMBERS));

    await page.goto(`#/miners/${STRANGER}`);
    await expect(page.getByText("No Miners yet")).toBeVisible();
    await devnet.give(3n, STRANGER);
    await expect(card(page, 3)).toBeVisible();
    await expect(page.getByRole("alert")).toBeHidden();
  });

  test("a reorg that leaves the counts as they were is noticed, however deep", async ({
    page,
    devnet,
  }) => {
    const branch = async (account: number): Promise<string> => {
      await devnet.mintMany(51, devnet.account(account));
      return devnet.game.read.hashOf([401n]);
    };
    const snapshot = await devnet.request("evm_snapshot");
    const old = await branch(2);
    await page.goto("#/stats");
    await expect(winners(page).first()).toBeVisible();
    await page.goto("#/miner/401");
    await expectHash(page, old);

    await devnet.request("evm_revert", [snapshot]);
    // A later round gives other hashes.
    await devnet.skip(3600);
    const replaced = await branch(3);
    expect(replaced).not.toBe(old);
    await expectHash(page, replaced);
    await page.goto("#/stats");
    await page.reload();
    await expect(winners(page).first()).toBeVisible();
    await page.goto("#/miner/401");
    await expectHash(page, replaced);
  });
});

test.describe("with several endpoints", () => {
  test.use({ chain: "--difficulty 1" });

  test("a dead one gives way to a WebSocket, past one of another chain", async ({
    page,
    devnet,
    endpoint,
  }) => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    const asked: string[] = [];
    server.on("connection", (socket, { url }) =>
      socket.on("message", (data: Buffer) => {
        const { id, method, params } = JSON.parse(String(data)) as {
          id: number;
          method: string;
          params: unknown[];
        };
        if (url === "/other") asked.push(method);
        const answer =
          url === "/other"
            ? Promise.resolve(toHex(CHAIN_IDS.arbitrum))
            : devnet.request(method, params);
        void answer.then((result) => socket.send(JSON.stringify({ jsonrpc: "2.0", id, result })));
      }),
    );
    const origin = `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await serveDeployment(
      page,
      deploymentWith(devnet, { rpc: endpoint.url, fallback_rpcs: [`${origin}/other`, origin] }),
    );
    await page.goto("");
    await expect(page.getByText("0 Miners so far")).toBeVisible();
    await endpoint.set({ isDown: true });
    await devnet.mint();
    await expect(page.getByText("1 Miner so far")).toBeVisible();
    expect(new Set(asked)).toEqual(new Set(["eth_chainId"]));

    for (const socket of server.clients) socket.terminate();
    await devnet.mint();
    await expect(page.getByText("2 Miners so far")).toBeVisible();
    await page.goto("about:blank");
    server.close();
  });

  test("one whose chain has no Multicall3, and that words its rate limit its own way, is read plainly", async ({
    page,
    devnet,
  }) => {
    await devnet.request("anvil_setCode", [MULTICALL3, "0x"]);
    let calls = 0;
    await tamper(page, devnet, () =>
      ++calls % 7 === 0 ? { error: { code: -32099, message: "Compute units spent" } } : undefined,
    );
    await devnet.mint();
    await page.goto("");
    await expect(page.getByRole("link", { name: "Miner #1, Warrior, chamber 0" })).toBeVisible();
    await devnet.mint();
    await expect(page.getByText("2 Miners so far")).toBeVisible();
  });
});
