// Why the contract at an address does not answer as the one that it is said to be.

import { type Address, BaseError, parseAbi, toFunctionSelector } from "viem";
import { ARB_WASM } from "./generated/constants.js";
import { contractAt } from "./contract.js";
import { chainName } from "./networks.js";
import { Problem } from "./problems.js";
import type { Node } from "./rpc/node.js";
import { isRevert, Refused } from "./rpc/wire.js";

const ARB_WASM_ABI = parseAbi(["function programTimeLeft(address) view returns (uint64)"]);
const STOPPED = ["ProgramExpired(uint64)", "ProgramNeedsUpgrade(uint16,uint16)"].map((error) =>
  toFunctionSelector(error),
);

/** Nodes word a stopped program's failure differently, so ArbWasm is asked. */
const hasStopped = (node: Node, address: Address): Promise<boolean> =>
  contractAt(node, ARB_WASM_ABI, ARB_WASM)
    .read("programTimeLeft", [address])
    .then(
      () => false,
      (error: unknown) => {
        const data = isRevert(error) ? error.data : "";
        return STOPPED.some((selector) => data.startsWith(selector));
      },
    );

/** For the `catch` of a contract's first reads. A failure of the endpoint is thrown as it is. */
export const diagnose =
  (node: Node, address: Address, role: "game" | "expeditions" | "training") =>
  async (error: unknown): Promise<never> => {
    // viem's errors are those of an answer that can't be decoded.
    const isStranger = isRevert(error) || error instanceof BaseError;
    if (!isStranger && !(error instanceof Refused && !error.status)) throw error;
    if (await hasStopped(node, address)) {
      const advice =
        "The chain stops a program that has not been renewed. Nothing is lost, and anyone can " +
        "activate it again. Tell whoever runs this site.";
      throw new Problem("other", `The ${role} contract has expired`, advice, { kind: "expired" });
    }
    if (!isStranger) throw error;
    const advice =
      `${address} on ${chainName(node.pool.chainId ?? 0)} is not a Dungeon Miners ${role} ` +
      `contract. Whoever made this site or this link must put that right.`;
    throw new Problem("other", `The address of the ${role} is wrong`, advice, { kind: "noGame" });
  };
