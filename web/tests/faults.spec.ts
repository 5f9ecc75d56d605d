// Endpoints and relays that limit, stall, reword and lie.

import { toFunctionSelector } from "viem";
import { DEFAULT_LULL } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  deploymentWith,
  expect,
  expectHash,
  expectInPage,
  figure,
  heading,
  press,
  serveDeployment,
  test,
  visit,
} from "./support";
import { reads, tamper } from "./support/endpoint";

test.use({ chain: "--difficulty 1 --premint 50", faults: {} });

test("a limit by the window or by the second slows a first visit, and the pace is kept", async ({
  page,
  endpoint,
}) => {
  const hasPace = "Object.keys(localStorage).some((key) => key.includes('pace:'))";
  await page.addInitScript("if (location.protocol === 'http:') localStorage.clear()");
  for (const [strike, limit] of [
    ["rate limit", { callsPerSecond: 3 }],
    ["window limit", { callsPerWindow: [20, 10] }],
  ] as const) {
    await page.goto("about:blank");
    await endpoint.set(limit);
    await page.goto("#/stats");
    await expect(figure(page, "Minted")).toHaveText("50");
    await expectInPage(page, hasPace).toBe(true);
    await expect(page.getByRole("alert")).toBeHidden();
    expect(await endpoint.strikes()).toHaveProperty([strike]);
  }
});

test("an endpoint that has stopped following the chain gives way", async ({
  page,
  devnet,
  endpoint,
}) => {
  const endpoints = { rpc: endpoint.url, fallback_rpcs: [devnet.url] };
  await serveDeployment(page, deploymentWith(devnet, endpoints));
  await page.goto("");
  await expect(page.getByText("50 Miners so far")).toBeVisible();
  await endpoint.set({ isStalled: true });
  await devnet.mint();
  await expect(page.getByText("51 Miners so far")).toBeVisible();
});

test("a backlog shows in a few calls, though the clock stands, reverts are mute and a relay lies", async ({
  page,
  devnet,
  endpoint,
}) => {
  const { relays } = JSON.parse(devnet.deployment) as { relays: string[] };
  const changes = { rpc: endpoint.url, relays: [endpoint.relayUrl, ...relays] };
  await serveDeployment(page, deploymentWith(devnet, changes));
  await endpoint.set({ pendingIsLatest: true, reverts: "mute", missingFieldChance: 0.05 });
  await endpoint.setRelay(["falseSignature"]);
  for (let minted = 0; minted < 30; minted += 1) {
    await devnet.request("evm_increaseTime", [6]);
    await devnet.mintArriving();
  }
  // No block shows that the newest rounds' time has come.
  await devnet.request("evm_increaseTime", [3600]);
  const hash = await devnet.peek(async () => {
    await devnet.sealAll();
    return devnet.game.read.hashOf([80n]);
  });

  const verify = toFunctionSelector("verify(uint64,bytes)").slice(2);
  let verifications = 0;
  await tamper(page, endpoint, ({ params }) => {
    if (JSON.stringify(params).includes(verify)) verifications += 1;
    return undefined;
  });
  await page.goto("#/miner/80");
  await expectHash(page, hash);
  expect(verifications).toBeLessThan(20);
  expect(await endpoint.strikes()).toHaveProperty(["reworded revert"]);
});

test("a season closes on a quiet chain whose clock stands still", async ({
  page,
  devnet,
  endpoint,
  wallet,
}) => {
  await endpoint.set({ pendingIsLatest: true, reverts: "noData" });
  await devnet.mintArriving();
  await devnet.request("evm_increaseTime", [DEFAULT_LULL + 60]);
  wallet.isEager = true;
  await visit(page, "");
  await press(page, "Close the season");
  await expect(heading(page, "Season 1 is closed")).toBeVisible();
  expect(wallet.asked.slice(0, 2)).toEqual(["seal", "closeSeason"]);
});

test("a page that failed to load tries again by itself, on a quiet chain too", async ({
  page,
  endpoint,
}) => {
  const error = { code: -32000, message: "missing trie node" };
  const mend = await tamper(page, endpoint, (call) =>
    reads(call, "getTokens") ? { error } : undefined,
  );
  await page.goto("#/stats");
  await expect(page.getByRole("alert")).toContainText(error.message);
  mend();
  await expect(page.locator(".histogram")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});
