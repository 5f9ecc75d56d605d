// A devnet that is as far away as a real provider and a real relay, and counts what they are asked.

import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Devnet } from "../../tests/support/devnet";
import { serve } from "../../tests/support/kit";

const ROUND_TRIP_MS = 50;

export interface Tally {
  calls: number;
  bytes: number;
  rounds: number;
}

export interface Far {
  /** The text of a deployment file that leads here. */
  deployment: string;
  url: string;
  tally: Tally;
  stop: () => void;
}

export async function farFrom(devnet: Devnet): Promise<Far> {
  const tally = { calls: 0, bytes: 0, rounds: 0 };
  const pass = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const [{ method, url = "" }, body] = [request, await text(request)];
    await sleep(ROUND_TRIP_MS);
    const answer = await fetch(new URL(url, devnet.url), {
      method,
      headers: request.headers as Record<string, string>,
      body: body || null,
    });
    const bytes = Buffer.from(await answer.arrayBuffer());
    if (method === "GET") tally.rounds += 1;
    if (method === "POST") {
      tally.calls += body.match(/"method"/g)?.length ?? 0;
      tally.bytes += bytes.length;
    }
    // The wait for a round is the beacon's time, not ours.
    if (body.includes("eth_sendRawTransaction")) await devnet.request("evm_increaseTime", [60]);
    response.writeHead(answer.status, [...answer.headers].flat()).end(bytes);
  };
  const [node, relay] = [await serve(pass), await serve(pass)];
  const relays = [relay.url + new URL(devnet.relay).pathname];
  return {
    deployment: JSON.stringify({
      ...(JSON.parse(devnet.deployment) as object),
      rpc: node.url,
      relays,
    }),
    url: node.url,
    tally,
    stop: () => [node, relay].forEach((served) => served.stop()),
  };
}
