// Typed reads of a contract's views.

import {
  type Abi,
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  type ContractFunctionReturnType,
  type DecodeErrorResultReturnType,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
  type ParseEventLogsReturnType,
} from "viem";
import {
  beaconExpeditionsAbi,
  beaconGameAbi,
  beaconTrainingAbi,
  claimHistoryAbi,
} from "../generated/abi";
import type { Node } from "./rpc/node";

/** For events and errors, whichever contract they come from. */
export const everyAbi = [
  ...beaconGameAbi,
  ...claimHistoryAbi,
  ...beaconExpeditionsAbi,
  ...beaconTrainingAbi,
] as const;

export type Revert = DecodeErrorResultReturnType<typeof everyAbi>;
export type Events = ParseEventLogsReturnType<typeof everyAbi, undefined, true>;

export type View<A extends Abi> = ContractFunctionName<A, "view">;
export type Result<A extends Abi, F extends View<A>> = ContractFunctionReturnType<A, "view", F>;

export type Reader<A extends Abi> = <F extends View<A>>(
  name: F,
  args: ContractFunctionArgs<A, "view", F>,
) => Promise<Result<A, F>>;

/** viem can't narrow its types for a name that is itself generic, so callers check it. */
export const encode = (abi: Abi, functionName: string, args: unknown): Hex =>
  encodeFunctionData({ abi, functionName, args: args as unknown[] });

/** Reads at the highest block seen. */
export function reader<A extends Abi>(node: Node, abi: A, to: Address): Reader<A> {
  const read = async (functionName: string, args: unknown): Promise<unknown> => {
    const data = await node.read("eth_call", [{ to, data: encode(abi, functionName, args) }]);
    return decodeFunctionResult({ abi: abi as Abi, functionName, data });
  };
  return read as Reader<A>;
}
