// Many views at once: in one call to Multicall3, which sees one block of one node and says which,
// or in a call each on a chain that has no Multicall3.

import {
  type Address,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
  multicall3Abi as abi,
  toFunctionSelector,
} from "viem";
import { ARB_SYS } from "../../generated/constants";
import { Problem } from "../problems";
import { Height, LAG_TRIES, lagPause, type Node, unlessRevert } from "./node";
import { Unanswered } from "./wire";

const MULTICALL3 = "0xcA11bde05977b3631167028862bE2a173976CA11";
/** So that an answer stays under 100 kB, which is all that some endpoints give. */
const VIEWS_A_CALL = 100;

export interface View<T = unknown> {
  to: Address;
  data: Hex;
  decode: (output: Hex) => T;
}

export const keyOf = ({ to, data }: View): string => to + data;

const numberView = (to: Address, signature: string): View<bigint> => ({
  to,
  data: toFunctionSelector(signature),
  decode: BigInt,
});

const TIME = numberView(MULTICALL3, "getCurrentBlockTimestamp()");
/** Multicall3's own block number is the parent chain's. */
const BLOCK = numberView(ARB_SYS, "arbBlockNumber()");

/** It has no result on a chain without Multicall3. */
export const ethBalanceOf = (account: Address): View<bigint> => ({
  to: MULTICALL3,
  data: encodeFunctionData({ abi, functionName: "getEthBalance", args: [account] }),
  decode: BigInt,
});

const NO_ANSWER = new Problem(
  "other",
  "A contract that this page needs did not answer",
  "Its program may have expired. Nothing is lost: anyone can activate it again.",
);

export class ViewResults {
  /** By each view's key. One that failed has `0x`. */
  readonly outputs = new Map<string, Hex>();
  /** The chain's time, in seconds. At `pending`, that of the block to come. */
  time = 0;
  /** How many calls to the endpoint they took. */
  calls = 0;

  /** A view's result, unless it failed. */
  get<T>(view: View<T>): T | undefined {
    const output = this.outputs.get(keyOf(view)) ?? "0x";
    return output === "0x" ? undefined : view.decode(output);
  }

  require<T>(view: View<T>): T {
    const result = this.get(view);
    if (result === undefined) throw NO_ANSWER;
    return result;
  }
}

type Tag = "latest" | "pending";

export class ViewReader {
  readonly #node: Node;
  /** At `pending`, most nodes give the number of the block to come, and some the newest one's. */
  readonly #pending = new Height();
  #hasMulticall = true;
  /** What plain calls have returned at one block, and when that block was first seen. */
  #plain = { hash: "", seenAt: 0, outputs: new Map<string, Hex>() };

  constructor(node: Node) {
    this.#node = node;
  }

  async read(views: View[], tag: Tag): Promise<ViewResults> {
    const results = new ViewResults();
    const left = [...new Map(views.map((view) => [keyOf(view), view])).values()];
    while (left.length > 0) {
      const some = left.splice(0, VIEWS_A_CALL);
      if (this.#hasMulticall) await this.#readTogether(some, tag, results);
      if (!this.#hasMulticall) await this.#readPlainly(some, results);
    }
    return results;
  }

  /** Reads from a node that keeps up, or finds that the chain has no Multicall3. */
  async #readTogether(views: View[], tag: Tag, results: ViewResults): Promise<void> {
    const { height, pool } = this.#node;
    const all = [TIME, BLOCK, ...views];
    const calls = all.map(({ to, data }) => ({ target: to, allowFailure: true, callData: data }));
    const functionName = "aggregate3";
    const call = { to: MULTICALL3, data: encodeFunctionData({ abi, functionName, args: [calls] }) };
    for (let tries = 1; tries <= 2 * LAG_TRIES; tries += 1) {
      const data = await pool.request<Hex>("eth_call", [call, tag]);
      if (data === "0x") return void (this.#hasMulticall = false);
      const answers = decodeFunctionResult({ abi, functionName, data });
      for (const [index, view] of all.entries()) {
        const answer = answers[index];
        results.outputs.set(keyOf(view), answer?.success ? answer.returnData : "0x");
      }
      const block = results.require(BLOCK);
      if (tag === "latest" ? height.witness(block) : this.#witnessPending(block)) {
        results.time = Number(results.require(TIME));
        results.calls += 1;
        return;
      }
      pool.turnToNext();
      await lagPause(tries);
    }
    throw new Unanswered("every node that answers is behind");
  }

  #witnessPending(block: bigint): boolean {
    const { height } = this.#node;
    this.#pending.note(height.block);
    if (!this.#pending.witness(block)) return false;
    if (block < height.block) height.block = block - 1n;
    height.note(block - 1n);
    return true;
  }

  async #readPlainly(views: View[], results: ViewResults): Promise<void> {
    const node = this.#node;
    const block = await node.advance();
    const { hash, timestamp } = await node.block(block);
    if (hash !== this.#plain.hash)
      this.#plain = { hash, seenAt: performance.now(), outputs: new Map() };
    const { seenAt, outputs } = this.#plain;
    // A beacon's rounds come on an idle chain too, so its time must not stand still.
    results.time = Number(timestamp) + Math.floor((performance.now() - seenAt) / 1000);
    results.calls += 2;
    for (const view of views) {
      let output = outputs.get(keyOf(view));
      if (!output) {
        const call = { to: view.to, data: view.data };
        output = (await node.read("eth_call", [call], block).catch(unlessRevert)) ?? "0x";
        outputs.set(keyOf(view), output);
        results.calls += 1;
      }
      results.outputs.set(keyOf(view), output);
    }
  }
}
