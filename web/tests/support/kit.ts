// For the tests of the npm package: small servers, and a project that has installed its tarball.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Devnet } from "./devnet";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

const GUIDE = readFileSync(join(ROOT, "docs/javascript.md"), "utf8");

/** The guide's code block that holds `phrase`. */
export function fromGuide(phrase: string): string {
  const blocks = [...GUIDE.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code = ""]) => code);
  const block = blocks.find((code) => code.includes(phrase));
  if (!block) throw new Error(`no code block of the guide holds ${phrase}`);
  return block;
}

export async function shell(cwd: string, command: string): Promise<string> {
  const env = { ...process.env, npm_config_prefer_offline: "true", npm_config_audit: "false" };
  const options = { cwd, env, maxBuffer: 2 ** 26 };
  const ran = await promisify(execFile)("bash", ["-c", command], options).catch(
    (error: unknown) => {
      throw new Error(`${String(error)}\n${(error as { stdout: string }).stdout}`);
    },
  );
  return ran.stdout;
}

/** A new folder outside the checkout, in which the guide's `npm install` has run. */
export async function installedProject(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "dungeon-miners-kit-"));
  const pinned = (name: string): [string, string] => {
    const manifest = readFileSync(join(ROOT, "node_modules", name, "package.json"), "utf8");
    return [name, (JSON.parse(manifest) as { version: string }).version];
  };
  const dependencies = Object.fromEntries(["viem", "sharp", "@types/node"].map(pinned));
  await writeFile(join(folder, "package.json"), JSON.stringify({ type: "module", dependencies }));
  // The site's build has run the other half of `prepack`.
  const pack = `npm pack --ignore-scripts --pack-destination ${JSON.stringify(folder)}`;
  await shell(join(ROOT, "sdk"), `npm run build && ${pack}`);
  await shell(folder, fromGuide("npm install"));
  return folder;
}

export interface Served {
  url: string;
  stop: () => void;
}

export async function serve(
  answer: (request: IncomingMessage, response: ServerResponse) => Promise<unknown>,
): Promise<Served> {
  const server = createServer((request, response) => {
    answer(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, stop: () => server.close().closeAllConnections() };
}

export interface RpcCall {
  method: string;
  params: unknown[];
}

/** An ordinary provider: it has only the newest state, and gives 10,000 blocks' logs at once. */
export function prunedEndpoint(devnet: Devnet): Promise<Served> {
  const refusal = async ({ method, params }: RpcCall): Promise<string | false> => {
    if (method === "eth_getLogs") {
      const { fromBlock, toBlock } = params[0] as Record<string, string>;
      return Number(toBlock) - Number(fromBlock) >= 10_000 && "the block range is too wide";
    }
    const readsState = /^eth_(call|estimateGas|get(Code|Balance|StorageAt))$/.test(method);
    const isOld = readsState && Number(params.at(-1)) < (await devnet.client.getBlockNumber());
    return isOld && "missing trie node";
  };
  return serve(async (request, response) => {
    const call = (await json(request)) as RpcCall & { id: number };
    const message = await refusal(call);
    if (message)
      return response.end(JSON.stringify({ id: call.id, error: { code: -32000, message } }));
    const headers = { "content-type": "application/json" };
    const answer = await fetch(devnet.url, { method: "POST", headers, body: JSON.stringify(call) });
    return response.end(await answer.text());
  });
}
