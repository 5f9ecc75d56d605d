// What a dev chain lets a player skip.

import { type Address, getAddress, toHex } from "viem";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import type { Game } from "./game";

const devRequest = ({ node }: Game, method: string, ...params: unknown[]): Promise<unknown> =>
  node.pool.once(method, params);

/** Moves the chain's clock on, for everyone on it. */
export async function skipTime(game: Game, seconds: number): Promise<void> {
  await devRequest(game, "evm_increaseTime", toHex(seconds));
  await devRequest(game, "evm_mine");
}

/** Takes the newest dead Miner of the accounts that the node signs for, and returns its id. */
export async function adoptMiner(game: Game, to: Address): Promise<number> {
  const signers = (await game.node.pool.request<string[]>("eth_accounts", [])).map((signer) =>
    getAddress(signer),
  );
  const miners = await game.tokenCache.entries(1, game.head.peek().supply);
  const miner = miners.findLast(
    ({ status, owner }) => status === "Dead" && owner !== to && signers.includes(owner),
  );
  if (!miner) {
    const advice = "None of the dev accounts' Miners has died yet. Mint some more.";
    throw new Problem("other", "There is no Miner to adopt", advice);
  }
  const from = await game.read("ownerOf", [BigInt(miner.id)]);
  const { data } = game.call("Adopt a Miner", "transferFrom", [from, to, BigInt(miner.id)]);
  await devRequest(game, "eth_sendTransaction", { from, to: game.source.game, data });
  return miner.id;
}
