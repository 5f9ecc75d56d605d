// The logs that a stream reads, each with its place on the chain.

import type { Hash } from "viem";
import type { Events } from "../../abi.js";
import { LAG_BLOCKS } from "../../generated/constants.js";
import type { GameReader } from "../../reader.js";
import { searchBack, searchOn, topicsOf } from "../../rpc/logs.js";

export type GameLog = Events[number] & { block: bigint; index: number; hash: Hash };

const TOLD = [
  "Transfer",
  "Mined",
  "Sealed",
  "SeasonClosed",
  "FinalePlayed",
  "PrizeWon",
  "Claimed",
  "SecondPrizesPaid",
  "Refunded",
  "PaymentDeferred",
  "Withdrawn",
  "Sponsored",
  "ShutDown",
] as const;

/** How often a range is asked for again, when only another answer shows that its blocks exist. */
const RECHECKS = 3;

async function placed({ node }: GameReader, events: Events): Promise<GameLog[]> {
  const logs: GameLog[] = [];
  for (const event of events.filter(({ removed }) => !removed)) {
    const block = BigInt(event.blockNumber);
    // Some endpoints leave it out.
    const hash = (event.blockHash as Hash | undefined) ?? (await node.block(block)).hash;
    logs.push({ ...event, block, index: Number(event.logIndex), hash });
  }
  return logs.sort((a, b) => Number(a.block - b.block) || a.index - b.index);
}

/**
 * The logs of some blocks from `first` on towards `last`, and the first block to read next. It
 * `isAll` once they reach `last`.
 *
 * A node that lags leaves out the logs of the chain's newest blocks, and does not say so. Those
 * blocks are read back from the end, so that a log in the answer vouches for the blocks before it,
 * and the blocks after the last log are left to be read again.
 */
export async function readLogs(
  game: GameReader,
  { first, last, newest }: { first: bigint; last: bigint; newest: bigint },
): Promise<{ logs: GameLog[]; next: bigint; isAll: boolean }> {
  const filter = { address: game.source.game, topics: [topicsOf(...TOLD)] };
  const settled = newest - LAG_BLOCKS;
  if (last <= settled || first <= settled - LAG_BLOCKS) {
    const { events, to } = await searchOn(
      game.node,
      filter,
      first,
      last < settled ? last : settled,
    );
    return { logs: await placed(game, events), next: to + 1n, isAll: to === last };
  }
  const found: Events[] = [];
  for (let end = last; end >= first;) {
    const answer = await searchBack(game.node, filter, first, end);
    const { from } = answer;
    let { events } = answer;
    // A later range's log vouches only for the node that gave it.
    const isPassed = end > settled && found.some(({ length }) => length > 0);
    for (let asked = 0; isPassed && asked < RECHECKS; asked += 1) {
      const again = await searchBack(game.node, filter, from, end);
      if (again.events.length > events.length) events = again.events;
    }
    found.push(events);
    end = from - 1n;
  }
  const logs = await placed(game, found.flat());
  const read = [first - 1n, settled, logs.at(-1)?.block ?? -1n].reduce((a, b) => (a > b ? a : b));
  return { logs, next: read + 1n, isAll: true };
}
