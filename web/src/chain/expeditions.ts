// What the Expeditions page reads.

import type { Address } from "viem";
import type { expeditionsAbi } from "../generated/abi";
import { MAX_RELICS_PAGE } from "../generated/constants";
import { tables } from "../rules";
import type { Amount } from "../rules/items";
import type { Result } from "./contract";
import { type ExpeditionsContract, type Reading, type Roll, rollOf } from "./expansions";
import type { Game } from "./game";
import type { Searching } from "./history/kept";
import { itemsReceived } from "./history/relics";
import { type Probed, probesOf, required } from "./probes";

export type Outcome = Result<typeof expeditionsAbi, "outcomeOf">;

export type Expedition = Result<typeof expeditionsAbi, "getExpedition"> &
  Roll<Outcome> & { unsealedBlock: bigint; purse: Amount[] };

const PURSE = [...tables.expeditions.resources.map(({ id }) => id), tables.expeditions.ticket];

/** An account's resources and tickets. */
export function purseOf({ view }: ExpeditionsContract, owner: Address): Probed<Amount[]> {
  const items = PURSE.map((id) => ({ id, balance: view("balanceOf", [owner, BigInt(id)]) }));
  return {
    probes: probesOf(items.map(({ balance }) => balance)),
    in: (words) => items.map(({ id, balance }) => ({ id, amount: required(balance, words) })),
  };
}

export function expeditionOf(
  game: Game,
  contract: ExpeditionsContract,
  { id, owner }: { id: number; owner: Address },
): Reading<Expedition> {
  const expedition = contract.view("getExpedition", [BigInt(id)]);
  const outcome = contract.view("outcomeOf", [BigInt(id)]);
  const [unsealed, purse] = [contract.view("unsealedBlock", []), purseOf(contract, owner)];
  const views = [expedition, unsealed, purse, ...(game.beacon ? [] : [outcome])];
  const read = async (): Promise<Expedition> => {
    const words = await game.glance(views);
    const state = required(expedition, words);
    const roll = game.beacon
      ? await rollOf(game.beacon, state.startBlock, (signature) =>
          contract.read("outcomeWith", [BigInt(id), signature]),
        )
      : { outcome: outcome.in(words) };
    return {
      ...state,
      ...roll,
      unsealedBlock: required(unsealed, words),
      purse: required(purse, words),
    };
  };
  return { views, read };
}

/** The ids of an account's relics. */
export async function readRelics(
  game: Game,
  { address, read }: ExpeditionsContract,
  owner: Address,
  searching: Searching,
): Promise<number[]> {
  const received = await itemsReceived(game, address, owner, searching);
  const relics = received.filter((id) => !PURSE.includes(Number(id)));
  const held: number[] = [];
  while (relics.length > 0) {
    const ids = relics.splice(0, MAX_RELICS_PAGE);
    const amounts = await read("balanceOfBatch", [ids.map(() => owner), ids]);
    held.push(...ids.filter((_, index) => amounts[index]).map(Number));
  }
  return held;
}
