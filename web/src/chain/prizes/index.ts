import type { Operation } from "../sending/send";

/** How a kind of game pays its prizes. */
export interface Prizes {
  /** Sends whatever must go before the claim too. With `isAlone`, nobody but the owner is paid. */
  claim: (operation: Operation, id: number, isAlone?: boolean) => Promise<unknown>;
}

export const claimLabel = (id: number): string => `Claim Miner #${id}'s prize`;
