// What the Expeditions page reads.

import type { Address } from "viem";
import { getContractEvents } from "viem/actions";
import { expeditionsAbi } from "../generated/abi";
import { tables } from "../rules";
import type { Amount } from "../rules/items";
import { chainTime } from "./clock";
import type { Result } from "./contract";
import { type ExpeditionsContract, noOutcome, type Roll, rollOf } from "./expansions";
import type { Game } from "./game";

export type Outcome = Result<typeof expeditionsAbi, "outcomeOf">;

export type Expedition = Result<typeof expeditionsAbi, "getExpedition"> &
  Roll<Outcome> & {
    unsealedBlock: bigint;
    purse: Amount[];
    /** The chain's time, in seconds. */
    time: number;
  };

const PURSE = [...tables.expeditions.resources.map(({ id }) => id), tables.expeditions.ticket];

async function balances(
  { read }: ExpeditionsContract,
  owner: Address,
  ids: number[],
): Promise<Amount[]> {
  const amounts = await read("balanceOfBatch", [ids.map(() => owner), ids.map(BigInt)]);
  return ids.map((id, index) => ({ id, amount: amounts[index] ?? 0n }));
}

/** An account's resources and tickets. */
export const readPurse = (contract: ExpeditionsContract, owner: Address): Promise<Amount[]> =>
  balances(contract, owner, PURSE);

export async function readExpedition(
  game: Game,
  contract: ExpeditionsContract,
  { id, owner }: { id: number; owner: Address },
): Promise<Expedition> {
  const [state, outcome, unsealedBlock, purse, time] = await Promise.all([
    contract.read("getExpedition", [BigInt(id)]),
    game.beacon ? undefined : contract.read("outcomeOf", [BigInt(id)]).catch(noOutcome),
    contract.read("unsealedBlock", []),
    readPurse(contract, owner),
    game.beacon?.readClock() ?? chainTime(game.rpc),
  ]);
  const roll = game.beacon
    ? await rollOf(game.beacon, state.startBlock, (signature) =>
        contract.read("outcomeWith", [BigInt(id), signature]),
      )
    : { outcome };
  return { ...state, ...roll, unsealedBlock, purse, time };
}

/** The ids of an account's relics. ERC-1155 lists none, so they are found by their transfers. */
export async function readRelics(
  game: Game,
  contract: ExpeditionsContract,
  owner: Address,
): Promise<number[]> {
  const filter = {
    address: contract.address,
    abi: expeditionsAbi,
    args: { to: owner },
    fromBlock: game.source.block,
    strict: true,
  } as const;
  const [singles, batches] = await Promise.all([
    getContractEvents(game.rpc, { ...filter, eventName: "TransferSingle" }),
    getContractEvents(game.rpc, { ...filter, eventName: "TransferBatch" }),
  ]);
  // Anyone can send none of any id, so only what really arrived counts.
  const received = [
    ...singles.flatMap(({ args }) => (args.value > 0n ? [args.id] : [])),
    ...batches.flatMap(({ args }) => args.ids.filter((_, index) => args.values[index])),
  ];
  const relics = [...new Set(received.map(Number))].filter((id) => !PURSE.includes(id));
  const items = await balances(contract, owner, relics);
  return items.filter(({ amount }) => amount > 0).map(({ id }) => id);
}
