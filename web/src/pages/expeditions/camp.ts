import type { ExpeditionsContract } from "../../chain/expansions";
import type { Expedition } from "../../chain/expeditions";
import type { Game } from "../../chain/game";
import type { Entry } from "../../chain/ledger";
import type { ExpeditionOdds } from "../../generated/protocol";
import type { Orders } from "../expansion/orders";

/** What every part of the Expeditions page is given. */
export interface Camp {
  game: Game;
  contract: ExpeditionsContract;
  miner: Entry;
  id: bigint;
  state: Expedition;
  prospects: ExpeditionOdds;
  orders: Orders;
  /** The chain's time, in seconds. */
  now: number;
}
