// Shows what published rounds decide, before anybody has sealed them.

import { batch } from "@preact/signals";
import type { Prize } from "../../generated/protocol";
import { ask, entry, tables } from "../../rules";
import type { Beacon } from "../beacon/rounds";
import type { Game } from "../game";
import type { Split } from "../prizes";
import type { Ledger } from "./ledger";

const inWei = ({ first, second }: Prize): Split => ({
  first: BigInt(first),
  second: BigInt(second),
});

/** How many entries from the head of the queue have rounds that are checked already. */
function knownLength(beacon: Beacon, { queue }: Ledger): number {
  const unknown = queue.findIndex(({ round }) => !beacon.known(round));
  return unknown < 0 ? queue.length : unknown;
}

async function foresee(game: Game, beacon: Beacon, ledger: Ledger, count: number): Promise<void> {
  const { feed, settings, source, tokenCache } = game;
  const { books, queue, seasons } = ledger;
  const sealed = Number(books.sealedSupply);
  const firstId = Math.max(1, sealed + 1 - tables.lastChamber);
  const tokens = count > 0 ? await tokenCache.tokens(firstId, sealed + count) : [];
  const { hashes, seeds, wins, most } = ask("outlook", {
    game: {
      price: String(settings.price),
      genesis: ask("genesisHash", { chainId: settings.chainId, game: source.game }),
      recent: {
        curve: settings.curve,
        firstId,
        tokens,
        closes: seasons.map(({ lastId, seed }) => ({ lastId, seed })),
      },
      supply: Number(books.supply),
      sealedSupply: sealed,
      finales: Number(books.finales),
      cutOff: Number(books.cutOff),
      arrivingExtras: Number(books.arrivingExtras),
      gifts: String(books.gifts),
      sealedGifts: String(books.sealedGifts),
      queuedGifts: queue.map(({ gift }) => String(gift)),
    },
    randomness: queue.slice(0, count).flatMap(({ round }) => beacon.known(round)?.randomness ?? []),
  });
  batch(() => {
    game.outlook.value = {
      wins: wins.map(({ prize, place, ...ids }) => ({
        ...ids,
        prize: inWei(prize),
        isClaimed: false,
        round: entry(queue, place).round,
      })),
      most: new Map(most.map(([id, prize]) => [id, inWei(prize)])),
    };
    if (tokenCache.foresee(new Map(hashes), new Map(seeds)))
      feed.head.value = { ...feed.head.peek() };
  });
}

export async function followOutlook(game: Game): Promise<void> {
  const { feed } = game;
  const beacon = await game.beacon();
  let shown: { ledger: Ledger; count: number } | undefined;
  let [isShowing, isAsking] = [false, false];

  const show = async (): Promise<void> => {
    const { ledger } = feed.head.peek();
    if (!ledger || isShowing) return;
    const count = knownLength(beacon, ledger);
    if (shown?.ledger === ledger && shown.count === count) return;
    isShowing = true;
    await foresee(game, beacon, ledger, count).finally(() => (isShowing = false));
    shown = { ledger, count };
    return show();
  };
  // It runs beside the polls and `show`, which a slow relay must not hold up.
  const askRelays = async (): Promise<void> => {
    if (isAsking) return;
    isAsking = true;
    const rounds = feed.head.peek().ledger?.queue.map(({ round }) => round) ?? [];
    await beacon.signedPrefix(rounds).finally(() => (isAsking = false));
    return show();
  };
  // After a failure the next poll tries again, and reports an endpoint that is down.
  const look = (): void => void Promise.allSettled([show(), askRelays()]);
  for (const change of [feed.head, feed.time]) change.subscribe(look);
}
