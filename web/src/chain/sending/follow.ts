// Follows the journal's transactions to their outcomes, in every tab that is open.

import { effect } from "@preact/signals";
import { inTurns } from "@dungeon-miners/sdk/internal/time";
import type { Game } from "../game";
import { type Entry, sentCount } from "./entry";
import { trace, traceUnclaimed, UNTRACED } from "./trace";

const DAY_MS = 86_400_000;
/** A request that no wallet answered is given up sooner than a transaction that has a hash. */
const [UNANSWERED_MS, UNSEEN_MS] = [DAY_MS, 30 * DAY_MS];
/** For this long after an outcome, its block is checked for a reorg at each new head. */
const REORG_MS = 120_000;
/** The pause between looks is a tenth of the time for which nothing has happened. */
const [MIN_PAUSE_MS, MAX_PAUSE_MS] = [300, 30_000];
/** How many of an account's other transactions one look passes over. */
const MAX_STEPS = 20;

const inTurn = inTurns();

/** Looks once at an entry. It throws while the endpoint fails. */
export const followOnce = (game: Game, id: string): Promise<void> =>
  inTurn(async () => {
    const { journal } = game;
    for (let steps = 0; steps < MAX_STEPS; steps += 1) {
      const entry = journal.get(id);
      if (!entry || entry.outcome) return;
      const news = await trace(game, entry);
      // So that no page shows the result beside the state from before it.
      if (news.outcome) await game.feed.refresh();
      const now = journal.get(id);
      // The wallet has answered meanwhile, here or in another tab, so this look is out of date.
      if (now && sentCount(now) !== sentCount(entry)) continue;
      if (!now || now.outcome) return;
      journal.update(id, () => news);
      if (news.outcome) return dropIfKnown(game, id);
      if (news.nonce === undefined) return wait(game, entry);
    }
  });

function dropIfKnown({ journal }: Game, id: string): void {
  const entry = journal.get(id);
  if (entry?.attention === (entry?.outcome?.kind === "landed" ? "done" : "moot"))
    journal.dismiss(id);
}

async function wait(game: Game, entry: Entry): Promise<void> {
  const { id, raw, askedAt } = entry;
  const isSent = sentCount(entry) > 0;
  if (Date.now() - askedAt > (isSent ? UNSEEN_MS : UNANSWERED_MS)) {
    game.journal.update(id, () => ({ outcome: { ...UNTRACED, at: Date.now() } }));
    if (!isSent) game.journal.dismiss(id);
  } else if (raw) {
    // The same bytes can land only once.
    await game.node.pool.once("eth_sendRawTransaction", [raw]).catch(() => undefined);
  }
}

/** For as long as a claim is shown as not made, somebody else's payout takes its place. */
async function followUnclaimed(game: Game): Promise<void> {
  for (const entry of game.journal.entries.peek()) {
    const { id, intent, outcome, futile } = entry;
    if (intent.kind !== "claim" || !outcome || outcome.kind === "landed" || futile) continue;
    const news = await traceUnclaimed(game, entry);
    game.journal.update(id, () => news);
  }
}

async function reopenReplaced({ journal, node }: Game): Promise<void> {
  for (const { id, outcome } of journal.entries.peek()) {
    if (!outcome?.placed || Date.now() - outcome.at > REORG_MS) continue;
    const { block, blockHash } = outcome.placed;
    if ((await node.advance()) >= BigInt(block) && (await node.hasBlock(BigInt(block), blockHash)))
      continue;
    journal.update(id, () => ({ outcome: undefined, searched: undefined }));
  }
}

export function followJournal(game: Game): void {
  const { journal } = game;
  let [quietSince, known, isLooking] = [performance.now(), "", false];
  let timer: ReturnType<typeof setTimeout> | undefined;

  const schedule = (): void => {
    clearTimeout(timer);
    const open = journal.entries.peek().filter(({ outcome }) => !outcome).length;
    const ms = Math.min(
      MAX_PAUSE_MS,
      Math.max(MIN_PAUSE_MS, (performance.now() - quietSince) / 10),
    );
    if (open > 0 && !isLooking) timer = setTimeout(() => void look(), ms * open);
  };
  const look = async (): Promise<void> => {
    if (isLooking) return;
    isLooking = true;
    for (const { id } of journal.open()) {
      // A failure shows as the game's outage, and the next look tries again.
      await followOnce(game, id).catch(() => undefined);
    }
    isLooking = false;
    schedule();
  };

  effect(() => {
    const open = journal.entries.value.filter(({ outcome }) => !outcome);
    const state = JSON.stringify(
      open.map((entry) => [entry.id, entry.asks, sentCount(entry), entry.doubt]),
    );
    if (state === known) return;
    [quietSince, known] = [performance.now(), state];
    queueMicrotask(() => void look());
  });
  game.head.subscribe(() => {
    inTurn(() => reopenReplaced(game))
      .then(look)
      .then(() => inTurn(() => followUnclaimed(game)))
      .catch(() => undefined);
  });
}
