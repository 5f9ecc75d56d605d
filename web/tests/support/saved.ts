// A saved game's files, as releases/README.md describes them.

import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import type { BrowserContextOptions } from "@playwright/test";

interface Outcome {
  kind: "resource" | "relic" | "upgrade" | "nothing";
  name: string;
  amount: number;
}

/** The parts of the command's reports that the site shows too. */
type Reports = {
  stats: {
    supply: number;
    unclaimed: { id: number; claimable: string }[];
    winners: { id: number }[];
    /** Only in a game with seasons. */
    wins?: { id: number }[];
  };
  "expedition 1": { relics: { name: string }[]; resources: { iron: number } };
  "train 1": { hero: { attributes: string; power: number } };
} & Record<`expedition ${2 | 4 | 6 | 8}`, { open: { outcome: Outcome } }> &
  Record<`train ${5 | 7 | 9}`, { open: { outcome: { attributes: string } } }>;

export interface Visit {
  time: number;
  rpc: string;
  pending: object[];
  storage: Exclude<BrowserContextOptions["storageState"], string | undefined>;
}

/** A file of a saved game, such as "0.2.0/sealed". */
export const savedPath = (game: string, name: string): URL =>
  new URL(`../../../releases/${game.replace("/", "/saved/")}/${name}`, import.meta.url);

const savedFile = (game: string, name: string): Buffer => readFileSync(savedPath(game, name));

/** The text of its state file. That is dated in the future, so that its clock has not run on. */
export function savedState(game: string): string {
  const state = JSON.parse(
    String(brotliDecompressSync(savedFile(game, "chain.json.br"))),
  ) as object;
  return JSON.stringify({ ...state, saved_at: Number.MAX_SAFE_INTEGER });
}

export const reportsOf = (game: string): Reports =>
  JSON.parse(String(savedFile(game, "reports.json"))) as Reports;

export const visitTo = (game: string): Visit =>
  JSON.parse(String(savedFile(game, "browser.json"))) as Visit;

/** The browser's storage after that visit, as if the site and the endpoint had been these. */
export function storageOf(game: string, site: string, endpoint: string): Visit["storage"] {
  const { rpc, storage } = visitTo(game);
  const moved = JSON.parse(JSON.stringify(storage).replaceAll(rpc, endpoint)) as Visit["storage"];
  for (const kept of moved.origins) kept.origin = new URL(site).origin;
  return moved;
}
