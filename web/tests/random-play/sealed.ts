// The contracts as they would be with every published round sealed. Each read is part of one
// `eth_call` that seals first, so the chain that the pages watch never changes.

import {
  type Address,
  createPublicClient,
  custom,
  encodeFunctionData,
  getContract,
  type GetContractReturnType,
  type Hex,
  multicall3Abi,
  type PublicClient,
} from "viem";
import { expeditionsAbi, gameAbi, trainingAbi } from "@dungeon-miners/sdk/internal/generated/abi";
import { MULTICALL3 } from "@dungeon-miners/sdk/internal/generated/constants";
import type { Devnet } from "../support/devnet";

export interface Contracts {
  game: GetContractReturnType<typeof gameAbi, PublicClient>["read"];
  expeditions: GetContractReturnType<typeof expeditionsAbi, PublicClient>["read"];
  training: GetContractReturnType<typeof trainingAbi, PublicClient>["read"];
}

interface Call {
  target: Address;
  callData: Hex;
  allowFailure: false;
}

/** Its answers are kept, so it is good for one block. */
export function afterSealing(devnet: Devnet, rounds: bigint[], signatures: Hex[]): Contracts {
  const seal: Call = {
    target: devnet.game.address,
    callData: encodeFunctionData({
      abi: gameAbi,
      functionName: "sealRounds",
      args: [rounds, signatures],
    }),
    allowFailure: false,
  };
  const send = async (calls: Call[]): Promise<Hex[]> => {
    await new Promise(setImmediate);
    batch = undefined;
    const { result } = await devnet.client.simulateContract({
      address: MULTICALL3,
      abi: multicall3Abi,
      functionName: "aggregate3" as never,
      args: [[seal, ...calls]] as never,
    });
    return (result as { returnData: Hex }[]).slice(1).map(({ returnData }) => returnData);
  };
  // The reads that are asked for together share a call.
  let batch: { calls: Call[]; answers: Promise<Hex[]> } | undefined;
  const known = new Map<string, Promise<Hex | undefined>>();
  const request = async ({
    params,
  }: {
    params: [{ to: Address; data: Hex }];
  }): Promise<unknown> => {
    const [{ to, data }] = params;
    if (!known.has(to + data)) {
      const calls = batch?.calls ?? [];
      batch ??= { calls, answers: send(calls) };
      const place = calls.push({ target: to, callData: data, allowFailure: false }) - 1;
      known.set(
        to + data,
        batch.answers.then((answers) => answers[place]),
      );
    }
    return known.get(to + data);
  };
  const client: PublicClient = createPublicClient({
    transport: custom({ request }, { retryCount: 0 }),
  });
  return {
    game: getContract({ address: devnet.game.address, abi: gameAbi, client }).read,
    expeditions: getContract({ address: devnet.expeditions.address, abi: expeditionsAbi, client })
      .read,
    training: getContract({ address: devnet.training.address, abi: trainingAbi, client }).read,
  };
}
