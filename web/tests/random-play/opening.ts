// The game before the player comes: a season is over, and both accounts have Miners and resources.

import type { Page } from "@playwright/test";
import { type Address, encodeFunctionData, type Hash, parseAbi, parseEther, toHex } from "viem";
import {
  ARB_WASM,
  MAX_BATCH,
  NO_TASK,
  TASK_IDS,
  TICKET_ID,
} from "@dungeon-miners/sdk/internal/generated/constants";
import { connect } from "../support";
import type { Devnet } from "../support/devnet";
import type { TestWallet } from "../support/wallet";
import { Dice } from "./dice";
import { setUpClocks } from "./tab";
import { Table } from "./table";
import { GOODS, truthReader } from "./truth";
import { sentBy, succeed } from "./world-steps";

/** The time decides the rounds, and so every fate. It must be over a year after the devnet's start. */
const START = Date.UTC(2102, 0, 1) / 1000;
const DAY = 86_400;
const MINERS_EACH = 4;

/** The programs expire on the way there, and are activated again. */
async function stopClockAt(devnet: Devnet, time: number): Promise<void> {
  const { game, expeditions, training } = devnet;
  const programs = [game.address, await game.read.beacon(), expeditions.address, training.address];
  await devnet.request("devnet_stopClock", [true]);
  await devnet.request("evm_mine", [time]);
  const abi = parseAbi(["function activateProgram(address) payable"]);
  for (const program of programs) {
    const data = encodeFunctionData({ abi, args: [program] });
    const [from, value, gas] = [devnet.account(9), toHex(parseEther("1")), toHex(30_000_000)];
    const sent = devnet.request("eth_sendTransaction", [{ from, to: ARB_WASM, data, value, gas }]);
    await succeed(devnet, sent as Promise<Hash>);
  }
}

/** The first season's Miners work until they have found a ticket for each account. */
async function gather(devnet: Devnet, owner: Address): Promise<readonly bigint[]> {
  const { read, write } = devnet.expeditions;
  const ids = Array.from({ length: MAX_BATCH }, (_, place) => BigInt(place + 1));
  const order = async (task: number): Promise<void> => {
    const { round } = await read.getExpedition([1n]);
    const signature = round > 0n ? await devnet.signatureOf(round) : "0x";
    const args = [ids, ids.map(() => task), ids.map(() => signature)] as const;
    await succeed(devnet, write.collectAndStart(args, sentBy(owner)));
    await devnet.skip(2 * DAY);
  };
  while ((await read.balanceOf([owner, TICKET_ID])) < 2n) await order(TASK_IDS.TreasureHunt);
  await order(NO_TASK);
  return read.balanceOfBatch([GOODS.map(() => owner), GOODS]);
}

export async function open(
  seed: string,
  page: Page,
  devnet: Devnet,
  wallet: TestWallet,
): Promise<Table> {
  await stopClockAt(devnet, START + new Dice(`${seed} start`).between(0, 365 * DAY));
  const accounts: [Address, Address] = [wallet.address, devnet.account(2)];
  const stranger = devnet.account(9);
  await devnet.mintMany(MAX_BATCH, stranger);
  await devnet.closeSeason();
  await devnet.sealAll();
  const halves = (await gather(devnet, stranger)).map((amount) => amount / 2n);
  for (const [place, account] of accounts.entries()) {
    const args = [stranger, account, GOODS, halves, "0x"] as const;
    await succeed(devnet, devnet.expeditions.write.safeBatchTransferFrom(args, sentBy(stranger)));
    for (let id = 1; id <= MINERS_EACH; id += 1)
      await devnet.give(BigInt(place * MINERS_EACH + id), account);
  }

  const now = Number((await devnet.client.getBlock()).timestamp);
  await setUpClocks(page, now);
  await page.goto("#/miners");
  await connect(page);
  const other = await page.context().newPage();
  await other.goto("#/");
  const readTruth = await truthReader(devnet);
  const truth = await readTruth(now);
  return new Table({ seed, devnet, wallet, accounts, pages: [page, other], readTruth, truth });
}
