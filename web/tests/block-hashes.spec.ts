// An earlier release's expeditions, whose results come from blocks' hashes. In the saved game, the
// player's Miner 1 is idle, 6 has lost its task, and the hash that 8 needs is not stored yet.

import { encodeFunctionData, getAddress, zeroHash } from "viem";
import { expeditionsAbi as abi } from "@dungeon-miners/sdk/internal/generated/abi";
import { DEV_CHAIN_ID } from "@dungeon-miners/sdk/internal/generated/constants";
import type { Entry } from "../src/chain/sending/entry";
import { expect, press, region, test, visit } from "./support";

test.use({ saved: "0.2.0/instant" });

test("tasks that the earlier site recorded are sealed or called lost, and none is asked for again", async ({
  page,
  devnet,
  wallet,
}) => {
  const label = (id: number): string => `Send Miner #${id} on Basic Extraction`;
  const recordOf = async (id: number): Promise<Entry> => {
    const { round: block } = await devnet.expeditions.read.getExpedition([BigInt(id)]);
    const placed = { block: String(block), blockHash: zeroHash };
    return {
      format: 1,
      id: String(id),
      subject: `expeditions:${id}`,
      label: label(id),
      intent: { kind: "action", page: "expeditions", id },
      from: wallet.address,
      to: getAddress(devnet.expeditions.address),
      data: encodeFunctionData({ abi, functionName: "startTask", args: [BigInt(id), 0] }),
      value: "0",
      gasMargin: "60000",
      askedAt: Date.now(),
      asks: 1,
      hashes: [],
      nonce: await devnet.client.getTransactionCount({ address: wallet.address }),
      isNonceKnown: false,
      block: String(await devnet.client.getBlockNumber()),
      attention: "shown",
      outcome: block > 0n ? { kind: "landed", at: 0, logs: [], placed } : undefined,
    };
  };
  const prefix = `dungeon-miners:transaction:${DEV_CHAIN_ID}:${devnet.game.address}:`;
  await page.addInitScript(
    ([key, entries]) => {
      for (const entry of entries) localStorage.setItem(key + entry.id, JSON.stringify(entry));
    },
    [prefix, await Promise.all([1, 6, 8].map(recordOf))] as const,
  );

  await visit(page, "guide");
  await expect(region(page, label(6))).toContainText("This was lost");
  await press(page, "Ask again");
  await expect(region(page, label(1))).toContainText("Nothing new can begin here");
  expect(wallet.prompts).toHaveLength(0);
  await expect(region(page, label(8))).toContainText("Seal this by");
  await press(page, "Seal the result");
  await wallet.approve();
  await expect(region(page, label(8))).toHaveCount(0);
});
