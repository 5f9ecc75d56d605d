// Which game to play, and through which endpoint: the site's `deployment.json`, unless the player has
// named an endpoint, or the link's `?rpc=` and `?game=` say otherwise.

import { type Address, isAddressEqual } from "viem";
import {
  type Deployed,
  parseAddress,
  parseDeploymentFile,
  parseEndpoint,
} from "@dungeon-miners/sdk/internal/deployment";
import { describeNetwork } from "@dungeon-miners/sdk/internal/networks";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import { sentence } from "../format";
import { isRecord, isString, type StorageSlot, storageSlot } from "../storage";

export interface Source extends Deployed {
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

function parseDeployment(text: string): Listed {
  try {
    const { network, ...listed } = parseDeploymentFile(text);
    describeNetwork(network);
    return listed;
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
