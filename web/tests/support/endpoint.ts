// Makes the page's endpoint misbehave.

import type { Page } from "@playwright/test";
import {
  type AbiFunction,
  concat,
  type ContractFunctionName,
  type Hex,
  slice,
  toFunctionSelector,
  toHex,
  zeroHash,
} from "viem";
import { CHAIN_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { deploymentWith, serveDeployment } from ".";
import { type Devnet, EVERY_ABI } from "./devnet";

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
  lie: (call: Call) => Lie | Promise<Lie> | undefined,
): Promise<() => void> {
  let isLying = true;
  await page.route(new URL(endpoint.url).href, async (route) => {
    const call = route.request().postDataJSON() as Call;
    const invented = isLying ? await lie(call) : undefined;
    if (!invented) return route.fallback({ postData: JSON.stringify(call) });
    return route.fulfill({ json: { jsonrpc: "2.0", id: call.id, ...invented } });
  });
  return () => void (isLying = false);
}

/** Makes the devnet pass for a public chain. */
export async function disguise(page: Page, devnet: Devnet, changes: object = {}): Promise<void> {
  await serveDeployment(page, deploymentWith(devnet, { chain_id: CHAIN_IDS.arbitrum, ...changes }));
  await tamper(page, devnet, ({ method }) =>
    method === "eth_chainId" ? { result: toHex(CHAIN_IDS.arbitrum) } : undefined,
  );
}

/** Whether `call` reads this view. */
export function reads(
  { method, params }: Call,
  name: ContractFunctionName<typeof EVERY_ABI>,
): boolean {
  const views = EVERY_ABI.filter((item) => item.type === "function" && item.name === name);
  const [selector] = views.map((view) => toFunctionSelector(view as AbiFunction));
  return method === "eth_call" && JSON.stringify(params).includes(`"${selector}`);
}

/** Reports an empty window, which keeps the workers busy. Returns how to stop. */
export function prolongMining(page: Page, devnet: Devnet): Promise<() => void> {
  const emptied = async ({ method, params }: Call): Promise<Lie> => {
    const honest = (await devnet.request(method, params)) as Hex;
    return { result: concat([slice(honest, 0, -64), zeroHash, zeroHash]) };
  };
  return tamper(page, devnet, (call) =>
    reads(call, "challengeOf") || reads(call, "challenge") ? emptied(call) : undefined,
  );
}
