// Watching a game. While nothing happens a poll is one call, however many pages' views it watches.

import { computed, type ReadonlySignal, signal } from "@preact/signals-core";
import type { Hex } from "viem";
import type { gameAbi } from "./generated/abi.js";
import { inTurns, pause } from "./time.js";
import type { Contract } from "./contract.js";
import { explain } from "./problems.js";
import type { Node } from "./rpc/node.js";
import { keyOf, type View, type ViewReader } from "./rpc/views.js";
import type { LedgerReader } from "./seasons/ledger.js";
import { type ChainState, type Foresight, type GameView, type Head, NO_VIEW } from "./view.js";

/** For each call that a poll takes. */
const POLL_MS = 1500;

/** How long the first view waits for the relays, so that a page rarely opens on old chambers. */
const FIRST_ROUNDS_MS = 1000;

/** Far past any real game. An endpoint that claims more would only exhaust the tab's memory. */
const MAX_SUPPLY = 10_000_000n;

export class Feed {
  readonly #published = signal(NO_VIEW);
  readonly view: ReadonlySignal<GameView> = this.#published;
  // Its parts, for a reader that is to run again only when one of them changes.
  readonly head = computed(() => this.view.value.head);
  readonly block = computed(() => this.view.value.freshness.block);
  readonly time = computed(() => this.view.value.freshness.time);
  readonly outage = computed(() => this.view.value.freshness.outage);
  readonly missing = computed(() => this.view.value.freshness.missing);
  readonly #node: Node;
  readonly #reader: ViewReader;
  readonly #viewOf: Contract<typeof gameAbi>["view"];
  readonly #counters: View<bigint>[];
  readonly #ledger: LedgerReader | undefined;
  /** Each with the highest block seen when its page began to watch. */
  readonly #watched = new Map<View[], bigint>();
  readonly #inTurn = inTurns();
  #outputs = new Map<string, Hex>();
  #calls = 1;
  #foresight: Foresight | undefined;
  #asking: Promise<void> | undefined;

  constructor(
    node: Node,
    reader: ViewReader,
    game: Contract<typeof gameAbi>,
    hasQueue: boolean,
    ledger?: LedgerReader,
  ) {
    [this.#node, this.#reader, this.#viewOf] = [node, reader, game.view];
    this.#ledger = ledger;
    const sealed = hasQueue ? "sealedSupply" : "totalSupply";
    const names = ["totalSupply", "lastClaimed", "prizePot", sealed] as const;
    this.#counters = names.map((name) => this.#viewOf(name, []));
  }

  /** Reads the first head. It is then as new as the last `refresh`. */
  async open(foresight: Foresight): Promise<void> {
    await this.#readHead(foresight);
    this.#foresight = foresight;
  }

  /** Opens, and then polls for as long as the page is open. */
  async start(foresight: Foresight): Promise<void> {
    await this.open(foresight);
    await Promise.race([this.#askRelays(foresight), pause(FIRST_ROUNDS_MS)]);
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
  async refresh(): Promise<void> {
    const foresight = this.#foresight;
    if (!foresight) return;
    await this.#attempt(() => this.#poll(foresight));
    void this.#askRelays(foresight);
  }

  #attempt(task: () => Promise<void>): Promise<void> {
    return this.#inTurn(task).catch((error: unknown) => {
      const { head, freshness } = this.view.peek();
      this.#published.value = { head, freshness: { ...freshness, outage: explain(error) } };
    });
  }

  /** It runs beside the polls, which a slow relay must not hold up. */
  async #askRelays(foresight: Foresight): Promise<void> {
    const { head, freshness } = this.view.peek();
    if (freshness.outage || head.known === head.rounds.length) return;
    this.#asking ??= foresight.askRelays(head, freshness.time).then(() => {
      this.#asking = undefined;
      return this.#attempt(async () => {
        const further = await foresight.furthered(this.head.peek());
        const now = this.view.peek().freshness;
        const missing = foresight.missing(further, now.time);
        this.#published.value = { head: further, freshness: { ...now, missing } };
      });
    });
    return this.#asking;
  }

  /** Publishes a head that the chain has just been found to have. */
  #confirm(foresight: Foresight, head: Head, block: bigint, time: number): void {
    const missing = foresight.missing(head, time);
    this.#published.value = { head, freshness: { block, time, confirmedAt: Date.now(), missing } };
  }

  /** The counters, what shows a change in the newest tokens, and then what pages watch. */
  #views({ supply, unsealed, ledger }: Pick<ChainState, "supply" | "unsealed" | "ledger">): View[] {
    const newest = this.#viewOf("hashOf", [BigInt(supply - unsealed)]);
    const round = unsealed > 0 ? [this.#viewOf("roundOf", [BigInt(supply)])] : [];
    const books = this.#ledger?.watched(ledger) ?? [];
    return [...this.#counters, newest, ...round, ...books, ...[...this.#watched.keys()].flat()];
  }

  async #poll(foresight: Foresight): Promise<void> {
    const views = this.#views(this.head.peek());
    const { time, outputs, calls } = await this.#reader.read(views, "pending");
    this.#calls = calls;
    const { block } = this.#node.height;
    // A view that is watched for the first time may have changed since its page read it.
    const isNews = (view: View): boolean =>
      this.#outputs.has(keyOf(view))
        ? this.#outputs.get(keyOf(view)) !== outputs.get(keyOf(view))
        : [...this.#watched].some(([watched, since]) => since !== block && watched.includes(view));
    if (this.outage.peek() || views.some(isNews)) return this.#readHead(foresight);
    this.#outputs = outputs;
    this.#confirm(foresight, await foresight.furthered(this.head.peek()), block, time);
  }

  /** The counters are read at `latest`, which names the block that every other read is held to. */
  async #readHead(foresight: Foresight): Promise<void> {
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
    const newestHash = pending.get(this.#viewOf("hashOf", [sealed]));
    const { block } = this.#node.height;
    const state = { block, ...parts, lastClaimed: Number(lastClaimed), pot, newestHash };
    const head = await foresight.headOf(state);
    this.#outputs = new Map([...pending.outputs, ...latest.outputs]);
    this.#confirm(foresight, head, block, pending.time);
  }
}
