// A beacon's relays. Nothing here is trusted: the beacon checks each signature.

import type { Hex } from "viem";
import { MAX_RELAY_ANSWER_BYTES, RELAY_TIMEOUT_MS } from "../generated/constants.js";
import { ask } from "../rules.js";
import type { Deployed } from "../deployment.js";

/** What a relay says that a round is. */
export interface RelayAnswer {
  round: bigint;
  signature: Hex;
}

/** A link names no relay, and the only one that follows from it is at the endpoint it named. */
export const relaysFor = ({ relays = [], rpc }: Deployed, key: Hex): string[] =>
  relays.length > 0 ? relays : ask("usualRelays", { key, origin: rpc && new URL(rpc).origin });

/** Without a round, it asks for the relay's newest. */
export async function askRelay(relay: string, round?: bigint): Promise<RelayAnswer | undefined> {
  try {
    const url = `${relay.replace(/\/+$/, "")}/public/${round ?? "latest"}`;
    const signal = AbortSignal.timeout(RELAY_TIMEOUT_MS);
    const response = await fetch(url, { signal, credentials: "omit", redirect: "error" });
    if (!response.ok) return undefined;
    const body = (await response.text()).slice(0, MAX_RELAY_ANSWER_BYTES);
    const answer = ask("relayAnswer", { body, asked: round === undefined ? null : Number(round) });
    if ("Err" in answer) return undefined;
    return { round: BigInt(answer.Ok[0]), signature: answer.Ok[1] as Hex };
  } catch {
    return undefined;
  }
}
