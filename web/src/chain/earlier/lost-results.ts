// What the journal's entries tell of actions that roll from a block's hash.

import { decodeFunctionData, type Hex, zeroHash } from "viem";
import { everyAbi } from "@dungeon-miners/sdk/internal/abi";
import { blockHashRolls } from "@dungeon-miners/sdk/internal/earlier/block-hashes";
import { NO_TASK } from "@dungeon-miners/sdk/internal/generated/constants";
import type { GameReader } from "@dungeon-miners/sdk/internal/reader";
import type { Entry } from "../sending/entry";
import { eventsOf } from "../sending/report";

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
