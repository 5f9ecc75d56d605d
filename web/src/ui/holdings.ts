// Reads that follow transfers.

import type { Address } from "viem";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import { minersOf, ownersOf, runOf } from "@dungeon-miners/sdk/internal/tokens/holdings";
import type { Game } from "../chain/game";
import { type Loaded, useLoad, useWatch } from "./hooks";

/** A balance shows every transfer but a swap within one poll, which these many Miners show too. */
const WATCHED_MINERS = 24;

export function useMinersOf(game: Game, owner: Address): Loaded<ListedMiner[]> {
  const held = useLoad(() => minersOf(game, owner), [owner, game.head.value]);
  const newest = held.value?.slice(0, WATCHED_MINERS) ?? [];
  const owners = newest.map(({ id }) => game.view("ownerOf", [BigInt(id)]));
  useWatch(game, [game.view("balanceOf", [owner]), ...owners]);
  return held;
}

export function useRun(game: Game, id: number): Loaded<Awaited<ReturnType<typeof runOf>>> {
  useWatch(game, [game.view("ownerOf", [BigInt(id)])]);
  return useLoad(() => runOf(game, id), [id, game.head.value]);
}

/** Who holds each of these tokens now. A listed Miner's own `owner` may be from long ago. */
export function useOwners(game: Game, ids: number[]): Map<number, Address | undefined> | undefined {
  useWatch(
    game,
    ids.map((id) => game.view("ownerOf", [BigInt(id)])),
  );
  return useLoad(() => ownersOf(game, ids), [ids.join(), game.head.value]).value;
}
