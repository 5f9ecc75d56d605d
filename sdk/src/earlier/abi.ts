// What the contracts of releases 0.1.0 and 0.2.0 have, and later ones don't.

import { parseAbi } from "viem";

export const earlierAbi = parseAbi([
  "function seal()",
  "function unsealedBlock() view returns (uint64)",
  "function usesBeacon() view returns (bool)",
  "function collect(uint256 tokenId)",
  "event BlockSealed(uint64 indexed blockNumber, bytes32 hash)",
  "error RoundOverdue(uint64 round)",
  "error EarlierPrizeUnpaid(uint256 tokenId, uint256 earlierId)",
  "error RunNotSealed(uint256 tokenId)",
  "error OutcomePending(uint256 tokenId)",
]);

export const earlierExpeditionsAbi = parseAbi([
  "struct Outcome { uint8 kind; uint64 id; uint32 amount; bool ticket; }",
  "function outcomeOf(uint256 tokenId) view returns (Outcome)",
]);

export const earlierTrainingAbi = parseAbi([
  "struct Hero { uint8[8] pieces; uint32 power; uint32 minerPower; bool isSuper; uint32 trainings; uint64 round; uint8 dungeon; }",
  "function outcomeOf(uint256 tokenId) view returns (Hero)",
]);

/** The events that a result is told from. */
export const EARLIER_EVENTS = ["BlockSealed"];

export const NOTHING_NEW_WORDS = [
  "Nothing new can begin here",
  "This contract is from an earlier release. It takes each result from a block's hash, and the " +
    "result is lost, with what it cost, unless someone stores that hash in time. So this site " +
    "begins no task, draw or training on it. What is open can still be collected.",
] as const;

export const NOT_SEALED = [
  "The newest Miner is not sealed yet",
  "No mint can follow it until the chain makes another block, which a seal does. Nothing was paid.",
] as const;

/** Each of these errors ends when the next block knows the newest block's hash. */
export const EARLIER_REFUSALS: Record<string, [headline: string, advice: string]> = {
  NotSealed: [...NOT_SEALED],
  RunNotSealed: [
    "This Miner's run is not final yet",
    "It ended on the newest mint, whose hash the game has not stored. Try again, and the site seals it.",
  ],
  OutcomePending: ["The result is not known yet", "It comes with the next block."],
};

/** Those of 0.2.0's beacon game. */
export const ORDERED_REFUSALS: typeof EARLIER_REFUSALS = {
  RoundOverdue: [
    "Earlier Miners must be sealed first",
    "Mints pause while one has waited too long. Nothing was paid. Try again, and the site seals it.",
  ],
  EarlierPrizeUnpaid: [
    "An earlier Miner must be paid first",
    "Try again, and the site pays it before yours. Your prize stays yours.",
  ],
};
