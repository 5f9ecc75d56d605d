// Collecting for many Miners, and sending them out again.

import type { Hex } from "viem";
import { plural } from "../../format";
import { MAX_BATCH, NO_ROUND_YET, NO_TASK } from "../../generated/constants";
import { Problem } from "../problems";
import { type Operation, send } from "../sending/send";
import { availabilityOf, type ExpeditionState } from ".";
import type { Rolls } from "./rolls";

export const MANY_SUBJECT = "expeditions:all";

export interface Order {
  id: number;
  /** What it has to collect. */
  open: ExpeditionState["open"];
  task: number | undefined;
}

/** With a `chosen` task, idle Miners go too. Without, each that is back repeats its own. */
export const ordersFor = (
  { canBegin }: Rolls,
  states: ExpeditionState[],
  now: number,
  chosen?: number,
): Order[] =>
  states.flatMap((state) => {
    const { id, open, coolsUntil } = state;
    const task = canBegin && now >= coolsUntil ? (chosen ?? open?.task) : undefined;
    const isReady = availabilityOf(state, now) === "ready" && open?.round !== NO_ROUND_YET;
    return isReady || (!open && task !== undefined) ? [{ id, open, task }] : [];
  });

async function signatureFor(rolls: Rolls, { open }: Order): Promise<Hex> {
  const signature = open ? await rolls.signatureOf(open.round) : "0x";
  if (signature) return signature;
  const advice = "No relay has given the beacon's round yet. Nothing is lost by waiting.";
  throw new Problem("other", "The results are not known yet", advice);
}

function labelOf(orders: Order[]): string {
  const back = orders.filter(({ open }) => open).length;
  const sent = orders.filter(({ task }) => task !== undefined).length;
  if (back === 0) return `Send out ${plural(sent, "Miner")}`;
  return `Collect for ${plural(back, "Miner")}${sent > 0 ? `, and send out ${sent}` : ""}`;
}

export async function collectAll(
  operation: Operation,
  ids: number[],
  chosen?: number,
): Promise<void> {
  const { expansions, feed } = operation.game;
  const { call, rolls } = await expansions.expeditions();
  const left = ordersFor(rolls, await expansions.readStates(ids), feed.time.peek(), chosen);
  if (left.length === 0) {
    throw new Problem("other", "There is nothing to do", "No Miner is ready any more.");
  }
  while (left.length > 0) {
    const orders = left.splice(0, MAX_BATCH);
    const batch = call(labelOf(orders), "collectAndStart", [
      orders.map(({ id }) => BigInt(id)),
      orders.map(({ task }) => task ?? NO_TASK),
      await Promise.all(orders.map((order) => signatureFor(rolls, order))),
    ]);
    await send(operation, { ...batch, purpose: { kind: "batch" } });
  }
}
