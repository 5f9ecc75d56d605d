// The transactions of a game with seasons. Each works from the head of the queue.

import type { Hex } from "viem";
import {
  CLAIM_GAS_MARGIN,
  MAX_SEALED_TOKENS,
  OVERDUE_SECONDS,
  SEAL_GAS_MARGIN,
} from "../../generated/constants";
import type { Load } from "../../generated/protocol";
import { ask } from "../../rules";
import { type Beacon, NO_RELAY, STUCK } from "../beacon/rounds";
import type { Game } from "../game";
import type { Attempt } from "../mint/attempt";
import { claimLabel } from "../prizes";
import type { Call } from "../sending/entry";
import { type Operation, sealCall, send } from "../sending/send";
import { type Queue, QUEUE_PAGE } from "./ledger";
import { comingWins } from "./standing";

const ANY_ROUND = BigInt(Number.MAX_SAFE_INTEGER);

/** What one call carries. `isWhole` if that leaves none of the wanted rounds behind. */
interface Cargo {
  seals: readonly [rounds: bigint[], signatures: Hex[]];
  gasMargin: bigint;
  isWhole: boolean;
}

const readQueue = ({ read }: Game): Promise<Queue> => read("getQueue", [QUEUE_PAGE]);

const loadOf = (queue: Queue, lastRound: bigint): Load =>
  ask("load", {
    queue: queue.map(({ round, tokenId }): [number, number] => [Number(round), Number(tokenId)]),
    lastRound: Number(lastRound),
  });

/** How many calls it takes to seal every entry of `queue` that has a round. */
export function sealsNeeded(queue: Queue): number {
  const entries = Math.min(MAX_SEALED_TOKENS, loadOf(queue, ANY_ROUND).entries);
  return entries === 0 ? 0 : 1 + sealsNeeded(queue.slice(entries));
}

/** The oldest rounds of `queue` up to `lastRound`, as far as a relay has them. */
async function cargoOf(beacon: Beacon, queue: Queue, lastRound: bigint): Promise<Cargo> {
  const signed = await beacon.signedPrefix(loadOf(queue, lastRound).rounds.map(BigInt));
  const { entries, gasMargin } = loadOf(queue, signed.at(-1)?.round ?? 0n);
  const next = queue[Math.min(entries, MAX_SEALED_TOKENS)]?.round ?? 0n;
  return {
    seals: [signed.map(({ round }) => round), signed.map(({ signature }) => signature)],
    gasMargin: BigInt(gasMargin),
    isWhole: next === 0n || next > lastRound || beacon.timeOf(next) > beacon.time.peek(),
  };
}

const sealRounds = ({ call }: Game, label: string, { seals, gasMargin }: Cargo): Call => ({
  ...call(label, "sealRounds", [...seals]),
  gasMargin,
});

/** Seals what one call can't carry of the published rounds up to `lastRound`, and returns the rest. */
async function lighten(operation: Operation, lastRound: bigint): Promise<Cargo> {
  const { game, say } = operation;
  const beacon = await game.beacon();
  await beacon.readClock();
  // It ends, since each seal must move the queue.
  for (let queue = await readQueue(game); ;) {
    const cargo = await cargoOf(beacon, queue, lastRound);
    if (cargo.isWhole) return cargo;
    if (cargo.seals[0].length === 0) throw NO_RELAY;
    say("More rounds are waiting than one call can carry. Confirm a seal first, for the gas alone");
    await send(operation, sealRounds(game, "Seal the oldest rounds", cargo));
    say();
    const [oldest] = queue;
    queue = await readQueue(game);
    if (queue[0]?.tokenId === oldest?.tokenId && queue[0]?.round === oldest?.round) throw STUCK;
  }
}

/** Seals every published round up to `lastRound`. */
export async function sealUpTo(
  operation: Operation,
  label: string,
  lastRound = ANY_ROUND,
): Promise<void> {
  const cargo = await lighten(operation, lastRound);
  if (cargo.seals[0].length > 0) await send(operation, sealRounds(operation.game, label, cargo));
}

/** Seals every token up to `last`, and any finale that stands in for one of them. */
export async function sealThrough(operation: Operation, last: number): Promise<void> {
  const later = (await readQueue(operation.game)).find(({ tokenId }) => tokenId >= last);
  await sealUpTo(operation, "Seal the end of the run", later?.round || ANY_ROUND);
}

/** While this holds, nothing that joins the queue gets a round. */
export const isOverdue = (beacon: Beacon, [oldest]: Queue): boolean =>
  !!oldest?.round && beacon.time.value - beacon.timeOf(oldest.round) > OVERDUE_SECONDS;

async function sendWhenRoundsAreGiven(operation: Operation, call: Call): Promise<void> {
  const { game } = operation;
  if (isOverdue(await game.beacon(), await readQueue(game))) {
    await sealUpTo(operation, "Seal the oldest rounds");
  }
  await send(operation, call);
}

export const giveRound = (operation: Operation, label: string): Promise<void> =>
  sendWhenRoundsAreGiven(operation, sealCall(operation.game, label));

export const closeSeason = (operation: Operation, label: string): Promise<void> =>
  sendWhenRoundsAreGiven(operation, {
    ...operation.game.call(label, "closeSeason", []),
    gasMargin: SEAL_GAS_MARGIN,
  });

/** A mint that carries as many due rounds as it can. It throws while no relay answers. */
export async function mintCall(
  { game }: Operation,
  { turn = 0, nonce, choices: { classId, gender, item } }: Attempt,
): Promise<Call> {
  const beacon = await game.beacon();
  await beacon.checkAlive();
  const { seals, gasMargin } = await cargoOf(beacon, await readQueue(game), ANY_ROUND);
  const args = [...seals, BigInt(turn), BigInt(nonce), classId, gender, item] as const;
  return { ...game.call("Mint", "sealAndMineAt", args), gasMargin };
}

/** A claim that carries the rounds which decide the token's money. */
export async function claim(operation: Operation, id: number, isAlone = false): Promise<void> {
  const { game } = operation;
  const last = comingWins(game).findLast((win) => win.id === id || win.secondId === id);
  const { seals, gasMargin } = await lighten(operation, last?.round ?? 0n);
  await send(operation, {
    ...game.call(claimLabel(id), "sealAndClaim", [...seals, BigInt(id), !isAlone]),
    gasMargin: gasMargin + CLAIM_GAS_MARGIN,
    // A prize that has been won can't shrink, so there is no amount to hold the result against.
    purpose: { kind: "claim", id, expected: "0" },
  });
}
