// What a transaction did, from the game's own events for its account.

import {
  type Address,
  type ContractEventName,
  decodeFunctionData,
  type Hex,
  pad,
  toHex,
} from "viem";
import { type Events, everyAbi } from "@dungeon-miners/sdk/internal/abi";
import type { JobOutcome } from "@dungeon-miners/sdk/internal/generated/protocol";
import { decodeLogs, type Filter, topicsOf } from "@dungeon-miners/sdk/internal/rpc/logs";
import { ask } from "../../rules";
import type { Entry } from "./entry";

type Request = Pick<Entry, "from" | "to" | "data" | "value">;
type Logs = { topics: Hex[]; data: Hex }[];

/** What shows that a call was carried out. */
export interface Deed {
  /** The Miners that the call names. */
  miners: number[];
  /** Finds the transactions that may have done it. */
  topics: Filter["topics"];
  /** A call that can succeed and change nothing has none. */
  isIn?: (outcome: JobOutcome) => boolean;
  /** Whether the player has what was asked for, even if somebody else's transaction did it. */
  isAnyones?: boolean;
}

/** It is read from the call's data, so that an earlier release's record has one too. */
export function deedOf({ from, data, value }: Request): Deed {
  const { functionName, args } = decodeFunctionData({ abi: everyAbi, data });
  const ofMiners = (
    ids: readonly bigint[],
    events: ContractEventName<typeof everyAbi>[],
    isIn?: Deed["isIn"],
  ): Deed => ({
    miners: ids.map(Number),
    topics: [topicsOf(...events), ...ids.slice(0, 1).map((id) => [toHex(id, { size: 32 })])],
    isIn,
  });
  const ofAccount = (topics: Deed["topics"], isIn: Deed["isIn"]): Deed => ({
    miners: [],
    topics: [...topics, pad(from.toLowerCase() as Address)],
    isIn,
  });
  const claim = (id: bigint): Deed => ({
    miners: [Number(id)],
    topics: [topicsOf("Claimed", "SecondPrizesPaid", "Refunded")],
    // Only with seasons does a token hold a second prize, which another token's claim may pay.
    isIn: ({ claims }) =>
      claims.some((paid) => paid.id === Number(id) || functionName === "sealAndClaim"),
    isAnyones: true,
  });
  const hasWorked: Deed["isIn"] = ({ brought, started, trained }) =>
    brought.length + started.length + trained.length > 0;

  // oxlint-disable-next-line switch-exhaustiveness-check -- the site sends no other function
  switch (functionName) {
    case "mine":
    case "mineAt":
    case "sealAndMineAt":
      return ofAccount([topicsOf("Mined"), null], ({ minted }) => minted.length > 0);
    case "claim":
    case "claimFor":
      return claim(args[0]);
    case "sealAndClaim":
      return claim(args[2]);
    case "withdraw":
      return ofAccount([topicsOf("Withdrawn")], ({ paid }) => BigInt(paid) > 0n);
    case "sponsor":
      return ofAccount([topicsOf("Sponsored")], ({ gifts }) =>
        gifts.map(BigInt).includes(BigInt(value)),
      );
    case "closeSeason":
      return ofMiners([], ["SeasonClosed"], ({ closed }) => closed.length > 0);
    case "shutDown":
      return ofMiners([], ["ShutDown"], ({ hasShutDown }) => hasShutDown);
    case "setApprovalForAll":
      return ofAccount([topicsOf("ApprovalForAll")], ({ approved }) => approved);
    case "startTask":
      return ofMiners([args[0]], ["TaskStarted"], hasWorked);
    case "collect":
    case "collectWith":
      return ofMiners([args[0]], ["Collected", "Trained"], hasWorked);
    case "collectAndStart":
      return ofMiners(args[0], ["Collected", "TaskStarted"], hasWorked);
    case "draw":
    case "train":
      return ofMiners([args[0]], ["DrawStarted", "TrainingStarted"], (it) => it.begun.length > 0);
    case "upgrade":
      return ofMiners([args[0]], ["Upgraded"], ({ upgraded }) => upgraded.length > 0);
    case "fixRound":
      return ofMiners([args[0]], ["ActionRoundFixed"]);
    default:
      return ofMiners([], ["Sealed", "FinalePlayed", "RoundFixed"]);
  }
}

/** `logs` are those of the contract that all the requests called, from one account. */
export function outcomeIn(requests: [Request, ...Request[]], logs: Logs): JobOutcome {
  const [{ from: account, to: address }] = requests;
  return ask("jobOutcome", {
    receipts: {
      account,
      contracts: [address],
      miners: requests.flatMap((request) => deedOf(request).miners),
      logs: logs.map(({ topics, data }) => ({ address, topics, data })),
    },
  });
}

const logsOf = ({ outcome }: Entry): Logs => (outcome?.kind === "landed" ? outcome.logs : []);

/** What an entry, or the batches of one job, did. It is empty until they have landed. */
export const reportOf = (...entries: [Entry, ...Entry[]]): JobOutcome =>
  outcomeIn(entries, entries.flatMap(logsOf));

/** All that its contract logged. In a bundle, some of that may be another account's. */
export const eventsOf = (entry: Entry): Events => decodeLogs(logsOf(entry));
