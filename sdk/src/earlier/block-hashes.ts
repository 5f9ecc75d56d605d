// Expansions whose actions roll from the hash of the block that they began in. A result is lost
// unless that hash is stored in time, so this site only finishes the actions that are open.

import { type Address, concat, keccak256, toHex } from "viem";
import { expeditionsAbi } from "../generated/abi.js";
import { SEAL_GAS_MARGIN } from "../generated/constants.js";
import type { Call } from "../calls/call.js";
import { type Contract, contractAt } from "../contract.js";
import type { Rolls } from "../expansions/rolls.js";
import { Problem } from "../problems.js";
import type { GameReader } from "../reader.js";
import { unlessRevert } from "../rpc/node.js";
import type { View } from "../rpc/views.js";
import { earlierAbi, earlierExpeditionsAbi, earlierTrainingAbi, NOTHING_NEW_WORDS } from "./abi.js";

/** How many blocks' hashes the chain keeps, and Arbitrum's pace when it is busy. */
const [HISTORY_BLOCKS, BLOCKS_A_SECOND] = [393_168, 4];
/** Where in its storage a contract maps blocks to their hashes. */
const BLOCK_HASHES_SLOT = 1n;

export const NOTHING_NEW = new Problem("other", ...NOTHING_NEW_WORDS);

export const LOST =
  "Nobody sealed it before the chain forgot its block's hash, so it brings nothing, and what it " +
  "cost is not returned.";

export const earlierAt = ({ node }: GameReader, address: Address): Contract<typeof earlierAbi> =>
  contractAt(node, earlierAbi, address);

/** Nothing, for a contract that rolls from a beacon. */
export async function blockHashRolls(
  game: GameReader,
  address: Address,
): Promise<Rolls | undefined> {
  const { view } = earlierAt(game, address);
  const [unsealed, usesBeacon] = [view("unsealedBlock", []), view("usesBeacon", [])];
  const results = await game.readViews([unsealed, usesBeacon]);
  if (results.get(unsealed) === undefined || results.get(usesBeacon)) return undefined;
  const abi = address === game.source.training ? earlierTrainingAbi : earlierExpeditionsAbi;
  const outcomeOf = (id: bigint): View =>
    contractAt(game.node, abi, address).view("outcomeOf", [id]);
  return {
    beacon: undefined,
    canBegin: false,
    gasMargin: SEAL_GAS_MARGIN,
    timeOf: () => 0,
    watched: (id) => [outcomeOf(id), unsealed],
    async roll<T>(id: bigint, block: bigint) {
      const outcome = (await game.readViews([outcomeOf(id)])).get(outcomeOf(id)) as T | undefined;
      const isLost = block > 0n && (await hashState(game, address, block)) === "lost";
      return { outcome, isLost };
    },
  };
}

/** Release 0.1.0's expeditions have no `collectAndStart`. */
export async function hasBatches(game: GameReader, to: Address): Promise<boolean> {
  const { call } = contractAt(game.node, expeditionsAbi, to);
  const { data } = call("Collect for nobody", "collectAndStart", [[], [], []]);
  return (await game.node.read("eth_call", [{ to, data }]).catch(unlessRevert)) !== undefined;
}

/** How long the hash of `block` is sure to be had, when the newest block is `newest`. */
export const secondsToSeal = (block: bigint, newest: bigint): number =>
  Math.max(0, HISTORY_BLOCKS - Math.max(0, Number(newest - block))) / BLOCKS_A_SECOND;

export type HashState = "open" | "lost" | "stored";

export async function hashState(
  game: GameReader,
  address: Address,
  block: bigint,
): Promise<HashState> {
  if ((await earlierAt(game, address).read("unsealedBlock", [])) === block) {
    return secondsToSeal(block, game.node.height.block) > 0 ? "open" : "lost";
  }
  // No view tells whether a block was closed with no hash.
  const slot = keccak256(concat([block, BLOCK_HASHES_SLOT].map((n) => toHex(n, { size: 32 }))));
  return BigInt(await game.node.read("eth_getStorageAt", [address, slot])) ? "stored" : "lost";
}

export const sealResult = (game: GameReader, address: Address): Call => ({
  ...earlierAt(game, address).call("Seal the result", "seal", []),
  gasMargin: SEAL_GAS_MARGIN,
});
