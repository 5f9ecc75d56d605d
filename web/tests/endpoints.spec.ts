// Reading through endpoints like the public ones.

import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "@playwright/test";
import { pad, toHex } from "viem";
import { WebSocketServer } from "ws";
import { CHAIN_IDS, RELIC } from "../src/generated/constants";
import {
  deploymentWith,
  expect,
  figure,
  forgetReads,
  IN_PROGRESS,
  region,
  serveDeployment,
  test,
  visit,
} from "./support";
import { Rivals } from "./support/beacon";
import { reads, tamper } from "./support/endpoint";
import { Player, SOME_DEAD } from "./support/player";

const STRANGER = pad("0x7777", { size: 20 });
const FREE_PLAN = { callsPerSecond: 10, maxBatch: 0, maxResultBytes: 100_000, maxLogBlocks: 10 };

const winners = (page: Page): Locator => region(page, "Winners, table").locator("tbody tr");
const card = (page: Page, id: number | bigint): Locator =>
  page.locator(`a[href="#/miner/${id}"]`).first();

/** Makes the contracts look like release 0.1.0's. */
function hideLists(page: Page, endpoint: { url: string }): Promise<unknown> {
  const reverted = { error: { code: 3, message: "execution reverted", data: "0x" } };
  return tamper(page, endpoint, (call) =>
    reads(call, "lastClaimBlock") || reads(call, "relicsReceived") ? reverted : undefined,
  );
}

test.describe("on a free plan", () => {
  test.use({ chain: "--difficulty 1 --premint 1100", faults: FREE_PLAN });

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
    const first = await endpoint.count();

    await page.goto("about:blank");
    await devnet.mint();
    await devnet.request("anvil_mine", [toHex(345_600)]);
    await page.goto("#/stats");
    await expect(figure(page, "Minted")).toHaveText("1,101");
    await expect(winners(page)).toHaveCount(5);
    const again = await endpoint.count();
    expect(again.bytes).toBeLessThan(first.bytes / 8);
    expect(again.logs).toBeLessThan(10);
    await expect(winners(page).first()).toContainText(`#${await devnet.game.read.lastClaimed()}`);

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
    while ((await older.getAttribute("aria-disabled")) !== "true") await older.click();
    await expect(card(page, bought)).toBeVisible();
    await expect(card(page, sold)).toBeHidden();
  });
});

test.describe("a beacon game on a busy chain", () => {
  test.use({ chain: `--entropy beacon ${SOME_DEAD}`, faults: {} });

  test("an idle page makes under one call a second, and waits as long as a 429 asks", async ({
    page,
    devnet,
    endpoint,
    wallet,
  }) => {
    const player = await Player.of(devnet, wallet.address);
    await new Rivals(devnet).mint(1);
    await devnet.request("evm_increaseTime", [60]);
    await visit(page, `expeditions/${player.id}`);
    await expect(region(page, "Relics")).toContainText("none yet");
    await sleep(2000);
    await endpoint.count();
    const began = performance.now();
    for (let blocks = 0; blocks < 24; blocks += 1) {
      await devnet.request("evm_mine");
      await sleep(250);
    }
    const rate = (1000 * (await endpoint.count()).calls) / (performance.now() - began);
    expect(rate).toBeGreaterThan(0);
    expect(rate).toBeLessThan(1);

    await endpoint.set({ callsPerSecond: 0, retryAfter: 2 });
    await page.waitForResponse((response) => response.status() === 429);
    const refusedAt = performance.now();
    await endpoint.set({});
    await page.waitForResponse((response) => response.ok());
    expect(performance.now() - refusedAt).toBeGreaterThan(1700);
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
    const first = await endpoint.count();
    await endpoint.set({ seed: 1, lagChance: 0.5 });
    const seen = await figure(page, "Minted").evaluateHandle((node) => {
      const all: number[] = [];
      const options = { subtree: true, characterData: true, childList: true };
      new MutationObserver(() => all.push(Number(node.textContent))).observe(node, options);
      return all;
    });
    for (const supply of ["401", "402"]) {
      await devnet.mint();
      await expect(figure(page, "Minted")).toHaveText(supply);
    }
    await devnet.claim(id);
    await expect(winners(page).first()).toContainText(`#${id}`);
    expect(await seen.jsonValue()).toEqual([401, 402]);
    expect((await endpoint.count()).bytes).toBeLessThan(first.bytes);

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
    const decoder = page.getByRole("link", { name: "Decode its hash" });
    const branch = async (account: number): Promise<string> => {
      await devnet.mint(devnet.account(account));
      for (let mints = 0; mints < 50; mints += 1) await devnet.mint();
      return devnet.game.read.hashOf([401n]);
    };
    const snapshot = await devnet.request("evm_snapshot");
    const old = await branch(2);
    await page.goto("#/stats");
    await expect(winners(page).first()).toBeVisible();
    await page.goto("#/miner/401");
    await expect(decoder).toHaveAttribute("href", new RegExp(old));

    await devnet.request("evm_revert", [snapshot]);
    await devnet.request("evm_mine");
    const replaced = await branch(3);
    expect(replaced).not.toBe(old);
    await expect(decoder).toHaveAttribute("href", new RegExp(replaced));
    await page.goto("#/stats");
    await page.reload();
    await expect(winners(page).first()).toBeVisible();
    await page.goto("#/miner/401");
    await expect(decoder).toHaveAttribute("href", new RegExp(replaced));
  });

  test("a search shrinks to fit, however a wide range is refused", async ({
    page,
    devnet,
    endpoint,
  }) => {
    await devnet.request("anvil_mine", [toHex(20_000)]);
    await forgetReads(page);
    await hideLists(page, endpoint);
    for (const logRefusal of [-32602, -32005, -32614, 403, 413]) {
      await endpoint.set({ maxLogBlocks: 10_000, logRefusal });
      await page.goto("about:blank");
      await page.goto("#/stats");
      await expect(winners(page).first()).toContainText(`#${await devnet.game.read.lastClaimed()}`);
      expect((await endpoint.count()).logs, String(logRefusal)).toBeGreaterThan(3);
    }
  });

  for (const isListed of [true, false]) {
    const title = isListed
      ? "winners and relics are listed at any age, behind a 10-block log limit"
      : "without the contracts' lists they are searched for, with progress, and only once @compat";
    test(title, async ({ page, devnet, endpoint, wallet }) => {
      const player = await Player.of(devnet, wallet.address);
      await player.findTicket();
      await player.collect();
      await player.draw(RELIC);
      await player.collect();
      await devnet.request("anvil_mine", [toHex(isListed ? 3_456_000 : 200_000)]);
      const lastClaimed = await devnet.game.read.lastClaimed();
      if (!isListed) await hideLists(page, endpoint);
      const limit = isListed ? { maxLogBlocks: 10 } : { maxLogBlocks: 10_000, latencyMs: [40, 40] };
      const see = async (isFirst: boolean): Promise<number> => {
        await page.goto("about:blank");
        await endpoint.count();
        for (const [path, row] of [
          ["stats", winners(page).first()],
          [`expeditions/${player.id}`, region(page, "Relics").getByRole("listitem")],
        ] as const) {
          await page.goto(`#/${path}`);
          if (isFirst && !isListed)
            await page.waitForFunction(() =>
              /Searching the chain: [\d,]+ blocks to go/.test(document.body.innerText),
            );
          await expect(row).toContainText(path === "stats" ? `#${lastClaimed}` : /#\d+/);
        }
        return (await endpoint.count()).logs;
      };
      await endpoint.set(limit);
      const logs = await see(true);
      if (isListed) expect(logs).toBeLessThanOrEqual(5);
      else expect(await see(false)).toBeLessThanOrEqual(2);
    });
  }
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

  test("one that refuses creation code, and words its rate limit its own way, is read plainly", async ({
    page,
    devnet,
  }) => {
    let calls = 0;
    await tamper(page, devnet, ({ method, params }) => {
      if (++calls % 7 === 0) return { error: { code: -32099, message: "Compute units spent" } };
      const isCreation = method === "eth_call" && !(params?.[0] as { to?: string } | undefined)?.to;
      return isCreation ? { error: { code: -32602, message: "`to` is required" } } : undefined;
    });
    await devnet.mint();
    await page.goto("");
    await expect(page.getByRole("link", { name: "Miner #1, Warrior, chamber 0" })).toBeVisible();
    await devnet.mint();
    await expect(page.getByText("2 Miners so far")).toBeVisible();
  });
});
