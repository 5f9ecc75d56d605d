// Typed views and calls of one contract.

import {
  type Abi,
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  type ContractFunctionReturnType,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
} from "viem";
import type { Call } from "./calls/call.js";
import type { Node } from "./rpc/node.js";
import type { View } from "./rpc/views.js";

type ViewName<A extends Abi> = ContractFunctionName<A, "view">;
type ViewArgs<A extends Abi, F extends ViewName<A>> = ContractFunctionArgs<A, "view", F>;
type Writing = "nonpayable" | "payable";

export type Result<A extends Abi, F extends ViewName<A>> = ContractFunctionReturnType<A, "view", F>;

export interface Contract<A extends Abi> {
  address: Address;
  /** Reads one view, at the highest block seen. */
  read: <F extends ViewName<A>>(name: F, args: ViewArgs<A, F>) => Promise<Result<A, F>>;
  /** Names a view, to be watched or read with others. */
  view: <F extends ViewName<A>>(name: F, args: ViewArgs<A, F>) => View<Result<A, F>>;
  call: <F extends ContractFunctionName<A, Writing>>(
    label: string,
    name: F,
    args: ContractFunctionArgs<A, Writing, F>,
  ) => Call;
}

export function contractAt<A extends Abi>(node: Node, typedAbi: A, to: Address): Contract<A> {
  // viem can't narrow its types for a name that is itself generic, so `Contract` checks the callers.
  const abi: Abi = typedAbi;
  const view = (functionName: string, args: unknown[]): View => ({
    to,
    data: encodeFunctionData({ abi, functionName, args }),
    decode: (data: Hex) => decodeFunctionResult({ abi, functionName, data }),
  });
  const read = async (name: string, args: unknown[]): Promise<unknown> => {
    const { data, decode } = view(name, args);
    return decode(await node.read("eth_call", [{ to, data }]));
  };
  const call = (label: string, functionName: string, args: unknown[]): Call => ({
    label,
    to,
    data: encodeFunctionData({ abi, functionName, args }),
  });
  return { address: to, read, view, call } as Contract<A>;
}
