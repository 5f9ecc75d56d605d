// Where a beacon's rounds are served. Nothing here is trusted: the beacon checks each signature.

import type { Hex } from "viem";
import { DEV_BEACON, QUICKNET } from "../../generated/constants";
import { isRecord, isString } from "../../storage";
import type { Source } from "../source";

const TIMEOUT_MS = 4000;

/** A link names no relay, and the only one that follows from it is at the endpoint it named. */
export function relaysFor({ relays = [], rpc }: Source, key: Hex): string[] {
  if (relays.length > 0) return relays;
  if (key === QUICKNET.key) return QUICKNET.origins.map((host) => `${host}/${QUICKNET.chainHash}`);
  const origin = new URL(rpc).origin.replace(/^ws/, "http");
  return key === DEV_BEACON.key ? [`${origin}/${DEV_BEACON.chainHash}`] : [];
}

/** What a relay says that a round's signature is, if it says. */
export async function askRelay(relay: string, round: bigint): Promise<Hex | undefined> {
  try {
    const url = `${relay.replace(/\/+$/, "")}/public/${round}`;
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { signal, credentials: "omit", redirect: "error" });
    const body: unknown = response.ok && (await response.json());
    const digits = isRecord(body) && body.signature;
    return isString(digits) && /^[\da-f]{96}$/i.test(digits) ? `0x${digits}` : undefined;
  } catch {
    return undefined;
  }
}
