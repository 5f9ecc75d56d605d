// Which game to play, and through which endpoint: the site's `deployment.json`, unless the player has
// named an endpoint, or the link's `?rpc=` and `?game=` say otherwise.

import { type Address, getAddress, isAddress, isAddressEqual } from "viem";
import { excerpt, sentence } from "../format";
import { ask } from "../rules";
import { isRecord, isString, type StorageSlot, storageSlot } from "../storage";
import { describeNetwork } from "./networks";
import { Problem } from "./problems";

export interface Source {
  rpc: string;
  /** Used in turn when `rpc` fails. A link's endpoint has none. */
  fallbackRpcs?: string[];
  game: Address;
  /** Known for the site's own game, so that no endpoint can move it to another chain. */
  chainId: number | undefined;
  /** Only the site's own game can have these three. */
  expeditions?: Address;
  training?: Address;
  relays?: string[];
  /** Where scans for events start. */
  block: bigint;
  /** What the link replaced. The site vouches for neither. */
  foreign: { rpc: boolean; game: boolean };
  /** What the site's own file names, if it has one. */
  site: { rpc?: string; game?: Address };
}

/** As much of a source as is known. */
export type Draft = Omit<Source, "rpc" | "game"> & { rpc?: string; game?: Address };

type Listed = Omit<Draft, "foreign" | "site">;

const invalid = (headline: string, advice: string): Problem =>
  new Problem("other", headline, advice);

/** Accepts an address with spaces around it, in one letter case, or without its `0x`. */
export function parseAddress(text: string): Address {
  const digits = text.trim().replace(/^0x/i, "");
  const address = `0x${digits === digits.toUpperCase() ? digits.toLowerCase() : digits}`;
  if (isAddress(address)) return getAddress(address);
  throw invalid(
    "That is not an address",
    isAddress(address, { strict: false })
      ? `The capitals in “${address}” don't match its checksum, so it probably has a typo.`
      : `An address is 0x and 40 hex digits, unlike “${excerpt(text)}”.`,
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
    `An endpoint is an http://, https://, ws:// or wss:// URL, unlike “${excerpt(text)}”.`,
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
    console.warn(`deployment.json: “${excerpt(text)}” is not ${what}'s URL`);
    return [];
  });

/** The command's own parser reads the file. Only the rules for its endpoint are the site's own. */
function parseDeployment(text: string): Listed {
  try {
    const file = ask("deployment", { text });
    for (const warning of file.warnings) console.warn(`deployment.json: ${warning}`);
    describeNetwork(file);
    return {
      game: file.game,
      expeditions: file.expeditions ?? undefined,
      training: file.training ?? undefined,
      rpc: file.rpc === null ? undefined : parseEndpoint(file.rpc),
      fallbackRpcs: usable(file.fallbackRpcs, "an endpoint", /^/),
      relays: usable(file.relays, "a relay", /^http/),
      chainId: file.chainId,
      block: BigInt(file.block),
    };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const why = error instanceof Problem ? error.advice : sentence(error.message);
    throw invalid("This site's deployment.json is unusable", why);
  }
}

/** Decodes as the command does: as UTF-8, unless a byte-order mark says UTF-16. */
const readText = (file: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(file, "utf-8");
  });

/** For the whole file, since a host may also stall after its headers. */
const DEPLOYMENT_SECONDS = 10;

async function readDeployment(): Promise<Listed> {
  const unloaded = (why: string): Problem =>
    invalid("This site's deployment.json could not be loaded", `${why} The page keeps trying.`);
  const signal = AbortSignal.timeout(1000 * DEPLOYMENT_SECONDS);
  const unanswered = (): never => {
    const when = signal.aborted ? ` within ${DEPLOYMENT_SECONDS} seconds` : "";
    throw unloaded(`The site's host did not answer${when}.`);
  };
  const response = await fetch("deployment.json", { cache: "no-cache", signal }).catch(unanswered);
  if (!response.ok && response.status !== 404) {
    throw unloaded(`The site's host answered with HTTP ${response.status}.`);
  }
  // Some hosts answer for a missing file with their index page.
  const isMissing = !response.ok || response.headers.get("content-type")?.includes("html");
  if (isMissing) return { chainId: undefined, block: 0n };
  return parseDeployment(await readText(await response.blob().catch(unanswered)));
}

const ownEndpoint = (game: Address): StorageSlot<{ format: 1; rpc: string }> =>
  storageSlot(
    `endpoint:${game}`,
    (value): value is { format: 1; rpc: string } =>
      isRecord(value) &&
      value.format === 1 &&
      isString(value.rpc) &&
      /^(http|ws)s?:/.test(value.rpc),
  );

/** Keeps the endpoint that the player has typed for the site's game, or forgets it. Says whether it could. */
export const keepEndpoint = (game: Address, rpc: string | undefined): boolean =>
  ownEndpoint(game).set(rpc === undefined ? undefined : { format: 1, rpc });

export async function findSource(): Promise<Draft> {
  const listed = await readDeployment();
  const site = { rpc: listed.rpc, game: listed.game };
  const query = new URLSearchParams(location.search);
  const [rpcText, gameText] = [query.get("rpc"), query.get("game")];
  const game = gameText ? parseAddress(gameText) : site.game;
  const isForeignGame = game !== undefined && !(site.game && isAddressEqual(game, site.game));
  const kept = game && !isForeignGame ? ownEndpoint(game).get()?.rpc : undefined;
  const rpc = rpcText ? parseEndpoint(rpcText) : (kept ?? site.rpc);
  const foreign = { rpc: rpc !== site.rpc && rpc !== kept, game: isForeignGame };
  const fallbackRpcs = rpc === site.rpc ? listed.fallbackRpcs : [];
  return foreign.game
    ? { rpc, fallbackRpcs, game, chainId: undefined, block: 0n, foreign, site }
    : { ...listed, rpc, fallbackRpcs, foreign, site };
}

/** Loads the page afresh at this address, which a change of fragment alone would not do. */
export function reopen(href: string): void {
  const isSameDocument = new URL(href, location.href).search === location.search;
  location.assign(href);
  if (isSameDocument) location.reload();
}

const accepted = storageSlot("accepted-link", isString, "sessionStorage");
const fingerprint = (rpc: string, game: Address): string => `${game} ${rpc}`;

/** Whether the player has yet to agree, in this tab, to what the link replaced. */
export const needsConsent = ({ rpc, game, foreign }: Source): boolean =>
  (foreign.rpc || foreign.game) && accepted.get() !== fingerprint(rpc, game);

export const consent = (rpc: string, game: Address): void =>
  void accepted.set(fingerprint(rpc, game));

/** This page, for the site's own game and endpoint. */
export const ownSiteHref = (): string => location.pathname + location.hash;

/** A link to a page of this game. It leaves out a player's own endpoint, which may hold a key. */
export function shareHref({ foreign, game, rpc }: Source, fragment: string): string {
  const url = new URL(location.pathname + fragment, location.href);
  if (foreign.game) url.searchParams.set("game", game);
  if (foreign.game && foreign.rpc) url.searchParams.set("rpc", rpc);
  return url.href;
}
