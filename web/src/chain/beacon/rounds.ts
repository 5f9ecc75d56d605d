// A game's beacon: when its rounds are published, and their checked signatures.

import type { ReadonlySignal } from "@preact/signals";
import type { Address, Hex } from "viem";
import { beaconAbi } from "../../generated/abi";
import { LEAD_SECONDS } from "../../generated/constants";
import { type Contract, contractAt } from "../contract";
import type { Feed } from "../feed";
import { Problem, revertOf } from "../problems";
import type { Node } from "../rpc/node";
import type { Source } from "../source";
import { askRelay, relaysFor } from "./relays";

export const NO_RELAY = new Problem(
  "other",
  "No relay of the beacon is answering",
  "Miners are drawn from the beacon's rounds, so this site takes no payment until one answers. " +
    "Nothing was paid, and nothing that you own is affected.",
);

export const STUCK = new Problem(
  "other",
  "A seal did not move the queue",
  "It landed, but the endpoint shows the same Miners waiting. Try again, or use another endpoint.",
);

export interface SignedRound {
  round: bigint;
  signature: Hex;
  randomness: Hex;
}

export class Beacon {
  /** The chain's time at the last look, in seconds. */
  readonly time: ReadonlySignal<number>;
  readonly #feed: Feed;
  readonly #read: Contract<typeof beaconAbi>["read"];
  readonly #schedule: { genesis: number; period: number };
  readonly #signed = new Map<bigint, SignedRound>();
  readonly #asking = new Map<bigint, Promise<SignedRound | undefined>>();
  #relays: string[];

  private constructor(
    feed: Feed,
    read: Contract<typeof beaconAbi>["read"],
    schedule: { genesis: number; period: number },
    relays: string[],
  ) {
    [this.#feed, this.time] = [feed, feed.time];
    this.#read = read;
    this.#schedule = schedule;
    this.#relays = relays;
  }

  static async open(node: Node, feed: Feed, source: Source, address: Address): Promise<Beacon> {
    const { read } = contractAt(node, beaconAbi, address);
    const [key, genesis, period] = await Promise.all([
      read("publicKey", []),
      read("genesisTime", []),
      read("period", []),
    ]);
    const schedule = { genesis: Number(genesis), period };
    return new Beacon(feed, read, schedule, relaysFor(source, key));
  }

  async readClock(): Promise<number> {
    await this.#feed.refresh();
    const outage = this.#feed.outage.peek();
    if (outage) throw outage;
    return this.time.peek();
  }

  timeOf(round: bigint): number {
    return this.#schedule.genesis + (Number(round) - 1) * this.#schedule.period;
  }

  /** A round that is already checked. */
  known(round: bigint): SignedRound | undefined {
    return this.#signed.get(round);
  }

  /** Nothing, if the round is still to come or no relay has it. */
  async signed(round: bigint): Promise<SignedRound | undefined> {
    if (round === 0n || this.timeOf(round) > this.time.peek()) return undefined;
    return this.known(round) ?? this.#askOnce(round);
  }

  /** The signatures of these rounds, as far as the first that can't be had yet. */
  async signedPrefix(rounds: readonly bigint[]): Promise<SignedRound[]> {
    const prefix: SignedRound[] = [];
    for (const round of rounds) {
      const signed = await this.signed(round);
      if (!signed) break;
      prefix.push(signed);
    }
    return prefix;
  }

  /** Throws unless a relay serves a recent round now. */
  async checkAlive(): Promise<void> {
    // Not the very newest, which a relay may be a moment late with.
    const { genesis, period } = this.#schedule;
    const age = (await this.readClock()) - LEAD_SECONDS - genesis;
    if (!(await this.#askOnce(BigInt(Math.floor(Math.max(0, age) / period) + 1)))) throw NO_RELAY;
  }

  #askOnce(round: bigint): Promise<SignedRound | undefined> {
    const asking =
      this.#asking.get(round) ?? this.#ask(round).finally(() => this.#asking.delete(round));
    this.#asking.set(round, asking);
    return asking;
  }

  async #ask(round: bigint): Promise<SignedRound | undefined> {
    for (const relay of this.#relays) {
      const signature = await askRelay(relay, round);
      const randomness = signature && (await this.#verify(round, signature));
      if (!signature || !randomness) continue;
      // So that a dead relay costs its timeout once, and not at every round.
      this.#relays = [relay, ...this.#relays.filter((other) => other !== relay)];
      this.#signed.set(round, { round, signature, randomness });
      return this.known(round);
    }
    return undefined;
  }

  #verify(round: bigint, signature: Hex): Promise<Hex | undefined> {
    return this.#read("verify", [round, signature]).catch((error: unknown) => {
      if (revertOf(error)) return undefined;
      throw error;
    });
  }
}
