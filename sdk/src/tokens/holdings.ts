// Who holds what. A list is proved against the chain, so no transfer is missed, however long the page
// was closed and whatever logs the endpoint gives: it is whole if each Miner on it is the account's,
// and there are as many as its balance.

import { type Address, pad, zeroAddress } from "viem";
import { MAX_TOKENS_PAGE } from "../generated/constants.js";
import type { Game } from "../game.js";
import { searchBack, topicsOf } from "../rpc/logs.js";
import { lagPause } from "../rpc/node.js";
import { tables } from "../rules.js";
import type { ListedMiner, OwnedRun } from "./cache.js";
import { range } from "./store.js";

/** The logs only save downloading old tokens, so they get few calls. */
const MAX_LOG_STEPS = 40;
const TOKENS_A_STEP = 12 * MAX_TOKENS_PAGE;
/** A node that lags leaves out the newest logs, so those are asked for again. */
const [NEWEST_BLOCKS, NEWEST_TRIES] = [9n, 6];

/** A token's run, with its owner of now. */
export async function runOf(game: Game, id: number): Promise<OwnedRun> {
  const [run, owner] = await Promise.all([
    game.tokenCache.run(id, game.head.peek().supply),
    game.read("ownerOf", [BigInt(id)]),
  ]);
  return {
    ...run,
    tokens: run.tokens.map((token, index) => (index ? token : { ...token, owner })),
  };
}

/** Who holds each of these tokens now. */
export async function ownersOf(
  game: Game,
  ids: number[],
): Promise<Map<number, Address | undefined>> {
  const views = ids.map((id) => ({ id, ...game.view("ownerOf", [BigInt(id)]) }));
  const results = await game.readViews(views);
  return new Map(views.map((view) => [view.id, results.get(view)]));
}

/** Those of `ids` that `owner` no longer holds. */
async function departed(game: Game, owner: Address, ids: number[]): Promise<number[]> {
  const owners = await ownersOf(game, ids);
  return ids.filter((id) => owners.get(id) !== owner);
}

/** Tokens that the logs show to have come to `owner`, the newest first. */
async function* logged(game: Game, owner: Address, supply: number): AsyncGenerator<number[]> {
  const { node, source } = game;
  const height = node.height.block;
  const filter = { address: source.game, topics: [topicsOf("Transfer"), null, pad(owner)] };
  const search = async function* (first: bigint): AsyncGenerator<number[]> {
    for (let [last, steps] = [height, 0]; steps < MAX_LOG_STEPS && last >= first; steps += 1) {
      const found = await searchBack(node, filter, first, last).catch(() => undefined);
      if (!found) return;
      last = found.from - 1n;
      yield found.events
        .flatMap(({ eventName, args }) => (eventName === "Transfer" ? [Number(args.tokenId)] : []))
        .filter((id) => id <= supply);
    }
  };
  yield* search(source.block);
  for (let tries = 1; tries <= NEWEST_TRIES; tries += 1) {
    await lagPause(tries);
    yield* search(height > NEWEST_BLOCKS ? height - NEWEST_BLOCKS : 0n);
  }
}

/** Where to look for `count` of `owner`'s tokens, the likeliest first. In the end it gives every token. */
async function* candidates(
  game: Game,
  owner: Address,
  count: number,
  supply: number,
): AsyncGenerator<number[]> {
  // The runs of so many would take most tokens anyway.
  const isDense = supply <= MAX_TOKENS_PAGE || count * tables.lastChamber > supply;
  if (!isDense) yield* logged(game, owner, supply);
  for (let newest = supply; newest > 0; newest -= TOKENS_A_STEP) {
    yield range(Math.max(1, newest + 1 - TOKENS_A_STEP), newest);
  }
}

/** An account's Miners, newest first. */
export async function minersOf(game: Game, owner: Address): Promise<ListedMiner[]> {
  // The game refuses to count the zero address's Miners.
  if (owner === zeroAddress) return [];
  const { tokenCache } = game;
  const [supplyView, balanceView] = [game.view("totalSupply", []), game.view("balanceOf", [owner])];
  const results = await game.readViews([supplyView, balanceView]);
  const balance = Number(results.require(balanceView));
  if (balance === 0) return [];
  const head = game.head.peek();
  const { supply } = head;
  // Tokens newer than the head may count in the balance. The next head lists them.
  const newer = await ownersOf(game, range(supply + 1, Number(results.require(supplyView))));
  const expected = balance - [...newer.values()].filter((theirs) => theirs === owner).length;

  let held = await tokenCache.seenWith(owner, head);
  const reread = async (ids: number[]): Promise<void> => {
    if (ids.length === 0) return;
    await tokenCache.reread(ids);
    held = await tokenCache.seenWith(owner, head);
  };
  await reread(await departed(game, owner, held));
  if (held.length < expected) {
    for await (const ids of candidates(game, owner, expected - held.length, supply)) {
      const known = new Set(held);
      await reread(ids.filter((id) => !known.has(id)));
      if (held.length >= expected) break;
    }
  }
  return (await tokenCache.listed(held, head)).reverse();
}
