// Where a game is, as a deployment file or a person says it.

import { type Address, getAddress, isAddress } from "viem";
import { ask } from "./rules.js";
import { excerpt } from "./text.js";
import type { Network } from "./networks.js";
import { Problem } from "./problems.js";

export interface Deployed {
  rpc: string;
  /** Used in turn when `rpc` fails. */
  fallbackRpcs?: string[];
  game: Address;
  /** Known from a deployment file, so that no endpoint can move it to another chain. */
  chainId: number | undefined;
  /** Only a deployment file gives these three. */
  expeditions?: Address;
  training?: Address;
  relays?: string[];
  /** Where scans for events start. */
  block: bigint;
}

const invalid = (headline: string, advice: string): Problem =>
  new Problem("other", headline, advice, { kind: "badInput" });

/** More hex digits than an address has. */
const KEY_LIKE = /[\da-f]{48}/i;

const quotedUrl = (url: string): string => `“${excerpt(ask("hideKeys", { message: url, url }))}”`;

/** Accepts an address with spaces around it, in one letter case, or without its `0x`. */
export function parseAddress(text: string): Address {
  const digits = text.trim().replace(/^0x/i, "");
  const address = `0x${digits === digits.toUpperCase() ? digits.toLowerCase() : digits}`;
  if (isAddress(address)) return getAddress(address);
  throw invalid(
    "That is not an address",
    isAddress(address, { strict: false })
      ? `The capitals in “${address}” don't match its checksum, so it probably has a typo.`
      : `An address is 0x and 40 hex digits, unlike ${KEY_LIKE.test(text) ? "this, which may be a private key" : `“${excerpt(text)}”`}.`,
  );
}

/** Accepts an HTTP or WebSocket URL, or a bare host such as `localhost:8547`. */
export function parseEndpoint(text: string): string {
  const typed = text.trim();
  const scheme = /^(localhost|127\.0\.0\.1|\[::1\])(:|\/|$)/i.test(typed) ? "http" : "https";
  const full = typed.includes("://") ? typed : `${scheme}://${typed}`;
  try {
    const url = new URL(full);
    if (/^(http|ws)s?:$/.test(url.protocol)) return url.href;
  } catch {
    // Refused below.
  }
  throw invalid(
    "That is not an endpoint",
    `An endpoint is an http://, https://, ws:// or wss:// URL, unlike ${quotedUrl(text)}.`,
  );
}

/** A bad URL is left out, since the others may do. */
const usable = (texts: string[], what: string, scheme: RegExp): string[] =>
  texts.flatMap((text) => {
    try {
      const url = parseEndpoint(text);
      if (scheme.test(url)) return [url];
    } catch {
      // Told below.
    }
    console.warn(`deployment.json: ${quotedUrl(text)} is not ${what}'s URL`);
    return [];
  });

/** The command's own parser reads the file. Only the rules for its endpoint are the kit's own. */
export function parseDeploymentFile(
  text: string,
): Omit<Deployed, "rpc"> & { rpc?: string; network: Network } {
  const file = ask("deployment", { text });
  for (const warning of file.warnings) console.warn(`deployment.json: ${warning}`);
  return {
    network: file,
    game: file.game,
    expeditions: file.expeditions ?? undefined,
    training: file.training ?? undefined,
    rpc: file.rpc === null ? undefined : parseEndpoint(file.rpc),
    fallbackRpcs: usable(file.fallbackRpcs, "an endpoint", /^/),
    relays: usable(file.relays, "a relay", /^http/),
    chainId: file.chainId,
    block: BigInt(file.block),
  };
}
