import type { ExpeditionsContract } from "../../chain/expansions/contracts";
import type { Expedition } from "../../chain/expansions/expeditions";
import type { Game } from "../../chain/game";
import type { ListedMiner } from "../../chain/tokens/cache";
import type { ExpeditionOdds } from "../../generated/protocol";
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
