// What the Expeditions page reads.

import type { Address } from "viem";
import type { expeditionsAbi } from "../../generated/abi";
import { MAX_RELICS_PAGE } from "../../generated/constants";
import { entry, tables } from "../../rules";
import type { Amount } from "../../rules/items";
import type { Result } from "../contract";
import { searchItems } from "../earlier/log-search";
import type { GameReader } from "../reader";
import type { Searching } from "../rpc/logs";
import { unlessRevert } from "../rpc/node";
import type { View } from "../rpc/views";
import type { ExpeditionsContract, Reading } from "./contracts";
import type { Roll } from "./rolls";

export type Outcome = Result<typeof expeditionsAbi, "outcomeWith">;

export type Expedition = Result<typeof expeditionsAbi, "getExpedition"> &
  Roll<Outcome> & { purse: Amount[] };

const PURSE = [...tables.expeditions.resources.map(({ id }) => id), tables.expeditions.ticket];
/** An endpoint could make the list of relics endless. */
const MAX_RELICS = 200 * MAX_RELICS_PAGE;

/** An account's resources and tickets. */
export function purseOf({ view }: ExpeditionsContract, owner: Address): View<Amount[]> {
  const { decode, ...call } = view("balanceOfBatch", [PURSE.map(() => owner), PURSE.map(BigInt)]);
  return {
    ...call,
    decode: (output) =>
      decode(output).map((amount, index) => ({ id: entry(PURSE, index), amount })),
  };
}

export function expeditionOf(
  game: GameReader,
  contract: ExpeditionsContract,
  miner: { id: number; owner: Address },
): Reading<Expedition> {
  const id = BigInt(miner.id);
  const [expedition, purse] = [
    contract.view("getExpedition", [id]),
    purseOf(contract, miner.owner),
  ];
  const read = async (): Promise<Expedition> => {
    const results = await game.readViews([expedition, purse]);
    const state = results.require(expedition);
    const roll = await contract.rolls.roll(id, state.round, (signature) =>
      contract.read("outcomeWith", [id, signature]),
    );
    return { ...state, ...roll, purse: results.require(purse) };
  };
  return { views: [expedition, purse, ...contract.rolls.watched(id)], read };
}

/** The ids of an account's relics. */
export async function readRelics(
  game: GameReader,
  { address, read }: ExpeditionsContract,
  owner: Address,
  searching: Searching,
): Promise<number[]> {
  const received: bigint[] = [];
  while (received.length < MAX_RELICS) {
    const page = await read("relicsReceived", [owner, BigInt(received.length)]).catch(unlessRevert);
    received.push(...(page ?? (await searchItems(game, address, owner, searching))));
    if (!page || page.length < MAX_RELICS_PAGE) break;
  }
  const relics = [...new Set(received)].filter((id) => !PURSE.includes(Number(id)));
  const held: number[] = [];
  while (relics.length > 0) {
    const ids = relics.splice(0, MAX_RELICS_PAGE);
    const amounts = await read("balanceOfBatch", [ids.map(() => owner), ids]);
    held.push(...ids.filter((_, index) => amounts[index]).map(Number));
  }
  return held;
}
