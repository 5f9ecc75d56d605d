// The way from a page load to a connected game.

import { signal } from "@preact/signals";
import { foresightOf } from "@dungeon-miners/sdk/internal/foresight";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { settleOn } from "@dungeon-miners/sdk/internal/networks";
import { explain, type Problem } from "@dungeon-miners/sdk/internal/problems";
import { readSettings } from "@dungeon-miners/sdk/internal/reader";
import { Node } from "@dungeon-miners/sdk/internal/rpc/node";
import { isKeptPace, type KeptPace } from "@dungeon-miners/sdk/internal/rpc/pace";
import { Pool } from "@dungeon-miners/sdk/internal/rpc/pool";
import { loadRecord, saveRecord } from "../database";
import { askWorker } from "../rules";
import { type StorageSlot, storageSlot } from "../storage";
import { Game } from "./game";
import { followMint } from "./mint";
import { followNews } from "./news";
import { followJournal } from "./sending/follow";
import { followJobs } from "./sending/jobs";
import { consent, type Draft, findSource, needsConsent, type Source } from "./source";
import { restoreAccount } from "./wallet";

const RETRY_MS = 5000;
const HOST = { askWorker, records: { load: loadRecord, save: saveRecord } };

export type Session =
  | { step: "connecting"; source?: Source }
  | { step: "unset"; draft: Draft }
  | { step: "consent"; source: Source }
  | { step: "failed"; problem: Problem; source?: Source }
  | { step: "ready"; game: Game; source: Source };

export const session = signal<Session>({ step: "connecting" });

async function openGame(source: Source): Promise<Game> {
  const urls: [string, ...string[]] = [source.rpc, ...(source.fallbackRpcs ?? [])];
  const paceMemory = (url: string): StorageSlot<KeptPace> =>
    storageSlot(`pace:${new URL(url).host}`, isKeptPace);
  const node = new Node(new Pool(urls, source.chainId, paceMemory));
  const settings = await readSettings(node, source);
  const kind = kindOf({ settings });
  const game = new Game(source, node, settings, kind, HOST);
  await game.feed.start(await foresightOf(game, kind.lookahead));
  return game;
}

/** Connects, and keeps trying for as long as that fails. */
async function connect(source: Source): Promise<void> {
  try {
    const game = await openGame(source);
    settleOn(game.settings.chainId);
    restoreAccount(game);
    followJournal(game);
    followJobs(game);
    followMint(game);
    followNews(game);
    session.value = { step: "ready", game, source };
  } catch (error) {
    session.value = { step: "failed", problem: explain(error), source };
    setTimeout(() => void connect(source), RETRY_MS);
  }
}

function begin(source: Source): Promise<void> {
  session.value = { step: "connecting", source };
  return connect(source);
}

/** A link's endpoint hears nothing from this browser until the player has agreed. */
export async function openSession(): Promise<void> {
  try {
    const draft = await findSource();
    const { rpc, game } = draft;
    const source = rpc && game ? { ...draft, rpc, game } : undefined;
    if (!source) session.value = { step: "unset", draft };
    else if (needsConsent(source)) session.value = { step: "consent", source };
    else await begin(source);
  } catch (error) {
    session.value = { step: "failed", problem: explain(error) };
    setTimeout(() => void openSession(), RETRY_MS);
  }
}

export function acceptLink(source: Source): void {
  consent(source.rpc, source.game);
  void begin(source);
}

/** The game, for pages that also work without one. */
export const currentGame = (): Game | undefined =>
  session.value.step === "ready" ? session.value.game : undefined;
