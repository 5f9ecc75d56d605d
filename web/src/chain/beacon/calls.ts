// A beacon game's transactions, with whatever must go before each.

import { encodeFunctionData, type Hex } from "viem";
import { beaconGameAbi as abi } from "../../generated/abi";
import {
  CLAIM_GAS_MARGIN,
  MAX_CARRIED_ROUNDS,
  MAX_SEALED_TOKENS,
  ROUND_GAS_MARGIN,
  SEAL_GAS_MARGIN,
  STALL_SECONDS,
  TOKEN_GAS_MARGIN,
} from "../../generated/constants";
import { type Choices, tables } from "../../rules";
import type { Game } from "../game";
import { revertOf } from "../problems";
import { send } from "../send";
import type { Call, Events } from "../transact";
import { type Batch, batches, readQueue, signedPrefix } from "./queue";
import { type Beacon, NO_RELAY } from "./rounds";

/** A round must not become overdue while the wallet is open. */
const WALLET_SECONDS = 60;

/** Tells the player why the wallet is about to ask. */
export type Say = (text: string) => void;

/** An estimate prices no sealing for a round that is not the oldest, which it may become. */
const sealingGas = (sealed: Batch[]): bigint =>
  sealed.reduce((gas, { tokens }) => gas + ROUND_GAS_MARGIN + TOKEN_GAS_MARGIN * BigInt(tokens), SEAL_GAS_MARGIN);

async function sealOldest(game: Game, beacon: Beacon, rounds: readonly bigint[]): Promise<void> {
  const oldest = batches(rounds.slice(0, MAX_SEALED_TOKENS)).slice(0, 1);
  const signed = await beacon.signed(oldest[0]?.round ?? 0n);
  if (!signed) throw NO_RELAY;
  const args = [signed.round, signed.signature] as const;
  const data = encodeFunctionData({ abi, functionName: "sealRound", args });
  await send(game, { data, gasMargin: sealingGas(oldest) });
}

/** Seals every token up to `last`, a round at a time. Their rounds must be published. */
export async function sealThrough(
  game: Game,
  beacon: Beacon,
  last: number,
  say: Say = () => undefined,
): Promise<void> {
  for (;;) {
    const [{ sealed, rounds }] = await Promise.all([readQueue(beacon), beacon.readClock()]);
    if (sealed >= last) return;
    say(`First, the escape is stored on the chain: sealing from Miner #${sealed + 1}`);
    await sealOldest(game, beacon, rounds);
  }
}

/** A mint that carries the oldest due rounds. It throws while no relay answers. */
export async function mintCall(
  game: Game,
  beacon: Beacon,
  { turn, nonce, choices }: { turn: number; nonce: Hex; choices: Choices },
  stop: AbortSignal,
  say: Say,
): Promise<Call> {
  for (;;) {
    await beacon.checkAlive();
    const { rounds } = await readQueue(beacon);
    const oldest = batches(rounds.slice(0, MAX_SEALED_TOKENS)).slice(0, MAX_CARRIED_ROUNDS);
    const signed = await signedPrefix(
      beacon,
      oldest.map(({ round }) => round),
    );
    const carried = oldest.slice(0, signed.length);
    const left = rounds[carried.reduce((sum, { tokens }) => sum + tokens, 0)];
    const isOverdue =
      left && beacon.time.peek() + WALLET_SECONDS - beacon.timeOf(left) > STALL_SECONDS;
    if (!isOverdue) {
      const seals = [signed.map((one) => one.round), signed.map((one) => one.signature)] as const;
      const { classId, gender, item } = choices;
      const args = [...seals, BigInt(turn), BigInt(nonce), classId, gender, item] as const;
      const data = encodeFunctionData({ abi, functionName: "sealAndMineAt", args });
      return { data, value: game.mintPrice(item), gasMargin: sealingGas(carried) };
    }
    stop.throwIfAborted();
    say("More Miners are waiting than a mint can seal. Confirm a seal first, for the gas alone");
    await sealOldest(game, beacon, rounds);
  }
}

/** Pays Miner `id`, after sealing its escape and paying each escapee before it. */
export async function claimInOrder(
  game: Game,
  beacon: Beacon,
  id: number,
  say: Say,
): Promise<Events> {
  const pay = (functionName: "claim" | "claimFor", tokenId: bigint): Promise<Events> => {
    const data = encodeFunctionData({ abi, functionName, args: [tokenId] });
    return send(game, { data, gasMargin: CLAIM_GAS_MARGIN });
  };
  await sealThrough(game, beacon, id + tables.lastChamber, say);
  for (;;) {
    try {
      say("Waiting for your wallet and the chain");
      return await pay("claim", BigInt(id));
    } catch (error) {
      const revert = revertOf(error);
      if (revert?.errorName !== "EarlierPrizeUnpaid") throw error;
      const [, earlier] = revert.args;
      say(`Miner #${earlier} escaped earlier, so its owner is paid first. That costs you only gas`);
      await pay("claimFor", earlier).catch((refusal: unknown) => {
        // Someone else has just paid it.
        if (revertOf(refusal)?.errorName !== "PrizeTaken") throw refusal;
      });
    }
  }
}
