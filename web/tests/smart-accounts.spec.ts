// Accounts that are contracts. Whatever hash their wallets give, the outcome is the game's own events.

import type { Page } from "@playwright/test";
import { encodeFunctionData, formatEther, type Hash, toFunctionSelector, toHex } from "viem";
import { gameAbi } from "@dungeon-miners/sdk/internal/generated/abi";
import { expect, expectReveal, press, startMining, test, tray } from "./support";
import { fund, newSafe, startBundler } from "./support/smart-accounts";

/** Enough to begin a call, and too little to finish it. */
const STARVED = 40_000n;

test.use({ chain: "--difficulty 1" });

async function mineAnother(page: Page): Promise<void> {
  await press(page, "Mine another");
  await press(page, "Start mining");
}

async function expectFailure(page: Page, words = "The transaction failed"): Promise<void> {
  await expect(page.getByRole("alert")).toContainText(words);
  await press(page, "Try again");
}

test("an ERC-4337 account is followed by its operation's hash, its bundle's, or none", async ({
  page,
  devnet,
  wallet,
}) => {
  const { newAccount, bundle } = await startBundler(devnet);
  const [own, other] = [await newAccount(), await newAccount()];
  const othersMint = async (): ReturnType<typeof other.sign> => {
    const [turn] = await devnet.game.read.challengeOf([other.address]);
    const data = encodeFunctionData({
      abi: gameAbi,
      functionName: "mineAt",
      args: [turn, 0n, 1, 0, 0],
    });
    return other.sign({
      to: devnet.game.address,
      data,
      value: toHex(await devnet.game.read.price()),
    });
  };
  wallet.address = own.address;
  await startMining(page);

  // The account does not exist until its first operation, which fails.
  let prompt = await wallet.prompt();
  let operation = await own.sign(prompt.transaction, STARVED);
  prompt.answer({ result: operation.hash });
  await expect(page.getByText("Waiting for the chain")).toBeVisible();
  await bundle(operation);
  await expectFailure(page);

  // It fails again, in a bundle in which another account mints.
  prompt = await wallet.prompt();
  operation = await own.sign(prompt.transaction, STARVED);
  prompt.answer({ result: await bundle(await othersMint(), operation) });
  await expectFailure(page);

  prompt = await wallet.prompt();
  prompt.answer({ result: await bundle(await othersMint(), await own.sign(prompt.transaction)) });
  await expectReveal(page, devnet, 3n);

  await mineAnother(page);
  prompt = await wallet.prompt();
  operation = await own.sign(prompt.transaction);
  prompt.answer({ result: operation.hash });
  await bundle(await othersMint(), operation);
  await expectReveal(page, devnet, 5n);

  await mineAnother(page);
  prompt = await wallet.prompt();
  await page.goto("#/guide");
  await page.reload();
  await bundle(await othersMint(), await own.sign(prompt.transaction));
  await expect(tray(page)).toContainText("It has landed: Miner #7 is yours");

  // With EIP-5792 the wallet names a batch, and says what became of it.
  wallet.batches = new Map([["given up", { status: 400 }]]);
  await page.goto("#/play");
  await devnet.skipToRound();
  await mineAnother(page);
  (await wallet.prompt()).answer({ result: { id: "given up" } });
  await expectFailure(page, "Your wallet could not send it");
  prompt = await wallet.prompt();
  const transactionHash = await bundle(await own.sign(prompt.transaction, STARVED));
  wallet.batches.set("failed", { status: 500, receipts: [{ transactionHash }] });
  prompt.answer({ result: { id: "failed" } });
  await expectFailure(page);
  prompt = await wallet.prompt();
  prompt.answer({ result: { id: "still pending, says the wallet" } });
  await bundle(await own.sign(prompt.transaction));
  await expectReveal(page, devnet, 8n);
  expect(wallet.calls.filter(({ method }) => method === "wallet_sendCalls")).toHaveLength(3);
});

test("a Safe is followed by its own hash, replaces a transaction, and claims with no ETH for gas", async ({
  page,
  devnet,
  wallet,
}) => {
  const safe = await newSafe(devnet);
  const confirm = async (gas?: bigint): Promise<void> => {
    const prompt = await wallet.prompt();
    const { hash, execute } = await safe.propose(prompt.transaction, { gas });
    // A Safe's provider gives a made-up nonce for what its owners have yet to carry out.
    wallet.unmined.set(hash, 0);
    prompt.answer({ result: hash });
    await expect(page.getByText(hash)).toBeVisible();
    await execute();
  };
  await fund(devnet, safe.address);
  wallet.address = safe.address;
  await startMining(page);
  await confirm(STARVED);
  await expectFailure(page);

  // Its owners cancel by a call to the Safe itself. One that is ahead in the queue replaces nothing.
  const cancel = async (): Promise<Hash> =>
    (await safe.propose({ to: safe.address, data: "0x" })).execute();
  const propose = async (ahead: bigint): Promise<() => Promise<Hash>> => {
    const prompt = await wallet.prompt();
    const { hash, execute } = await safe.propose(prompt.transaction, { ahead });
    prompt.answer({ result: hash });
    await expect(page.getByText(hash)).toBeVisible();
    return execute;
  };
  await propose(0n);
  await cancel();
  await expectFailure(page, "Your Safe carried out another transaction in its place");
  const execute = await propose(1n);
  await cancel();
  // The second of these looks began after that, and is over once a third begins.
  const look = toFunctionSelector("nonce()").slice(2);
  for (let looks = 0; looks < 3; looks += 1)
    await page.waitForRequest((request) => !!request.postData()?.includes(look));
  await execute();
  await expectReveal(page, devnet, 1n);
  await page.getByRole("link", { name: "Follow it in" }).click();

  // A close has no event that names its sender, so the Safe's own tells how it ended.
  await devnet.sealAll();
  await devnet.skip(await devnet.game.read.lull().then(Number));
  await page.goto("#/play");
  await press(page, "Close the season");
  await confirm(STARVED);
  await expect(tray(page)).toContainText("The transaction failed");
  await press(page, "Close the season");
  await confirm();
  await expect(tray(page)).toContainText("Done: Close season 1");

  await fund(devnet, safe.address, 0n);
  await devnet.skipToRound();
  await page.goto("#/miner/1");
  await press(page, "Claim ETH");
  await confirm();
  const { first } = await devnet.winOf(1n);
  await expect(tray(page)).toContainText(`You claimed ${formatEther(first)} ETH!`);
  expect(await devnet.balance(safe.address)).toBeGreaterThanOrEqual(first);
});
