// Who held some tokens at an earlier block, with no state of that block.

import { type Address, toHex } from "viem";
import type { GameReader } from "../../reader.js";
import { searchBack, searchOn, topicsOf } from "../../rpc/logs.js";

/**
 * Who held each token as `block` began, given `present`, their owners of now. The transfer before
 * that tells, and so does the first since, so both are searched for until either side has them all.
 */
export async function ownersBefore(
  { node, source }: GameReader,
  block: bigint,
  present: Map<number, Address>,
): Promise<Map<number, Address>> {
  const [owners, newest] = [new Map<number, Address>(), node.height.block];
  const ids = [...present.keys()].map((id) => toHex(id, { size: 32 }));
  const filter = { address: source.game, topics: [topicsOf("Transfer"), null, null, ids] };
  const note = (id: bigint, owner: Address): void => {
    if (!owners.has(Number(id))) owners.set(Number(id), owner);
  };
  for (let [back, on] = [block - 1n, block]; on <= newest && owners.size < present.size;) {
    const later = await searchOn(node, filter, on, newest);
    for (const { eventName, args } of later.events) {
      if (eventName === "Transfer") note(args.tokenId, args.from);
    }
    on = later.to + 1n;
    if (on > newest || back < source.block) continue;
    const earlier = await searchBack(node, filter, source.block, back);
    for (const { eventName, args } of earlier.events.reverse()) {
      if (eventName === "Transfer") note(args.tokenId, args.to);
    }
    back = earlier.from - 1n;
  }
  return new Map([...present, ...owners]);
}
