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
import type { Devnet } from "./devnet";

export interface Call {
  id: number;
  method: string;
  params?: unknown[];
}

type Lie = { result: unknown } | { error: { code: number; message: string; data?: string } };

/** Passes each call to `lie`, which may change it or answer it. Returns how to stop. */
export async function tamper(
  page: Page,
  devnet: Devnet,
  lie: (call: Call) => Lie | undefined,
): Promise<() => void> {
  let isLying = true;
  const answer = async (call: Call): Promise<unknown> => {
    const invented = lie(call);
    if (invented) return { jsonrpc: "2.0", id: call.id, ...invented };
    const headers = { "content-type": "application/json" };
    return (
      await fetch(devnet.url, { method: "POST", headers, body: JSON.stringify(call) })
    ).json();
  };
  await page.route(new URL(devnet.url).href, async (route) => {
    if (!isLying) return route.fallback();
    const body = route.request().postDataJSON() as Call | Call[];
    const json = await (Array.isArray(body) ? Promise.all(body.map(answer)) : answer(body));
    return route.fulfill({ json });
  });
  return () => void (isLying = false);
}

/** Whether `call` reads this view. */
export function reads(
  { method, params }: Call,
  name: ContractFunctionName<typeof everyAbi>,
): boolean {
  const views = everyAbi.filter((item) => item.type === "function" && item.name === name);
  const [selector] = views.map((view) => toFunctionSelector(view as AbiFunction));
  return method === "eth_call" && JSON.stringify(params).includes(`"${selector}`);
}

/** Reports an empty window, which keeps the workers busy. Returns how to stop. */
export function prolongMining(page: Page, devnet: Devnet): Promise<() => void> {
  const hopeless = { result: concat([zeroHash, zeroHash, zeroHash]) };
  return tamper(page, devnet, (call) => (reads(call, "challenge") ? hopeless : undefined));
}
