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
import { ARB_SYS, MULTICALL3 } from "../generated/constants.js";
import { Problem } from "../problems.js";
import { sideBySide } from "../time.js";
import { LAG_TRIES, lagPause, type Node, unlessRevert } from "./node.js";
import { Refused, Unanswered } from "./wire.js";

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
  /** The chain's time, in seconds. At `pending`, the present, even if the endpoint's clock stands still. */
  time = 0;
  /** How many calls to the endpoint they took. */
  calls = 0;

  note(views: View[], outputs: Hex[]): void {
    for (const [place, view] of views.entries()) {
      this.outputs.set(keyOf(view), outputs[place] ?? "0x");
    }
  }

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

/** Each view's output, or `0x` if it failed. Nothing, if the chain has no Multicall3. */
async function multicall(
  views: View[],
  send: (call: { to: Address; data: Hex }) => Promise<Hex>,
): Promise<Hex[] | undefined> {
  const calls = views.map(({ to, data }) => ({ target: to, allowFailure: true, callData: data }));
  const functionName = "aggregate3";
  const input = encodeFunctionData({ abi, functionName, args: [calls] });
  const data = await send({ to: MULTICALL3, data: input });
  if (data === "0x") return undefined;
  const answers = decodeFunctionResult({ abi, functionName, data });
  return answers.map(({ success, returnData }) => (success ? returnData : "0x"));
}

/** For views that give the same in every block. A call that is refused gives nothing. */
export async function tryMulticall<T>(node: Node, views: View<T>[]): Promise<(T | undefined)[]> {
  const send = (call: object): Promise<Hex> =>
    node.pool.request("eth_call", [call, "latest"], "brief");
  const outputs = await multicall(views, send).catch((error: unknown) => {
    if (error instanceof Refused) return undefined;
    throw error;
  });
  return (outputs ?? []).map((data, place) =>
    data === "0x" ? undefined : views[place]?.decode(data),
  );
}

type Tag = "latest" | "pending";

export class ViewReader {
  readonly #node: Node;
  #hasMulticall = true;
  /** What plain calls have returned at one block. */
  #plain = { hash: "", outputs: new Map<string, Hex>() };

  constructor(node: Node) {
    this.#node = node;
  }

  async read(views: View[], tag: Tag): Promise<ViewResults> {
    const results = new ViewResults();
    const left = [...new Map(views.map((view) => [keyOf(view), view])).values()];
    const batches: View[][] = [];
    while (left.length > 0) batches.push(left.splice(0, VIEWS_A_CALL));
    const [first, ...rest] = batches;
    if (first && this.#hasMulticall) await this.#readTogether(first, tag, results);
    if (this.#hasMulticall) await sideBySide(rest, (some) => this.#readMore(some, tag, results));
    else for (const some of batches) await this.#readPlainly(some, results);
    return results;
  }

  /** Answers cross on the way, so these are held only to the block of the first batch. */
  async #readMore(views: View[], tag: Tag, results: ViewResults): Promise<void> {
    const { pool } = this.#node;
    for (let tries = 1; tries <= 2 * LAG_TRIES; tries += 1) {
      const [block = "0x", ...outputs] =
        (await multicall([BLOCK, ...views], (call) => pool.request("eth_call", [call, tag]))) ?? [];
      if (block !== "0x" && BLOCK.decode(block) >= results.require(BLOCK)) {
        results.note(views, outputs);
        results.calls += 1;
        return;
      }
      await lagPause(tries);
    }
    throw new Unanswered("every node that answers is behind");
  }

  /** Reads from a node that keeps up, or finds that the chain has no Multicall3. */
  async #readTogether(views: View[], tag: Tag, results: ViewResults): Promise<void> {
    const [node, all] = [this.#node, [TIME, BLOCK, ...views]];
    await node.checkStillHead();
    for (let tries = 1; tries <= 2 * LAG_TRIES; tries += 1) {
      const outputs = await multicall(all, (call) => node.pool.request("eth_call", [call, tag]));
      if (!outputs) return void (this.#hasMulticall = false);
      results.note(all, outputs);
      const [block, time] = [results.require(BLOCK), Number(results.require(TIME))];
      if (node.height.witness(block, tag === "pending")) {
        results.time = tag === "pending" ? await node.present(block, time) : time;
        results.calls += 1;
        return;
      }
      node.pool.turnToNext();
      await lagPause(tries);
    }
    throw new Unanswered("every node that answers is behind");
  }

  async #readPlainly(views: View[], results: ViewResults): Promise<void> {
    const node = this.#node;
    const block = await node.advance();
    const { hash, timestamp } = await node.block(block);
    if (hash !== this.#plain.hash) this.#plain = { hash, outputs: new Map() };
    const { outputs } = this.#plain;
    results.time = await node.present(block, Number(timestamp));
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
