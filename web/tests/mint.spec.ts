import { readFile } from "node:fs/promises";
import { parseEther } from "viem";
import { SEAL_GAS_MARGIN } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  connect,
  expect,
  expectReveal,
  expectSvg,
  figure,
  heading,
  INSTANT,
  press,
  runInPage,
  startMining,
  test,
} from "./support";
import { prolongMining } from "./support/endpoint";

test.describe("with every fault", () => {
  test.use({ faults: "all" });

  test("a player mines, confirms once, and watches the Miner advance", async ({
    page,
    devnet,
    wallet,
  }) => {
    const before = await devnet.balance(wallet.address);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.goto("#/play");
    await page.getByRole("radio", { name: "Ranger" }).check();
    await page.getByRole("radio", { name: "Female" }).check();
    await page.getByRole("radio", { name: "Ancient Blessing" }).check();
    await expect(figure(page, "Price, plus gas")).toHaveText("0.09 ETH");
    await press(page, "Start mining");
    await press(page, "Test Wallet");
    const hash = await wallet.approve();
    const fee = await devnet.fee(hash);

    await expectReveal(page, devnet, 1n, "Ranger");
    await devnet.sealAll();
    const spawn = await devnet.game.read.getMiner([1n]);
    expect(spawn).toMatchObject({ classId: 2, gender: 1, item: 7 });
    await expect(figure(page, "ATK")).toHaveText(String(spawn.atk));
    expect(await devnet.game.read.ownerOf([1n])).toBe(wallet.address);
    expect(before - (await devnet.balance(wallet.address))).toBe(parseEther("0.09") + fee);
    expect(wallet.prompts).toHaveLength(1);
    const { gasUsed } = await devnet.client.getTransactionReceipt({ hash });
    const limit = (await devnet.client.getTransaction({ hash })).gas;
    expect(limit).toBeGreaterThan(gasUsed + SEAL_GAS_MARGIN);

    await page.getByRole("link", { name: "Follow it in" }).click();
    await expect(heading(page, "At the door")).toBeVisible();
    await expect(figure(page, "Chance of escape")).toHaveText(/\d%$/);
    await expect(figure(page, "Would win")).toHaveText("up to 2.538 ETH");

    await devnet.mint();
    await expect(heading(page, "In chamber 1 of 46")).toBeVisible();
    const { hp, baseHp } = await devnet.game.read.getMiner([1n]);
    await expect(page.getByText(`${hp}/${baseHp}`).first()).toBeVisible();
    const picture = page.getByRole("img", { name: "Miner #1" });
    await expectSvg(picture).toBe(await devnet.game.read.tokenSVG([1n]));

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download PNG"),
    ]);
    const png = await readFile(await download.path());
    expect(download.suggestedFilename()).toBe("miner-1.png");
    expect(png.toString("latin1", 1, 4)).toBe("PNG");
    expect(png.readUInt32BE(16)).toBeGreaterThanOrEqual(512);
  });
});

test.describe("in an instant game", () => {
  test.use({ chain: INSTANT });

  test("mining shows its rate, starts afresh when someone else mints, and stops", async ({
    page,
    devnet,
    wallet,
  }) => {
    const beHonest = await prolongMining(page, devnet);
    await startMining(page);
    await expect(figure(page, "Hashes a second")).toHaveText(/^\d/);
    await expect(figure(page, "Expected time")).toHaveText(/second/);
    await expect(page.getByText("with SIMD")).toBeVisible();

    await devnet.mint();
    await expect(page.getByText("mining started afresh (1 time)")).toBeVisible();
    await press(page, "Stop");
    await expect.poll(() => page.workers().length).toBe(0);
    expect(wallet.prompts).toHaveLength(0);

    await press(page, "Start mining");
    await expect(figure(page, "Hashes a second")).toHaveText(/^\d/);
    beHonest();
    await devnet.mint();
    await wallet.approve();
    await expect(heading(page, "Miner #3 the Warrior is yours!")).toBeVisible();
  });
});

test("a browser that refuses the SIMD module mines without it", async ({
  page,
  devnet,
  wallet,
}) => {
  await page.route("**/miner-simd*.wasm", (route) => route.fulfill({ body: "not WASM" }));
  const beHonest = await prolongMining(page, devnet);
  await startMining(page);
  await expect(page.getByText("without SIMD")).toBeVisible();
  beHonest();
  await press(page, "Stop");
  await press(page, "Start mining");
  await wallet.approve();
  await expect(heading(page, "Miner #1")).toBeVisible();
});

test("a reload while the wallet asks keeps the nonce, and asking twice pays once", async ({
  page,
  devnet,
  wallet,
}) => {
  const before = await devnet.balance(wallet.address);
  await startMining(page);
  const first = await wallet.prompt();
  await page.reload();
  await expect(page.getByText("If it still shows the request, answer it there")).toBeVisible();
  await expect(page.getByRole("button", { name: /^0x/ })).toBeVisible();
  await press(page, "Ask again");
  const second = await wallet.prompt();
  expect(second.transaction.data).toBe(first.transaction.data);

  const fees =
    (await devnet.fee(await first.approve())) + (await devnet.fee(await second.approve()));
  await expectReveal(page, devnet, 1n);
  expect(await devnet.game.read.totalSupply()).toBe(1n);
  expect(before - (await devnet.balance(wallet.address))).toBe(parseEther("0.08") + fees);
});

test("a reload while the transaction waits for a block ends in the reveal", async ({
  page,
  devnet,
  wallet,
}) => {
  await devnet.request("evm_setAutomine", [false]);
  await startMining(page);
  await wallet.approve();
  await expect(page.getByText("Waiting for the chain")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Waiting for the chain")).toBeVisible();
  await devnet.request("evm_mine");
  await expectReveal(page, devnet, 1n);
  expect(wallet.prompts).toHaveLength(1);
});

test("a dropped mint that lands after all ends the mining for a second", async ({
  page,
  devnet,
  wallet,
}) => {
  await startMining(page);
  const forgotten = await wallet.prompt();
  await page.reload();
  await press(page, "Stop waiting");
  await expect(page.getByRole("button", { name: /^0x/ })).toBeVisible();
  await prolongMining(page, devnet);
  await press(page, "Start mining");
  await expect(figure(page, "Hashes a second")).toHaveText(/^\d/);
  await forgotten.approve();
  await expectReveal(page, devnet, 1n);
  expect(wallet.prompts).toHaveLength(1);
});

test("the practice account mints with no wallet, and outlasts a reload", async ({
  page,
  devnet,
}) => {
  await page.goto("#/play");
  await press(page, "Start mining");
  await press(page, "Use a practice account");
  await expectReveal(page, devnet, 1n);
  await page.goto("#/miners");
  await page.reload();
  await expect(page.getByRole("link", { name: "#1 Warrior" })).toBeVisible();
});

test("the page follows the wallet to another account", async ({ page, devnet, wallet }) => {
  await devnet.mint(wallet.address);
  await page.goto("#/miners");
  await connect(page);
  await expect(page.getByRole("link", { name: "#1 Warrior" })).toBeVisible();
  await runInPage(
    page,
    (detail) => dispatchEvent(new CustomEvent("test:accountsChanged", { detail })),
    [devnet.account(2)],
  );
  await expect(page.getByText("No Miners yet")).toBeVisible();
  await devnet.give(1n, devnet.account(2));
  await expect(page.getByRole("link", { name: "#1 Warrior" })).toBeVisible();
});
