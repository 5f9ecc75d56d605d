// Makes the page's endpoint misbehave.

import type { Page } from "@playwright/test";
import {
  type AbiFunction,
  concat,
  type ContractFunctionName,
  toFunctionSelector,
  zeroHash,
} from "viem";
import { everyAbi } from "../../src/chain/contract";
import { relicsAbi } from "../../src/generated/abi";

const ABI = [...everyAbi, ...relicsAbi] as const;

export interface Call {
  id: number;
  method: string;
  params?: unknown[];
}

type Lie = { result: unknown } | { error: { code: number; message: string; data?: string } };

/** Passes each call to `lie`, which may change it or answer it. Returns how to stop. */
export async function tamper(
  page: Page,
  endpoint: { url: string },
  lie: (call: Call) => Lie | undefined,
): Promise<() => void> {
  let isLying = true;
  await page.route(new URL(endpoint.url).href, (route) => {
    const call = route.request().postDataJSON() as Call;
    const invented = isLying ? lie(call) : undefined;
    if (!invented) return route.fallback({ postData: JSON.stringify(call) });
    return route.fulfill({ json: { jsonrpc: "2.0", id: call.id, ...invented } });
  });
  return () => void (isLying = false);
}

/** Whether `call` reads this view. */
export function reads({ method, params }: Call, name: ContractFunctionName<typeof ABI>): boolean {
  const views = ABI.filter((item) => item.type === "function" && item.name === name);
  const [selector] = views.map((view) => toFunctionSelector(view as AbiFunction));
  return method === "eth_call" && JSON.stringify(params).includes(`"${selector}`);
}

/** Reports an empty window, which keeps the workers busy. Returns how to stop. */
export function prolongMining(page: Page, endpoint: { url: string }): Promise<() => void> {
  const hopeless = { result: concat([zeroHash, zeroHash, zeroHash]) };
  return tamper(page, endpoint, (call) => (reads(call, "challenge") ? hopeless : undefined));
}
