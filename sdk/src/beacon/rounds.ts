// A game's beacon: when its rounds are published, and their checked signatures.

import type { ReadonlySignal } from "@preact/signals-core";
import type { Address, Hex } from "viem";
import { beaconAbi } from "../generated/abi.js";
import { ENTROPY_IDS, NEWEST_ROUND_POLL_MS } from "../generated/constants.js";
import { ask } from "../rules.js";
import { contractAt } from "../contract.js";
import type { Feed } from "../feed.js";
import { Problem } from "../problems.js";
import { NO_RELAY_WORDS } from "../refusals.js";
import type { Node } from "../rpc/node.js";
import { uptime } from "../rpc/wire.js";
import type { Deployed } from "../deployment.js";
import { askRelay, relaysFor } from "./relays.js";
import { RoundSearch, type SignedRound } from "./search.js";

export type { SignedRound };

export const NO_RELAY = new Problem("other", ...NO_RELAY_WORDS, { kind: "noRelay" });

export const STUCK = new Problem(
  "other",
  "A seal did not move the queue",
  "It landed, but the endpoint shows the same Miners waiting. Try again, or use another endpoint.",
);

interface Terms {
  key: Hex;
  genesis: number;
  period: number;
}

export class Beacon {
  /** The chain's time at the last look, in seconds. */
  readonly time: ReadonlySignal<number>;
  /** Its public key. */
  readonly key: Hex;
  readonly #node: Node;
  readonly #feed: Feed;
  readonly #search: RoundSearch;
  readonly schedule: { genesis: number; period: number };
  readonly #signed = new Map<bigint, SignedRound>();
  /** The search that is under way for each round. */
  readonly #asking = new Map<bigint, Promise<void>>();
  #newest = { askedAt: -Infinity, asking: Promise.resolve() };

  private constructor(node: Node, feed: Feed, search: RoundSearch, { key, ...schedule }: Terms) {
    [this.#node, this.#feed, this.time] = [node, feed, feed.time];
    [this.#search, this.key, this.schedule] = [search, key, schedule];
  }

  static async open(node: Node, feed: Feed, source: Deployed, address: Address): Promise<Beacon> {
    const contract = contractAt(node, beaconAbi, address);
    const [key, genesis, period] = await Promise.all([
      contract.read("publicKey", []),
      contract.read("genesisTime", []),
      contract.read("period", []),
    ]);
    const search = new RoundSearch(node, contract, relaysFor(source, key));
    return new Beacon(node, feed, search, { key, genesis: Number(genesis), period });
  }

  async readClock(): Promise<number> {
    await this.#present();
    await this.#feed.refresh();
    const outage = this.#feed.outage.peek();
    if (outage) throw outage;
    return this.time.peek();
  }

  timeOf(round: bigint): number {
    return this.schedule.genesis + (Number(round) - 1) * this.schedule.period;
  }

  /** A round that is already checked. */
  known(round: bigint): SignedRound | undefined {
    return this.#signed.get(round);
  }

  /** Nothing, if the round is still to come or no relay has it. */
  async signed(round: bigint): Promise<SignedRound | undefined> {
    await this.#gather([round]);
    return this.known(round);
  }

  /** The signatures of these rounds, as far as the first that can't be had yet. */
  async signedPrefix(rounds: readonly bigint[]): Promise<SignedRound[]> {
    await this.#gather(rounds);
    const end = rounds.findIndex((round) => !this.known(round));
    return rounds.slice(0, end < 0 ? undefined : end).flatMap((one) => this.known(one) ?? []);
  }

  /** Throws unless the beacon is fit to be paid for, and a relay serves a recent round now. */
  async checkAlive(): Promise<void> {
    const [chainId, entropy] = [this.#node.pool.chainId ?? 0, ENTROPY_IDS.Beacon];
    const { refusesPayment, warning } = ask("fairness", { chainId, entropy, beaconKey: this.key });
    if (refusesPayment) {
      throw new Problem("other", "This game is not safe to play", `${warning} Nothing was paid.`, {
        kind: "unsafe",
      });
    }
    const recent = ask("newestExpected", { ...this.schedule, time: await this.readClock() });
    if ((await this.#search.find([BigInt(recent)])).length === 0) throw NO_RELAY;
  }

  /** Looks for the published ones among `rounds`. */
  async #gather(rounds: readonly bigint[]): Promise<void> {
    const unknown = [...new Set(rounds)].filter((round) => round > 0n && !this.known(round));
    const isAhead = unknown.some((round) => this.timeOf(round) > this.time.peek());
    const now = isAhead ? await this.#present() : this.time.peek();
    const due = unknown.filter((round) => this.timeOf(round) <= now && !this.known(round));
    const fresh = due.filter((round) => !this.#asking.has(round));
    if (fresh.length > 0) {
      const asking = this.#search
        .find(fresh)
        .then((found) => {
          for (const signed of found) this.#signed.set(signed.round, signed);
        })
        .finally(() => fresh.forEach((round) => this.#asking.delete(round)));
      for (const round of fresh) this.#asking.set(round, asking);
    }
    await Promise.all(due.flatMap((round) => this.#asking.get(round) ?? []));
  }

  /** A signature proves that its round's time has come, whatever the endpoint's clock says. */
  async #present(): Promise<number> {
    if (!this.#node.clockStandsStill) return this.time.peek();
    if (uptime() >= this.#newest.askedAt + NEWEST_ROUND_POLL_MS) {
      const asking = this.#askNewest().finally(() => (this.#newest.askedAt = uptime()));
      this.#newest = { askedAt: Infinity, asking };
    }
    await this.#newest.asking;
    return this.#node.witnessTime(this.time.peek());
  }

  async #askNewest(): Promise<void> {
    const known = this.#node.witnessTime(this.time.peek());
    for (const relay of this.#search.relays) {
      const answer = await askRelay(relay);
      if (!answer || this.timeOf(answer.round + 1n) <= known) continue;
      const time = this.timeOf(answer.round);
      if (time <= known) return;
      if ((await this.#search.verify([answer])).length > 0)
        return void this.#node.witnessTime(time);
    }
  }
}
