// Expansions whose actions roll from the hash of the block that they began in. A result is lost
// unless that hash is stored in time, so this site only finishes the actions that are open.

import {
  type Address,
  concat,
  decodeFunctionData,
  type Hex,
  keccak256,
  toHex,
  zeroHash,
} from "viem";
import { NO_TASK, SEAL_GAS_MARGIN } from "../../generated/constants";
import { everyAbi } from "../abi";
import type { Call } from "../calls/call";
import { type Contract, contractAt } from "../contract";
import type { Rolls } from "../expansions/rolls";
import { Problem } from "../problems";
import type { GameReader } from "../reader";
import type { View } from "../rpc/views";
import type { Entry } from "../sending/entry";
import { eventsOf } from "../sending/report";
import { earlierAbi, earlierExpeditionsAbi, earlierTrainingAbi, NOTHING_NEW_WORDS } from "./abi";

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

/** Whether a collected training was lost. Its time may have run out while the wallet was open. */
export function wasLost(collection: Entry): boolean {
  const { intent } = collection;
  if (intent.kind !== "collect") return false;
  const closedEmpty = eventsOf(collection).some(
    ({ eventName, args }) =>
      eventName === "BlockSealed" &&
      args.hash === zeroHash &&
      String(args.blockNumber) === intent.block,
  );
  return !!intent.isLost || closedEmpty;
}

function beginsAction(data: Hex): boolean {
  const { functionName, args } = decodeFunctionData({ abi: everyAbi, data });
  if (functionName === "collectAndStart") return args[1].some((task) => task !== NO_TASK);
  return ["startTask", "draw", "train"].includes(functionName);
}

/** Whether a recorded transaction begins such an action. Only an earlier site records those. */
export const beginsOnBlockHash = async (game: GameReader, { to, data }: Entry): Promise<boolean> =>
  beginsAction(data) && !!(await blockHashRolls(game, to));
