// The transactions of 0.2.0's beacon game, with whatever must go before each.

import {
  CLAIM_GAS_MARGIN,
  MAX_SEALED_TOKENS,
  ROUND_GAS_MARGIN,
  SEAL_GAS_MARGIN,
  TOKEN_GAS_MARGIN,
} from "../../generated/constants";
import { tables } from "../../rules";
import { NO_RELAY, STUCK } from "../beacon/rounds";
import type { Attempt } from "../mint/attempt";
import { claimCall, ownPrize } from "../prizes/in-order";
import { revertOf } from "../problems";
import type { Call } from "../sending/entry";
import { type Operation, send } from "../sending/send";
import { type Batch, batches, type Queue, readQueue } from "./ordered-queue";

const MAX_CARRIED_ROUNDS = 8;
/** A mint reverts while a round that it leaves unsealed is older than this. */
export const STALL_SECONDS = 600;
/** A round must not become overdue while the wallet is open. */
const WALLET_SECONDS = 60;

/** An estimate prices no sealing for a round that is not the oldest, which it may become. */
const sealingGas = (sealed: Batch[]): bigint =>
  sealed.reduce(
    (gas, { tokens }) => gas + ROUND_GAS_MARGIN + TOKEN_GAS_MARGIN * BigInt(tokens),
    SEAL_GAS_MARGIN,
  );

/** Every loop of seals ends, since each must shorten the queue. */
async function sealOldest(operation: Operation, { sealed, rounds }: Queue): Promise<void> {
  const { game } = operation;
  const oldest = batches(rounds.slice(0, MAX_SEALED_TOKENS)).slice(0, 1);
  const signed = await (await game.beacon()).signed(oldest[0]?.round ?? 0n);
  if (!signed) throw NO_RELAY;
  const label = `Seal from Miner #${sealed + 1}`;
  const call = game.call(label, "sealRound", [signed.round, signed.signature]);
  await send(operation, { ...call, gasMargin: sealingGas(oldest) });
  if ((await game.read("sealedSupply", [])) <= sealed) throw STUCK;
}

/** Seals every token up to `last`, a round at a time. Their rounds must be published. */
export async function sealThrough(operation: Operation, last: number): Promise<void> {
  const beacon = await operation.game.beacon();
  for (;;) {
    await beacon.readClock();
    const queue = await readQueue(operation.game);
    if (queue.sealed >= last) return;
    operation.say("First, the end of the run is stored on the chain, for the gas alone");
    await sealOldest(operation, queue);
  }
}

/** A mint that carries the oldest due rounds. It throws while no relay answers. */
export async function mintCall(
  operation: Operation,
  { turn = 0, nonce, choices }: Attempt,
): Promise<Call> {
  const beacon = await operation.game.beacon();
  for (;;) {
    await beacon.checkAlive();
    const queue = await readQueue(operation.game);
    const { rounds } = queue;
    const oldest = batches(rounds.slice(0, MAX_SEALED_TOKENS)).slice(0, MAX_CARRIED_ROUNDS);
    const signed = await beacon.signedPrefix(oldest.map(({ round }) => round));
    const carried = oldest.slice(0, signed.length);
    const left = rounds[carried.reduce((sum, { tokens }) => sum + tokens, 0)];
    const isOverdue =
      left && beacon.time.peek() + WALLET_SECONDS - beacon.timeOf(left) > STALL_SECONDS;
    if (!isOverdue) {
      const seals = [signed.map((one) => one.round), signed.map((one) => one.signature)] as const;
      const { classId, gender, item } = choices;
      const args = [...seals, BigInt(turn), BigInt(nonce), classId, gender, item] as const;
      const call = operation.game.call("Mint", "sealAndMineAt", args);
      return { ...call, gasMargin: sealingGas(carried) };
    }
    operation.say(
      "More Miners are waiting than a mint can seal. Confirm a seal first, for the gas alone",
    );
    await sealOldest(operation, queue);
  }
}

/** Pays Miner `id`, once its escape is sealed and each escapee before it is paid. */
export async function claimInTurn(operation: Operation, id: number): Promise<void> {
  const { game, say } = operation;
  const call = claimCall(game, id, ownPrize(game, id).first);
  await sealThrough(operation, id + tables.lastChamber);
  // Each turn pays a later Miner than the last, so it ends.
  for (let paid = 0n; ;) {
    try {
      say();
      await send(operation, call);
      return;
    } catch (error) {
      const revert = revertOf(error);
      if (revert?.errorName !== "EarlierPrizeUnpaid") throw error;
      const [, earlier] = revert.args;
      if (earlier <= paid || earlier >= id) throw error;
      paid = earlier;
      say(`Miner #${earlier} escaped earlier, so its owner is paid first. That costs you only gas`);
      const payment = game.call(`Pay Miner #${earlier}'s owner`, "claimFor", [earlier]);
      await send(operation, { ...payment, gasMargin: CLAIM_GAS_MARGIN }).catch(
        (refusal: unknown) => {
          // Someone else has just paid it.
          if (revertOf(refusal)?.errorName !== "PrizeTaken") throw refusal;
        },
      );
    }
  }
}
