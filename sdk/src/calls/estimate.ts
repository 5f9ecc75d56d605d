// Trying a call before it is sent.

import { type Address, type Hex, toHex } from "viem";
import { EARLIER_REFUSALS } from "../earlier/abi.js";
import { revertOf } from "../problems.js";
import type { GameReader } from "../reader.js";
import { lagPause, unlessRevert } from "../rpc/node.js";
import { isRevert } from "../rpc/wire.js";

/** The errors that the next block can lift, by its time or by knowing the newest block's hash. */
const LIFTED_BY_A_BLOCK = [
  "NotEscaped",
  "RunNotOver",
  "TaskNotOver",
  "TooEarly",
  "ToolsCooling",
  ...Object.keys(EARLIER_REFUSALS),
];

/** An estimate at `pending` can't be held to a block, so a node that lags may give any of them. */
const PENDING_TRIES = 6;

/** The gas that a call needs in the next block. Throws what it would revert with. */
export async function estimate(
  { node }: GameReader,
  call: { from: Address; to: Address; data: Hex; value: bigint },
): Promise<{ gas: bigint; needsBlock: boolean }> {
  const request = { from: call.from, to: call.to, data: call.data, value: toHex(call.value) };
  const atPending = (): Promise<bigint> =>
    node.pool.request<Hex>("eth_estimateGas", [request, "pending"]).then(BigInt);
  let refusal: unknown;
  try {
    const gas = BigInt(await node.read("eth_estimateGas", [request]));
    const next = (await atPending().catch(unlessRevert)) ?? 0n;
    return { gas: gas > next ? gas : next, needsBlock: false };
  } catch (error) {
    refusal = error;
  }
  const name = revertOf(refusal)?.errorName ?? "";
  if (!LIFTED_BY_A_BLOCK.includes(name)) throw refusal;
  const refusals: unknown[] = [];
  while (refusals.length < PENDING_TRIES) {
    try {
      return { gas: await atPending(), needsBlock: true };
    } catch (error) {
      if (!isRevert(error)) throw error;
      await lagPause(refusals.push(error) / 2);
    }
  }
  throw refusals.some((error) => revertOf(error)?.errorName === name) ? refusal : refusals.at(-1);
}
