// The logs that need no replay.

import type { Address } from "viem";
import type { Happening } from "./events.js";
import type { GameLog } from "./logs.js";

type Claim = Extract<Happening, { type: "claim" }>;

const paid = (of: Claim["of"], id: bigint, to: Address, amount: bigint): Claim[] =>
  amount > 0n ? [{ type: "claim", id: Number(id), to, amount, of }] : [];

export function plainly({ eventName, args }: GameLog): Happening[] {
  if (eventName === "SeasonClosed") {
    return [{ type: "close", season: Number(args.season), lastId: Number(args.lastId) }];
  }
  if (eventName === "PrizeWon") {
    const [id, secondId] = [Number(args.tokenId), Number(args.secondTokenId)];
    return [{ type: "prize", id, amount: args.first, secondId, secondAmount: args.second }];
  }
  if (eventName === "Claimed") {
    return [
      ...paid("prize", args.tokenId, args.winner, args.first),
      ...paid("secondPrize", args.secondTokenId, args.secondWinner, args.second),
    ];
  }
  if (eventName === "SecondPrizesPaid")
    return paid("secondPrize", args.tokenId, args.owner, args.amount);
  if (eventName === "Refunded") return paid("refund", args.tokenId, args.owner, args.amount);
  if (eventName === "PaymentDeferred") return [{ type: "deferred", ...args }];
  if (eventName === "Withdrawn") return [{ type: "withdrawal", ...args }];
  if (eventName === "Sponsored") return [{ type: "gift", from: args.sponsor, amount: args.amount }];
  return eventName === "ShutDown" ? [{ type: "shutDown" }] : [];
}
