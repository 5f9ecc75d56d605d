// What the Expeditions page reads.

import type { Address } from "viem";
import type { expeditionsAbi } from "../generated/abi.js";
import { MAX_RELICS_PAGE } from "../generated/constants.js";
import { entry, tables } from "../rules.js";
import type { Amount } from "../rules/items.js";
import type { Result } from "../contract.js";
import { searchItems } from "../earlier/log-search.js";
import type { GameReader } from "../reader.js";
import type { Searching } from "../rpc/logs.js";
import { unlessRevert } from "../rpc/node.js";
import type { View } from "../rpc/views.js";
import type { ExpeditionsContract, Reading } from "./contracts.js";
import type { Roll } from "./rolls.js";

export type Outcome = Result<typeof expeditionsAbi, "outcomeWith">;

export type Expedition = Result<typeof expeditionsAbi, "getExpedition"> &
  Roll<Outcome> & { purse: Amount[] };

const purseIds = (): number[] => [
  ...tables.expeditions.resources.map(({ id }) => id),
  tables.expeditions.ticket,
];
/** An endpoint could make the list of relics endless. */
const MAX_RELICS = 200 * MAX_RELICS_PAGE;

/** An account's resources and tickets. */
export function purseOf({ view }: ExpeditionsContract, owner: Address): View<Amount[]> {
  const ids = purseIds();
  const { decode, ...call } = view("balanceOfBatch", [ids.map(() => owner), ids.map(BigInt)]);
  return {
    ...call,
    decode: (output) => decode(output).map((amount, index) => ({ id: entry(ids, index), amount })),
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
  const relics = [...new Set(received)].filter((id) => !purseIds().includes(Number(id)));
  const held: number[] = [];
  while (relics.length > 0) {
    const ids = relics.splice(0, MAX_RELICS_PAGE);
    const amounts = await read("balanceOfBatch", [ids.map(() => owner), ids]);
    held.push(...ids.filter((_, index) => amounts[index]).map(Number));
  }
  return held;
}
