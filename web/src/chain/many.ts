// Collecting for many Miners, and sending them out again.

import type { Hex } from "viem";
import { plural } from "../format";
import { beaconExpeditionsAbi } from "../generated/abi";
import { MAX_BATCH, NO_ROUND_YET, NO_TASK } from "../generated/constants";
import { entry, tables } from "../rules";
import { encode } from "./contract";
import type { ExpeditionsContract } from "./expansions";
import type { Game } from "./game";
import { Problem } from "./problems";
import { type Duty, stateOf } from "./roster";
import { unlessRevert } from "./rpc/node";
import type { Entry } from "./sending/entry";
import { sealAction } from "./sending/sealing";
import { type Errand, send } from "./sending/send";

export const MANY_SUBJECT = "expeditions:all";

export interface Order {
  id: number;
  /** What it has to collect. */
  open: Duty["open"];
  task: number | undefined;
}

/**
 * With a `chosen` task, idle Miners go too. Without, each that is back repeats its own.
 * Those that only collect come last, where a step of theirs seals the newest task for nothing.
 */
export function ordersFor(duties: Duty[], now: number, chosen?: number): Order[] {
  const orders = duties.flatMap((duty) => {
    const { id, open, coolsUntil } = duty;
    const task = now < coolsUntil ? undefined : (chosen ?? open?.task);
    const isReady = stateOf(duty, now) === "ready" && open?.startBlock !== NO_ROUND_YET;
    return isReady || (!open && task !== undefined) ? [{ id, open, task }] : [];
  });
  return [...orders.filter(starts), ...orders.filter((order) => !starts(order))];
}

export const starts = ({ task }: Order): boolean => task !== undefined;

/** How many transactions the orders take on a contract that can't batch them, a last seal included. */
export const stepsOf = (orders: Order[]): number =>
  orders.filter(({ open }) => open).length +
  orders.filter(starts).length +
  Number(orders.every(starts));

/** Release 0.1.0's contract has no such function. */
export async function canBatch({ node }: Game, { address }: ExpeditionsContract): Promise<boolean> {
  const data = encode(beaconExpeditionsAbi, "collectAndStart", [[], [], []]);
  return (await node.read("eth_call", [{ to: address, data }]).catch(unlessRevert)) !== undefined;
}

async function signatureOf({ beacon }: Game, { open }: Order): Promise<Hex> {
  if (!beacon || !open) return "0x";
  const round = await beacon.signed(open.startBlock);
  if (round) return round.signature;
  const advice = "No relay has given the beacon's round yet. Nothing is lost by waiting.";
  throw new Problem("other", "The results are not known yet", advice);
}

function labelOf(orders: Order[]): string {
  const back = orders.filter(({ open }) => open).length;
  const sent = orders.filter(starts).length;
  if (back === 0) return `Send out ${plural(sent, "Miner")}`;
  return `Collect for ${plural(back, "Miner")}${sent > 0 ? `, and send out ${sent}` : ""}`;
}

async function inOne(
  errand: Errand,
  contract: ExpeditionsContract,
  orders: Order[],
): Promise<void> {
  const signatures = await Promise.all(orders.map((order) => signatureOf(errand.game, order)));
  const [ids, tasks] = [
    orders.map(({ id }) => BigInt(id)),
    orders.map(({ task }) => task ?? NO_TASK),
  ];
  const call = contract.call(labelOf(orders), "collectAndStart", [ids, tasks, signatures]);
  await send(errand, { ...call, intent: { kind: "batch" } });
}

async function oneByOne(
  errand: Errand,
  { call }: ExpeditionsContract,
  orders: Order[],
): Promise<void> {
  let last: Entry | undefined;
  for (const [place, { id, open, task }] of orders.entries()) {
    errand.say(`Miner ${place + 1} of ${orders.length}. Confirm it in your wallet`);
    const intent = { kind: "batch" } as const;
    if (open)
      await send(errand, { ...call(`Collect for Miner #${id}`, "collect", [BigInt(id)]), intent });
    if (task === undefined) continue;
    const label = `Send Miner #${id} on ${entry(tables.expeditions.tasks, task)}`;
    last = await send(errand, { ...call(label, "startTask", [BigInt(id), task]), intent });
  }
  // Each action has sealed the one before it.
  if (last) await sealAction(errand, last);
}

export async function collectAll(errand: Errand, ids: number[], chosen?: number): Promise<void> {
  const { roster, feed } = errand.game;
  const contract = await roster.expeditions();
  const orders = ordersFor(await roster.read(ids), feed.time.peek(), chosen);
  if (orders.length === 0) {
    throw new Problem("other", "There is nothing to do", "No Miner is ready any more.");
  }
  if (!(await canBatch(errand.game, contract))) return oneByOne(errand, contract, orders);
  while (orders.length > 0) await inOne(errand, contract, orders.splice(0, MAX_BATCH));
}
