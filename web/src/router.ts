// Routes live in the URL's fragment, so that any static host serves every page.

import { signal } from "@preact/signals";
import type { Expansion } from "@dungeon-miners/sdk/internal/expansions";

const read = (): string[] => location.hash.replace(/^#\/?/, "").split("/");

/** The fragment's segments: `#/miner/7` is `["miner", "7"]`. */
export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
});

export const minerHref = (id: number | bigint): string => `#/miner/${id}`;
/** After a Miner's number, this opens its film. */
export const FILM = "film";
export const filmHref = (id: number): string => `${minerHref(id)}/${FILM}`;
export const ownerHref = (owner: string): string => `#/miners/${owner}`;

/** The two games for a Miner whose run is over, by their pages' names. */
export const EXPANSIONS = { expeditions: "Expeditions", training: "Training" };
export type { Expansion };

export const expansionHref = (page: Expansion, id: number): string => `#/${page}/${id}`;
