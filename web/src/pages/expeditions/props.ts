import type { ExpeditionsContract } from "@dungeon-miners/sdk/internal/expansions/contracts";
import type { Expedition } from "@dungeon-miners/sdk/internal/expansions/expeditions";
import type { ExpeditionOdds } from "@dungeon-miners/sdk/internal/generated/protocol";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../../chain/game";
import type { Transactions } from "../expansion/transactions";

/** What every part of the Expeditions page is given. */
export interface ExpeditionProps {
  game: Game;
  contract: ExpeditionsContract;
  miner: ListedMiner;
  id: bigint;
  state: Expedition;
  odds: ExpeditionOdds;
  transactions: Transactions;
  /** The chain's time, in seconds. */
  now: number;
}
