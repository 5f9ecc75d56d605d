// The one view of a game. Every page, list, chance and button reads it, and `Feed` replaces it whole.

import { type Hex, zeroHash } from "viem";
import type { Close, Gap } from "./generated/protocol.js";
import type { Problem } from "./problems.js";
import type { Ledger } from "./seasons/ledger.js";
import type { Stakes } from "./stakes.js";

/** What the chain has. */
export interface ChainState {
  /** The highest block seen when it was read. */
  block: bigint;
  supply: number;
  lastClaimed: number;
  pot: bigint;
  /** How many of the newest tokens wait in the queue for their rounds. */
  unsealed: number;
  /** The hash of the newest token before those. Each hash builds on the last, so it shows a reorg. */
  newestHash: Hex | undefined;
  ledger?: Ledger;
}

/** What the published rounds add to that. */
export interface Foreseen {
  /** Those of the tokens that wait in the queue, by id. */
  hashes: Map<number, Hex>;
  /** The closed seasons, oldest first, with the seed of each finale that is decided. */
  closes: Close[];
}

/** The game as it will be once every published round is sealed. */
export interface Head extends ChainState, Foreseen {
  /** The round of each entry of the queue, oldest first, or 0 while it has none. */
  rounds: readonly bigint[];
  /** How many of those entries it includes. */
  known: number;
  stakes: Stakes;
}

/** Rounds that are out, and that the head does not include. */
export interface Missing extends Gap {
  /** Whether the relays have been asked in vain. Until then they are being asked. */
  isUnserved: boolean;
  /** Why a round could not be checked, if that is what failed. */
  problem?: Problem;
}

/** How far a head can be trusted. */
export interface Freshness {
  /** The newest block at which the head was found to hold. */
  block: bigint;
  /** The chain's time at that look, in seconds. It moves on an idle chain too. */
  time: number;
  /** When that was by this computer's clock, in milliseconds. */
  confirmedAt: number;
  /** Why the last poll failed, if it did. */
  outage?: Problem;
  missing?: Missing;
}

export interface GameView {
  /** It is the same object for as long as nothing that is watched has changed. */
  head: Head;
  freshness: Freshness;
}

export const NO_VIEW: GameView = {
  head: {
    block: 0n,
    supply: 0,
    lastClaimed: 0,
    pot: 0n,
    unsealed: 0,
    newestHash: zeroHash,
    hashes: new Map(),
    closes: [],
    rounds: [],
    known: 0,
    stakes: { wins: [], coming: [], held: new Map(), upTo: new Map(), toWin: 0n, unclaimed: 0n },
  },
  freshness: { block: 0n, time: 0, confirmedAt: 0 },
};

/** What makes a head of the chain's state. */
export interface Foresight {
  /** With the rounds that are checked already. It asks no relay. */
  headOf: (state: ChainState) => Promise<Head>;
  /** The same head, unless more of its rounds have been checked since it was made. */
  furthered: (head: Head) => Promise<Head>;
  /** Asks the relays for the rounds that are out at `time`. It never rejects. */
  askRelays: (head: Head, time: number) => Promise<void>;
  missing: (head: Head, time: number) => Missing | undefined;
}
