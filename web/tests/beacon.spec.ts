// What only a beacon game has: the wait for a round, relays, seals, and prizes that keep.

import { formatEther, zeroHash } from "viem";
import { LEAD_SECONDS } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  connect,
  deploymentWith,
  expect,
  expectHash,
  expectReveal,
  figure,
  heading,
  IN_PROGRESS,
  press,
  region,
  serveDeployment,
  SKIP,
  startMining,
  startTraining,
  test,
  visit,
} from "./support";
import { CHAMBERS, type Devnet } from "./support/devnet";
import { tamper } from "./support/endpoint";
import { Player } from "./support/player";

/** Mints until a Miner escapes, and returns it with its prize. Its last chamber is left unsealed. */
async function unsealedEscape(
  devnet: Devnet,
): Promise<[id: bigint, prize: bigint, claimable: bigint]> {
  for (;;) {
    await devnet.mintUnsealed(1);
    const id = (await devnet.game.read.totalSupply()) - CHAMBERS;
    const snapshot = await devnet.request("evm_snapshot");
    await devnet.sealAll();
    const win = (await devnet.wins()).find(({ tokenId }) => tokenId === id);
    if (!win) continue;
    const claimable = await devnet.game.read.claimable([id]);
    await devnet.request("evm_revert", [snapshot]);
    await devnet.skipToRound();
    return [id, win.first, claimable];
  }
}

test.describe("among bots", () => {
  test.use({ chain: "--difficulty 1000 --premint 5 --bots 0.5" });

  test("a slow wallet mints at the first try, and the Miner shown is the chain's", async ({
    page,
    devnet,
    wallet,
  }) => {
    await startMining(page);
    const prompt = await wallet.prompt();
    const before = await devnet.game.read.totalSupply();
    await expect.poll(() => devnet.game.read.totalSupply()).toBeGreaterThanOrEqual(before + 2n);
    await expect(page.getByText("Take your time")).toBeVisible();
    const hash = await prompt.approve();
    expect((await devnet.client.waitForTransactionReceipt({ hash })).status).toBe("success");

    await expect(page.getByRole("timer")).toHaveText(/^\d+$/);
    await devnet.skipToRound();
    await expect(heading(page, "the Warrior is yours!")).toBeVisible();
    await page.getByRole("link", { name: "Follow it in" }).click();
    await page.waitForURL(/#\/miner\/\d+$/);
    const id = BigInt(page.url().split("/").at(-1) ?? "");
    expect(await devnet.game.read.ownerOf([id])).toBe(wallet.address);
    await expect.poll(() => devnet.game.read.sealedSupply()).toBeGreaterThanOrEqual(id);
    await expectHash(page, await devnet.game.read.hashOf([id]));
    expect(wallet.asked).toEqual(["sealAndMineAt"]);
  });
});

test.describe("alone", () => {
  test.use({ chain: "--difficulty 1" });

  test("no relay means no payment, a liar is passed over, and the Miner shows unsealed, after reloads", async ({
    page,
    devnet,
    wallet,
  }) => {
    const [liar, honest] = [new URL("liar", devnet.url).href, devnet.relay];
    const lie = { signature: (await devnet.signatureOf(1n)).slice(2) };
    let [lies, isDown] = [0, true];
    await page.route(`${liar}/**`, (route) => {
      lies += 1;
      return route.fulfill({ json: lie });
    });
    await page.route(`${honest}/**`, (route) => (isDown ? route.abort() : route.fallback()));
    await serveDeployment(page, deploymentWith(devnet, { relays: [liar, honest] }));

    await startMining(page);
    await expect(page.getByRole("alert")).toContainText("No relay of the beacon is answering");
    expect(lies).toBeGreaterThan(0);
    expect(wallet.prompts).toHaveLength(0);

    isDown = false;
    await press(page, "Try again");
    // One reload while the wallet is open, and one while the round is awaited.
    const prompt = await wallet.prompt();
    // With no relay the Miner stays arriving, however slow the reloads are.
    isDown = true;
    await page.reload();
    await prompt.approve();
    await expect(heading(page, "Miner #1 is arriving")).toBeVisible();
    await page.goto("about:blank");
    const hash = await devnet.peek(() =>
      devnet.sealAll().then(() => devnet.game.read.hashOf([1n])),
    );
    await page.goto("#/play");
    await expect(heading(page, "Miner #1 is arriving")).toBeVisible();
    isDown = false;
    await devnet.skipToRound();
    await page.getByRole("link", { name: "Follow it in" }).click();
    await expectHash(page, hash);
    expect((await devnet.game.read.getTokens([1n, 1n]))[0]?.hash).toBe(zeroHash);
  });

  test("on an idle chain the reveal needs no block, and shows the Miner that is later sealed", async ({
    page,
    devnet,
    wallet,
  }) => {
    await devnet.mint();
    await startMining(page);
    await wallet.approve();
    const block = await devnet.client.getBlockNumber();
    await devnet.request("evm_increaseTime", [2 * LEAD_SECONDS]);
    await expect(heading(page, "Miner #2 the Warrior is yours!")).toBeVisible();
    expect(await devnet.client.getBlockNumber()).toBe(block);
    expect(wallet.prompts).toHaveLength(1);

    // The page is cut off, so that it can't learn the Miner from the seal.
    await page.route(new URL(devnet.url).href, (route) => route.abort());
    await devnet.sealAll();
    await expect(figure(page, "ATK")).toHaveText(
      String((await devnet.game.read.getMiner([2n])).atk),
    );
  });

  test("an endpoint without `pending` shows the Miner arriving, then reveals it", async ({
    page,
    devnet,
    wallet,
  }) => {
    await tamper(page, devnet, (call) => {
      call.params &&= call.params.map((param) => (param === "pending" ? "latest" : param));
      return undefined;
    });
    await startMining(page);
    await wallet.approve();
    await expect(heading(page, "Miner #1 is arriving")).toBeVisible();
    await expectReveal(page, devnet, 1n);
  });

  test("a run that ended on unsealed rounds is sealed before its first task", async ({
    page,
    devnet,
    wallet,
  }) => {
    await devnet.mintUnsealed(50);
    await devnet.skipToRound();
    await devnet.give(1n, wallet.address);
    wallet.isEager = true;
    await visit(page, "expeditions/1");
    await press(page, "Start Basic Extraction");
    await press(page, "Seal the run, and go on");
    await expect(heading(page, "Out on")).toBeVisible();
    expect([...new Set(wallet.asked)]).toEqual(["sealRounds", "startTask"]);
  });

  test("a mint carries 64 rounds and waits for no more, and one without a round is given one", async ({
    page,
    devnet,
    wallet,
  }) => {
    for (let rounds = 0; rounds < 66; rounds += 1) {
      await devnet.mintUnsealed(1);
      await devnet.skipToRound();
    }
    await devnet.skip(3600);
    // With no relays in the file, the dev key leads to the devnet's own.
    await serveDeployment(page, deploymentWith(devnet, { relays: [] }));
    await startMining(page);
    const mint = await wallet.prompt();
    await devnet.request("devnet_delayNextBlock");
    await mint.approve();
    await expect(page.getByText("it has no round yet")).toBeVisible();
    expect(await devnet.game.read.sealedSupply()).toBe(64n);
    await devnet.request("evm_mine");
    await press(page, "Give it a round");
    await wallet.approve();
    await expect(page.getByRole("timer")).toBeVisible();
    expect(wallet.asked).toEqual(["sealAndMineAt", "seal"]);
  });
});

test.describe("release 0.2.0's game", () => {
  test.use({ saved: "0.2.0/beacon" });

  test("an overdue backlog takes a seal before the mint", async ({ page, devnet, wallet }) => {
    await devnet.sealAll();
    const supply = await devnet.game.read.totalSupply();
    for (let rounds = 0; rounds < 9; rounds += 1) {
      await devnet.mintArriving();
      await devnet.skipToRound();
    }
    await devnet.skip(3600);
    wallet.isEager = true;
    await startMining(page);
    await expect(page.getByRole("alert")).toContainText("This takes 2 confirmations");
    expect(wallet.prompts).toHaveLength(0);
    await press(page, "Go on");
    await expectReveal(page, devnet, supply + 10n);
    expect(wallet.asked).toEqual(["sealRound", "sealAndMineAt"]);
  });
});

test.describe("with a history", () => {
  test.use({ chain: IN_PROGRESS });

  test("a later escapee claims in one prompt while unsealed, and an absent owner's prize keeps", async ({
    page,
    devnet,
    wallet,
  }) => {
    const earlier = await devnet.winner();
    const [later, prize, claimable] = await unsealedEscape(devnet);
    await devnet.give(later, wallet.address);

    await page.goto(`#/miner/${later}`);
    await expect(figure(page, "Its owner can claim")).toHaveText(`${formatEther(claimable)} ETH`);
    await expect(page.getByText("nobody else can take this")).toBeVisible();
    await connect(page);
    await press(page, "Claim ETH");
    await wallet.approve();
    await expect(page.getByText(`You claimed ${formatEther(prize)} ETH!`)).toBeVisible();
    expect(wallet.asked).toEqual(["sealAndClaim"]);

    const kept = await devnet.winOf(earlier);
    expect(kept.isClaimed).toBe(false);
    await page.goto(`#/miner/${earlier}`);
    await expect(figure(page, "Its owner can claim")).toHaveText(
      `${formatEther(kept.claimable)} ETH`,
    );
    await devnet.claim(earlier);
    await expect(figure(page, "It won")).toHaveText(`${formatEther(kept.first)} ETH`);
  });

  test("an expedition and a training are collected with no seal, and a delayed one is given a round", async ({
    page,
    devnet,
    wallet,
  }) => {
    const player = await Player.of(devnet, wallet.address);
    await player.approve();
    await player.afford(0);
    wallet.isEager = true;
    await visit(page, `expeditions/${player.id}`);
    await press(page, "Start Basic Extraction");
    await expect(heading(page, "Out on")).toBeVisible();
    await press(page, SKIP);
    await expect(page.getByText("It brings", { exact: true })).toBeVisible();
    await press(page, "Collect");
    await expect(region(page, "Collected")).toBeVisible();

    await page.getByRole("link", { name: `Training of #${player.id}` }).click();
    await devnet.request("devnet_delayNextBlock");
    await startTraining(page, player);
    await expect(page.getByText("It was sent by way of the parent chain")).toBeVisible();
    await devnet.request("evm_mine");
    await press(page, "Give it a round");
    await expect(page.getByText("of the beacon decides it")).toBeVisible();
    // Time passes with no block, as on an idle chain.
    await devnet.request("evm_increaseTime", [30]);
    await expect(page.getByText("The training is over")).toBeVisible();
    await press(page, "Collect");
    await expect(region(page, "Collected")).toBeVisible();
    expect((await devnet.training.read.getHero([player.id])).round).toBe(0n);
    expect(wallet.asked).toEqual(["startTask", "collectWith", "train", "fixRound", "collectWith"]);
  });
});
