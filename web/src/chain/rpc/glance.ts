// Many small views in one call, which sees one block of one node and says which.

import {
  type Address,
  concat,
  type Hex,
  isHex,
  maxUint256,
  size,
  slice,
  toFunctionSelector,
  toHex,
} from "viem";
import { ARB_SYS, GLANCE_CODE } from "../../generated/constants";
import { Height, LAG_TRIES, lagPause, type Node, unlessRevert } from "./node";
import { Refused, Unanswered } from "./wire";

/** `GLANCE_CODE` takes 250, and one is the block's number. */
export const MAX_PROBES = 249;
/** For how long an endpoint that has refused a call of creation code gets plain ones. */
const PLAIN_SPELL_MS = 60_000;

/** One word of what a view returns, as `GLANCE_CODE` takes it. */
export type Probe = Hex & { readonly kind: "probe" };

export const probe = (to: Address, data: Hex, word = 0): Probe =>
  concat([to, toHex(word, { size: 1 }), toHex(size(data), { size: 1 }), data]) as Probe;

const BLOCK_NUMBER = probe(ARB_SYS, toFunctionSelector("arbBlockNumber()"));

/** A view that failed has no word. */
export type Words = Map<Probe, bigint | undefined>;

export interface Glance {
  /** The chain's time, in seconds. At `pending`, that of the block to come. */
  time: number;
  words: Words;
  /** How many calls it took. */
  calls: number;
}

type Tag = "latest" | "pending";

function wordAt(output: unknown, index: number): bigint | undefined {
  const isThere = isHex(output) && size(output) >= 32 * (index + 1);
  const word = isThere ? BigInt(slice(output, 32 * index, 32 * (index + 1))) : maxUint256;
  return word === maxUint256 ? undefined : word;
}

export class Glancer {
  readonly #node: Node;
  /** At `pending`, most nodes give the number of the block to come, and some the newest one's. */
  readonly #pending = new Height();
  #plainUntil = 0;
  /** What plain calls have returned at one block. */
  #plain = { hash: "", outputs: new Map<string, Hex | undefined>() };

  constructor(node: Node) {
    this.#node = node;
  }

  /** Reads from a node that keeps up. */
  async glance(probes: Probe[], tag: Tag): Promise<Glance> {
    const { height, pool } = this.#node;
    const data = concat([GLANCE_CODE, BLOCK_NUMBER, ...probes]);
    for (let tries = 1; performance.now() >= this.#plainUntil; tries += 1) {
      const output = await pool.request("eth_call", [{ data }, tag]).catch((error: unknown) => {
        if (!(error instanceof Refused)) throw error;
      });
      const [time, block] = [wordAt(output, 0), wordAt(output, 1)];
      if (block === undefined) {
        this.#plainUntil = performance.now() + PLAIN_SPELL_MS;
      } else if (tag === "latest" ? height.witness(block) : this.#witnessPending(block)) {
        const words = new Map(probes.map((each, index) => [each, wordAt(output, index + 2)]));
        return { time: Number(time), words, calls: 1 };
      } else if (tries === 2 * LAG_TRIES) {
        throw new Unanswered("every node that answers is behind");
      } else {
        pool.turnToNext();
        await lagPause(tries);
      }
    }
    return this.#glancePlainly(probes, tag);
  }

  #witnessPending(block: bigint): boolean {
    const { height } = this.#node;
    this.#pending.note(height.block);
    if (!this.#pending.witness(block)) return false;
    if (block < height.block) height.block = block - 1n;
    height.note(block - 1n);
    return true;
  }

  async #glancePlainly(probes: Probe[], tag: Tag): Promise<Glance> {
    const node = this.#node;
    const block = await node.advance();
    const { hash, timestamp } = await node.block(block);
    if (hash !== this.#plain.hash) this.#plain = { hash, outputs: new Map() };
    const { outputs } = this.#plain;
    const glance: Glance = { time: Number(timestamp), words: new Map(), calls: 2 };
    for (const each of probes) {
      const call = { to: slice(each, 0, 20), data: slice(each, 22) };
      const key = `${tag} ${call.to} ${call.data}`;
      if (!outputs.has(key)) {
        glance.calls += 1;
        // Only a view that needs the newest block's hash fails there and answers at `pending`.
        const output = await node
          .read("eth_call", [call], block)
          .catch(unlessRevert)
          .then((pinned) =>
            pinned === undefined && tag === "pending"
              ? node.pool.request<Hex>("eth_call", [call, tag]).catch(unlessRevert)
              : pinned,
          );
        outputs.set(key, output);
      }
      glance.words.set(each, wordAt(outputs.get(key), Number(slice(each, 20, 21))));
    }
    return glance;
  }
}
