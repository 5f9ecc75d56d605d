// Typed reads of a contract's views.

import {
  type Abi,
  type Address,
  type Client,
  type ContractFunctionArgs,
  type ContractFunctionName,
  type ContractFunctionReturnType,
  type DecodeErrorResultReturnType,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
  type HttpTransport,
} from "viem";
import { beaconExpeditionsAbi, beaconGameAbi, beaconTrainingAbi } from "../generated/abi";

export type Rpc = Client<HttpTransport>;

/** For events and errors, whichever contract they come from. */
export const everyAbi = [...beaconGameAbi, ...beaconExpeditionsAbi, ...beaconTrainingAbi] as const;

export type Revert = DecodeErrorResultReturnType<typeof everyAbi>;

export type View<A extends Abi> = ContractFunctionName<A, "view">;
export type Result<A extends Abi, F extends View<A>> = ContractFunctionReturnType<A, "view", F>;

export type Reader<A extends Abi> = <F extends View<A>>(
  name: F,
  args: ContractFunctionArgs<A, "view", F>,
) => Promise<Result<A, F>>;

/** viem can't narrow its types for a name that is itself generic, so callers check it. */
export const encode = (abi: Abi, functionName: string, args: unknown): Hex =>
  encodeFunctionData({ abi, functionName, args: args as unknown[] });

/** Reads at `pending`, where the newest block has its hash even on an idle chain. */
export function reader<A extends Abi>(rpc: Rpc, abi: A, to: Address): Reader<A> {
  const read = async (functionName: string, args: unknown): Promise<unknown> => {
    const call = { to, data: encode(abi, functionName, args) };
    const data = await rpc.request({ method: "eth_call", params: [call, "pending"] });
    return decodeFunctionResult({ abi: abi as Abi, functionName, data });
  };
  return read as Reader<A>;
}
