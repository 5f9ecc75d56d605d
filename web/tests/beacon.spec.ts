import { decodeFunctionData, formatEther, zeroHash } from "viem";
import { everyAbi } from "../src/chain/contract";
import {
  connect,
  deploymentWith,
  expect,
  figure,
  heading,
  press,
  region,
  serveDeployment,
  SKIP,
  startMining,
  test,
  trainButton,
  visit,
} from "./support";
import { relayOf, Rivals, signatureOf, skipToRound } from "./support/beacon";
import { IRON, Player, SOME_DEAD } from "./support/player";
import type { TestWallet } from "./support/wallet";

const BEACON = "--entropy beacon";

/** The functions that the wallet was asked to call. */
const asked = ({ prompts }: TestWallet): string[] =>
  prompts.map(
    ({ transaction: { data } }) => decodeFunctionData({ abi: everyAbi, data }).functionName,
  );

test.describe("among bots", () => {
  test.use({ chain: `${BEACON} --difficulty 1000 --premint 5 --bots 2` });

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
    await skipToRound(devnet);
    await expect(heading(page, "the Warrior is yours!")).toBeVisible();
    await page.getByRole("link", { name: "Follow it in" }).click();
    const link = await page.getByRole("link", { name: "Decode its hash" }).getAttribute("href");
    const id = BigInt(page.url().split("/").at(-1) ?? "");
    expect(await devnet.game.read.ownerOf([id])).toBe(wallet.address);
    await expect.poll(() => new Rivals(devnet).sealedSupply()).toBeGreaterThanOrEqual(id);
    expect(link).toContain(await devnet.game.read.hashOf([id]));
    expect(asked(wallet)).toEqual(["sealAndMineAt"]);
  });
});

test.describe("alone", () => {
  test.use({ chain: `${BEACON} --difficulty 1` });

  test("no relay means no payment, a liar is passed over, and the Miner shows unsealed, after reloads", async ({
    page,
    devnet,
    wallet,
  }) => {
    const [liar, honest] = [new URL("liar", devnet.url).href, relayOf(devnet)];
    const lie = { signature: (await signatureOf(devnet, 1n)).slice(2) };
    let [lies, isDown] = [0, true];
    await page.route(`${liar}/**`, (route) => {
      lies += 1;
      return route.fulfill({ json: lie });
    });
    await page.route(`${honest}/**`, (route) => (isDown ? route.abort() : route.fallback()));
    const file = { ...(JSON.parse(devnet.deployment) as object), relays: [liar, honest] };
    await serveDeployment(page, JSON.stringify(file));

    await startMining(page);
    await expect(page.getByRole("alert")).toContainText("No relay of the beacon is answering");
    expect(lies).toBeGreaterThan(0);
    expect(wallet.prompts).toHaveLength(0);

    isDown = false;
    await press(page, "Try again");
    // One reload while the wallet is open, and one while the round is awaited.
    const prompt = await wallet.prompt();
    await page.reload();
    await prompt.approve();
    await expect(heading(page, "Miner #1 is arriving")).toBeVisible();
    await page.reload();
    await expect(heading(page, "Miner #1 is arriving")).toBeVisible();
    await skipToRound(devnet);
    await page.getByRole("link", { name: "Follow it in" }).click();
    const link = await page.getByRole("link", { name: "Decode its hash" }).getAttribute("href");
    expect((await devnet.game.read.getTokens([1n, 1n]))[0]?.hash).toBe(zeroHash);
    await new Rivals(devnet).sealAll();
    expect(link).toContain(await devnet.game.read.hashOf([1n]));
  });

  test("a run that ended on unsealed rounds is sealed before its first task", async ({
    page,
    devnet,
    wallet,
  }) => {
    await new Rivals(devnet).mint(50);
    await skipToRound(devnet);
    await devnet.give(1n, wallet.address);
    wallet.isEager = true;
    await visit(page, "expeditions/1");
    await press(page, "Start Basic Extraction");
    await press(page, "Seal the run, and go on");
    await expect(heading(page, "Out on")).toBeVisible();
    expect([...new Set(asked(wallet))]).toEqual(["sealRound", "startTask"]);
  });

  test("an overdue backlog takes a seal first, and a mint without a round is given one", async ({
    page,
    devnet,
    wallet,
  }) => {
    const rivals = new Rivals(devnet);
    for (let rounds = 0; rounds < 9; rounds += 1) {
      await rivals.mint(1);
      await skipToRound(devnet);
    }
    await devnet.request("evm_increaseTime", [3600]);
    await devnet.request("evm_mine");
    // With no relays in the file, the dev key leads to the devnet's own.
    await serveDeployment(page, deploymentWith(devnet, { relays: [] }));
    await startMining(page);
    await wallet.approve();
    const mint = await wallet.prompt();
    await devnet.request("devnet_delayNextBlock");
    await mint.approve();
    await expect(page.getByText("it has no round yet")).toBeVisible();
    expect(await rivals.sealedSupply()).toBe(9n);
    await devnet.request("evm_mine");
    await press(page, "Give it a round");
    await wallet.approve();
    await expect(page.getByRole("timer")).toBeVisible();
    expect(asked(wallet)).toEqual(["sealRound", "sealAndMineAt", "seal"]);
  });
});

test.describe("with a history", () => {
  test.use({ chain: `${BEACON} ${SOME_DEAD}` });

  test("an absent owner is paid in full when a later escapee claims first", async ({
    page,
    devnet,
    wallet,
  }) => {
    const [earlier, later] = await new Rivals(devnet).twoEscapes();
    const absent = devnet.account(2);
    await devnet.give(earlier.id, absent);
    await devnet.give(later.id, wallet.address);
    const before = await devnet.balance(absent);
    const part = (prize: bigint): bigint => prize - prize / 10n;

    await page.goto(`#/miner/${later.id}`);
    await expect(figure(page, "Its owner can claim")).toHaveText(
      `${formatEther(part(later.prize))} ETH`,
    );
    await expect(page.getByText("nobody else can take this")).toBeVisible();
    await connect(page);
    await press(page, "Claim ETH");
    let prompt = await wallet.prompt();
    while (asked(wallet).at(-1) === "sealRound") {
      await prompt.approve();
      prompt = await wallet.prompt();
    }
    await expect(page.getByText(`Miner #${earlier.id} escaped earlier`)).toBeVisible();
    await prompt.approve();
    await wallet.approve();
    await expect(
      page.getByText(`You claimed ${formatEther(part(later.prize))} ETH!`),
    ).toBeVisible();

    expect(asked(wallet).slice(-3)).toEqual(["sealRound", "claimFor", "claim"]);
    const claims = await devnet.game.getEvents.Claimed({}, { fromBlock: 0n });
    const seconds = claims.slice(-2).filter(({ args }) => args.secondWinner === absent);
    const extra = seconds.reduce((sum, { args }) => sum + (args.second ?? 0n), 0n);
    expect(await devnet.balance(absent)).toBe(before + part(earlier.prize) + extra);
  });

  test("an expedition and a training are collected with no seal, and a delayed one is given a round", async ({
    page,
    devnet,
    wallet,
  }) => {
    const player = await Player.of(devnet, wallet.address);
    await player.approve();
    wallet.isEager = true;
    await visit(page, `expeditions/${player.id}`);
    // A task brings Iron 4 times in 5.
    while ((await player.balance(IRON)) < 100n) {
      await expect(page.locator(".waiting")).toHaveCount(0);
      if (await heading(page, "cooling down").isVisible()) await press(page, SKIP);
      await press(page, "Start Basic Extraction");
      await expect(heading(page, "Out on")).toBeVisible();
      await expect(region(page, "Seal the result")).toBeHidden();
      await press(page, SKIP);
      await expect(page.getByText("It brings", { exact: true })).toBeVisible();
      await press(page, "Collect");
      await expect(region(page, "Collected")).toBeVisible();
    }

    await page.getByRole("link", { name: `Training of #${player.id}` }).click();
    await devnet.request("devnet_delayNextBlock");
    await trainButton(page).click();
    if (await page.getByRole("button", { name: "Train anyway" }).isVisible())
      await press(page, "Train anyway");
    await expect(page.getByText("It began through the delayed inbox")).toBeVisible();
    await devnet.request("evm_mine");
    await press(page, "Give it a round");
    await expect(page.getByText("of the beacon decides it")).toBeVisible();
    // Time passes with no block, as on an idle chain.
    await devnet.request("evm_increaseTime", [30]);
    await expect(page.getByText("The training is over")).toBeVisible();
    await press(page, "Collect");
    await expect(region(page, "Collected")).toBeVisible();
    expect((await devnet.training.read.getHero([player.id])).startBlock).toBe(0n);
    expect(new Set(asked(wallet))).toEqual(
      new Set(["startTask", "collectWith", "train", "fixRound"]),
    );
  });
});
