// Watching a game. While nothing happens a poll is one call, however many pages' views it watches.

import { batch, type Signal, signal } from "@preact/signals";
import { type Address, type Hex, zeroHash } from "viem";
import { beaconGameAbi } from "../generated/abi";
import { inTurns, pause } from "../time";
import { type Probed, type Prober, prober, probesOf, required } from "./probes";
import { explain, type Problem } from "./problems";
import { type Glancer, MAX_PROBES, type Probe, type Words } from "./rpc/glance";
import type { Node } from "./rpc/node";

/** For each call that a poll takes. */
const POLL_MS = 1500;

/** Far past any real game. An endpoint that claims more would only exhaust the tab's memory. */
const MAX_SUPPLY = 10_000_000n;

/** The state of the game. A new `Head` replaces the old only when something watched has changed. */
export interface Head {
  supply: number;
  lastClaimed: number;
  pot: bigint;
  /** The block of the newest mint while its hash is not stored, else 0. */
  unsealedBlock: bigint;
  /** How many of the newest tokens a beacon game has yet to seal. */
  unsealed: number;
  /** The hash of the newest token before those. Each hash builds on the last, so it shows a reorg. */
  newestHash: Hex | undefined;
}

const NO_HEAD: Head = {
  supply: 0,
  lastClaimed: 0,
  pot: 0n,
  unsealedBlock: 0n,
  unsealed: 0,
  newestHash: zeroHash,
};

export class Feed {
  readonly head: Signal<Head> = signal(NO_HEAD);
  readonly block = signal(0n);
  /** The chain's time at the last look, in seconds. It moves on an idle chain too. */
  readonly time = signal(0);
  /** Why the last poll failed, if it did. */
  readonly outage = signal<Problem | undefined>(undefined);
  readonly #node: Node;
  readonly #glancer: Glancer;
  readonly #view: Prober<typeof beaconGameAbi>;
  readonly #hasBeacon: boolean;
  readonly #counters: Probed<bigint>[];
  /** Each with the highest block seen when its page began to watch. */
  readonly #watched = new Map<Probe[], bigint>();
  readonly #inTurn = inTurns();
  #words: Words = new Map();
  #calls = 1;

  constructor(node: Node, glancer: Glancer, game: Address, hasBeacon: boolean) {
    [this.#node, this.#glancer, this.#hasBeacon] = [node, glancer, hasBeacon];
    this.#view = prober(beaconGameAbi, game);
    const sealed = hasBeacon ? "sealedSupply" : "totalSupply";
    const names = ["totalSupply", "lastClaimed", "prizePot", "unsealedBlock", sealed] as const;
    this.#counters = names.map((name) => this.#view(name, []));
  }

  /** Reads the first head, and then polls for as long as the page is open. */
  async start(): Promise<void> {
    await this.#readHead();
    const watch = (): void =>
      void pause(POLL_MS * this.#calls)
        .then(() => this.refresh())
        .then(watch);
    watch();
  }

  /** Makes a change in any of these words bring a new head. Returns how to stop. */
  watch(probes: Probe[]): () => void {
    this.#watched.set(probes, this.#node.height.block);
    return () => void this.#watched.delete(probes);
  }

  /** Polls now. It never rejects: a failure goes to `outage`. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#poll()).catch(
      (error: unknown) => void (this.outage.value = explain(error)),
    );
  }

  /** The counters, what shows a change in the newest tokens, and then what pages watch. */
  #probes({ supply, unsealed }: Pick<Head, "supply" | "unsealed">): Probe[] {
    const newest = [this.#view("hashOf", [BigInt(supply - unsealed)])];
    const round = this.#hasBeacon ? [this.#view("roundOf", [BigInt(supply)])] : [];
    const own = probesOf([...this.#counters, ...newest, ...round]);
    return [...new Set([...own, ...[...this.#watched.keys()].flat()])].slice(0, MAX_PROBES);
  }

  async #poll(): Promise<void> {
    const { time, words, calls } = await this.#glancer.glance(
      this.#probes(this.head.peek()),
      "pending",
    );
    this.#calls = calls;
    const { block } = this.#node.height;
    // A word that is watched for the first time may have changed since its page read it.
    const isNews = ([probe, word]: [Probe, bigint | undefined]): boolean =>
      this.#words.has(probe)
        ? this.#words.get(probe) !== word
        : [...this.#watched].some(([probes, since]) => since !== block && probes.includes(probe));
    if (this.outage.peek() || [...words].some(isNews)) return this.#readHead();
    this.#words = words;
    batch(() => {
      this.block.value = block;
      this.time.value = time;
    });
  }

  /** The counters are read at `latest`, which names the block that every other read is held to. */
  async #readHead(): Promise<void> {
    const latest = await this.#glancer.glance(probesOf(this.#counters), "latest");
    const [supply = 0n, lastClaimed = 0n, pot = 0n, unsealedBlock = 0n, sealed = 0n] =
      this.#counters.map((counter) => required(counter, latest.words));
    if (supply > MAX_SUPPLY) throw new Error(`the endpoint reports ${supply} tokens`);
    const counts = { supply: Number(supply), unsealed: Math.max(0, Number(supply - sealed)) };
    const { time, words } = await this.#glancer.glance(this.#probes(counts), "pending");
    const newestHash = this.#view("hashOf", [sealed]).in(words);
    this.#words = new Map([...words, ...latest.words]);
    batch(() => {
      this.head.value = {
        ...counts,
        lastClaimed: Number(lastClaimed),
        pot,
        unsealedBlock,
        newestHash,
      };
      this.block.value = this.#node.height.block;
      this.time.value = time;
      this.outage.value = undefined;
    });
  }
}
