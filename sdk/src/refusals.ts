// Plain words for the contracts' errors.

import type { ContractErrorName } from "viem";
import type { expeditionsAbi, gameAbi, trainingAbi } from "./generated/abi.js";
import type { JobRefusal } from "./generated/protocol.js";
import { type Amount, amountsOf, amountText } from "./rules/items.js";
import type { Revert } from "./abi.js";
import {
  EARLIER_REFUSALS,
  type earlierAbi,
  NOTHING_NEW_WORDS,
  ORDERED_REFUSALS,
} from "./earlier/abi.js";

/** These tell a page how to go on: by mining again, or by agreeing to a job's quote. */
export type RefusalKind = "stale" | "quote";

type Explanation = [headline: string, advice: string, kind?: RefusalKind];
/** The errors that are the expansions' alone. Of the game's, a player can meet only some. */
type Name = Exclude<
  ContractErrorName<typeof expeditionsAbi> | ContractErrorName<typeof trainingAbi>,
  ContractErrorName<typeof gameAbi> | ContractErrorName<typeof earlierAbi>
>;

export const PRIZE_GONE = "This prize is gone";

export const NO_RELAY_WORDS = [
  "No relay of the beacon is answering",
  "Results come from the beacon's rounds, so nothing is sent until one answers. Nothing was paid, " +
    "and nothing is lost by waiting.",
] as const;

export const SHUT_DOWN = [
  "This game has been shut down",
  "Its beacon stopped, so it takes no more mints. Prizes and refunds can be claimed at any time.",
] as const;

const misdeployed = (why: string): Explanation => [
  "This contract was not deployed properly",
  `${why} Tell whoever runs this site.`,
];

const unknown = (what: string): Explanation => [
  `There is no such ${what}`,
  "This page and the contract disagree. Reload, and tell whoever runs this site if it goes on.",
];

/** The type makes a new error of an expansion fail the build until it has its words. */
const EXPLANATIONS: Record<Name, Explanation> & Record<string, Explanation> = {
  ...EARLIER_REFUSALS,
  ...ORDERED_REFUSALS,
  PrizeTaken: [PRIZE_GONE, "It has been claimed already."],
  WrongTurn: [
    "This nonce's turn is over",
    "Your account has minted since it was found. The game refuses it, and takes no payment.",
    "stale",
  ],
  GameShutDown: [...SHUT_DOWN],
  TooEarly: [
    "It is too early for that",
    "A mint or a seal has just put it off. Nothing was changed.",
  ],
  EmptySeason: ["The season is closed already", "Somebody else has just done it."],
  NothingAwaited: ["The game awaits no round", "So the beacon has not failed it, and it goes on."],
  OwnerMustClaim: ["Only its owner can claim this", "The money stays with the Miner until then."],
  InvalidSignature: [
    "The beacon refused a round's signature",
    "Too little gas does this too. Try again, with the gas that this site sets.",
  ],
  BeaconFailed: [
    "The beacon's contract did not answer",
    "Its program may have expired. Nothing is lost: anyone can activate it again.",
  ],
  BlockReadFailed: [
    "The chain did not tell of its blocks",
    "Nothing was changed. Try again later.",
  ],
  InvalidSeals: ["The call carried too many rounds", "Reload, and try again."],
  UseMineAt: ["This game mints another way", "Reload, and try again."],
  NotEscaped: ["This Miner has nothing to claim", "It has won no prize, or has been paid."],
  ERC721IncorrectOwner: ["This Miner is not yours", "Connect the account that owns it."],
  NothingOwed: ["Nothing is owed", "It may have been withdrawn already."],
  PaymentFailed: ["That address refuses payments", "Withdraw to another one."],
  ERC721NonexistentToken: ["There is no such Miner", "Check its number."],
  NotMinerOwner: ["This Miner is not yours", "Connect the account that owns it."],
  RunNotOver: ["This Miner is still in the dungeon", "Come back when it has died or escaped."],
  ActionOpen: ["This Miner is busy", "Collect what it has begun first. No resources were spent."],
  NoOpenAction: ["There is nothing to collect", "It may have been collected already."],
  AwaitingRound: [
    "The result is not known yet",
    "It comes with a round of the beacon, which this page is waiting for.",
  ],
  TaskNotOver: ["The task is not over", "Collect it when the countdown has ended."],
  ToolsCooling: ["The tools are cooling down", "No task can begin until the countdown has ended."],
  WrongRarity: [
    "That upgrade is not the next one",
    "It may be bought already. Nothing was burned.",
  ],
  DungeonMoved: [
    "Someone trained there first",
    "That laid out a new hoard, so your training was not begun and no resources were spent. " +
      "Look at the new grade before you train.",
  ],
  ERC1155InsufficientBalance: ["You have too little", "Expeditions bring more."],
  ERC1155MissingApprovalForAll: [
    "Training needs your approval",
    "It pays by burning your resources, which you allow once. It can burn them only when you " +
      "yourself train.",
  ],
  ERC1155InvalidReceiver: [
    "Your account refuses these tokens",
    "It is a contract that takes no ERC-1155 tokens. Move the Miner to another, and collect there.",
  ],
  ERC1155InvalidSender: ["Those tokens have no holder", "The zero address can't send or burn."],
  ERC1155InvalidOperator: ["That approval is not allowed", "The zero address can't be approved."],
  ERC1155InvalidArrayLength: ["The request is uneven", "It needs one amount for each token."],
  InvalidTask: unknown("task"),
  InvalidAsset: unknown("tool"),
  InvalidRarity: unknown("rarity"),
  InvalidDungeon: unknown("dungeon"),
  InvalidSlot: unknown("slot"),
  InvalidPiece: unknown("piece"),
  UnknownItem: unknown("item"),
  InvalidGame: misdeployed("It was given no game."),
  InvalidExpeditions: misdeployed("It was given no expeditions contract."),
  NotConstructed: misdeployed("Its constructor has not run."),
  CallFailed: [
    "A contract that this one needs did not answer",
    "Its program may have expired. Nothing is lost: anyone can activate it again.",
  ],
};

/** The contracts' error that says the same as each of the rules' refusals. */
const SAME_ERRORS = {
  shutDown: "GameShutDown",
  noSeasons: "EmptySeason",
  emptySeason: "EmptySeason",
  tooEarly: "TooEarly",
  notOwner: "NotMinerOwner",
  noPrize: "NotEscaped",
  alreadyPaid: "PrizeTaken",
  ownerMustClaim: "NotMinerOwner",
  runNotOver: "RunNotOver",
  actionOpen: "ActionOpen",
  nothingToCollect: "NoOpenAction",
  taskNotOver: "TaskNotOver",
  cooling: "ToolsCooling",
} as const;

/** An error's words. They name the Miner that they are about, as it may be one of many. */
function wordsFor(errorName: string, id?: unknown): [headline: string, advice: string] {
  const [headline, advice] = EXPLANATIONS[errorName] ?? [
    "The game refused",
    `It said ${errorName}.`,
  ];
  if (typeof id !== "number" && typeof id !== "bigint") return [headline, advice];
  return [headline, `Miner #${id}: ${advice.charAt(0).toLowerCase()}${advice.slice(1)}`];
}

const shortOf = (amounts: Amount[]): [headline: string, advice: string] => {
  const [headline, advice] = wordsFor("ERC1155InsufficientBalance");
  const list = new Intl.ListFormat("en").format(amounts.map(amountText));
  return [headline, `You are short of ${list}. ${advice}`];
};

/** Why the rules begin no job. */
export function jobRefusal(why: JobRefusal): readonly [headline: string, advice: string] {
  if (why.kind === "noRelay") return NO_RELAY_WORDS;
  if (why.kind === "cannotBegin") return NOTHING_NEW_WORDS;
  if (why.kind === "lacks") return shortOf(amountsOf(why.short));
  return wordsFor(SAME_ERRORS[why.kind], "id" in why && why.id);
}

export function refusal(revert: Revert): Explanation {
  const { errorName, abiItem, args } = revert;
  if (revert.errorName === "ERC1155InsufficientBalance") {
    const [, balance, needed, id] = revert.args;
    try {
      return shortOf([{ id: Number(id), amount: needed - balance }]);
    } catch {
      // An endpoint may name an item that the rules lack.
    }
  }
  const inputs: readonly { name?: string }[] = "inputs" in abiItem ? abiItem.inputs : [];
  const id = inputs[0]?.name === "tokenId" && args?.[0];
  return [...wordsFor(errorName, id), EXPLANATIONS[errorName]?.[2]];
}
