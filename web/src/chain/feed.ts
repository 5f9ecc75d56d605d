// Watching a game. While nothing happens a poll is one call, however many pages' views it watches.

import { batch, type Signal, signal } from "@preact/signals";
import { type Hex, zeroHash } from "viem";
import type { gameAbi } from "../generated/abi";
import { inTurns, pause } from "../time";
import type { Contract } from "./contract";
import { explain, type Problem } from "./problems";
import type { Node } from "./rpc/node";
import { keyOf, type View, type ViewReader } from "./rpc/views";
import { type Ledger, LedgerReader } from "./seasons/ledger";

/** For each call that a poll takes. */
const POLL_MS = 1500;

/** Far past any real game. An endpoint that claims more would only exhaust the tab's memory. */
const MAX_SUPPLY = 10_000_000n;

/** The state of the game. A new `Head` replaces the old only when something watched has changed. */
export interface Head {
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

/** Which of a head's parts a game has. */
export interface Shape {
  hasQueue: boolean;
  hasSeasons: boolean;
}

const NO_HEAD: Head = {
  block: 0n,
  supply: 0,
  lastClaimed: 0,
  pot: 0n,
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
  readonly #reader: ViewReader;
  readonly #view: Contract<typeof gameAbi>["view"];
  readonly #counters: View<bigint>[];
  readonly #ledger: LedgerReader | undefined;
  /** Each with the highest block seen when its page began to watch. */
  readonly #watched = new Map<View[], bigint>();
  readonly #inTurn = inTurns();
  #outputs = new Map<string, Hex>();
  #calls = 1;

  constructor(node: Node, reader: ViewReader, game: Contract<typeof gameAbi>, shape: Shape) {
    [this.#node, this.#reader, this.#view] = [node, reader, game.view];
    this.#ledger = shape.hasSeasons ? new LedgerReader(game, reader) : undefined;
    const sealed = shape.hasQueue ? "sealedSupply" : "totalSupply";
    const names = ["totalSupply", "lastClaimed", "prizePot", sealed] as const;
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

  /** Makes a change in any of these views bring a new head. Returns how to stop. */
  watch(views: View[]): () => void {
    this.#watched.set(views, this.#node.height.block);
    return () => void this.#watched.delete(views);
  }

  /** Polls now. It never rejects: a failure goes to `outage`. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#poll()).catch(
      (error: unknown) => void (this.outage.value = explain(error)),
    );
  }

  /** The counters, what shows a change in the newest tokens, and then what pages watch. */
  #views({ supply, unsealed, ledger }: Pick<Head, "supply" | "unsealed" | "ledger">): View[] {
    const newest = this.#view("hashOf", [BigInt(supply - unsealed)]);
    const round = unsealed > 0 ? [this.#view("roundOf", [BigInt(supply)])] : [];
    const books = this.#ledger?.watched(ledger) ?? [];
    return [...this.#counters, newest, ...round, ...books, ...[...this.#watched.keys()].flat()];
  }

  async #poll(): Promise<void> {
    const views = this.#views(this.head.peek());
    const { time, outputs, calls } = await this.#reader.read(views, "pending");
    this.#calls = calls;
    const { block } = this.#node.height;
    // A view that is watched for the first time may have changed since its page read it.
    const isNews = (view: View): boolean =>
      this.#outputs.has(keyOf(view))
        ? this.#outputs.get(keyOf(view)) !== outputs.get(keyOf(view))
        : [...this.#watched].some(([watched, since]) => since !== block && watched.includes(view));
    if (this.outage.peek() || views.some(isNews)) return this.#readHead();
    this.#outputs = outputs;
    batch(() => {
      this.block.value = block;
      this.time.value = time;
    });
  }

  /** The counters are read at `latest`, which names the block that every other read is held to. */
  async #readHead(): Promise<void> {
    const latest = await this.#reader.read(
      [...this.#counters, ...(this.#ledger?.views ?? [])],
      "latest",
    );
    const [supply = 0n, lastClaimed = 0n, pot = 0n, sealed = 0n] = this.#counters.map((counter) =>
      latest.require(counter),
    );
    if (supply > MAX_SUPPLY) throw new Error(`the endpoint reports ${supply} tokens`);
    const parts = {
      supply: Number(supply),
      unsealed: Math.max(0, Number(supply - sealed)),
      ledger: await this.#ledger?.read(latest),
    };
    const pending = await this.#reader.read(this.#views(parts), "pending");
    const newestHash = pending.get(this.#view("hashOf", [sealed]));
    this.#outputs = new Map([...pending.outputs, ...latest.outputs]);
    const { block } = this.#node.height;
    batch(() => {
      this.head.value = { block, ...parts, lastClaimed: Number(lastClaimed), pot, newestHash };
      this.block.value = block;
      this.time.value = pending.time;
      this.outage.value = undefined;
    });
  }
}
