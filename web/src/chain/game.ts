// A connection to one deployed game, which it keeps watching.

import { type Signal, signal } from "@preact/signals";
import { type Address, createClient, type Hex, http } from "viem";
import { getBlockNumber, getChainId, getCode, getContractEvents } from "viem/actions";
import { gameAbi } from "../generated/abi";
import { DEV_CHAIN_ID, MODE_IDS } from "../generated/constants";
import type { Prices } from "../generated/protocol";
import { ask, entry, tables } from "../rules";
import { foresee } from "./beacon/queue";
import { Beacon } from "./beacon/rounds";
import { type Reader, reader, type Rpc } from "./contract";
import { type ListedMiner, range, TokenCache } from "./token-cache";
import { explain, Problem } from "./problems";
import type { Source } from "./source";

export const POLL_MS = 1500;

/** Far past any real game. An endpoint that claims more would only exhaust the tab's memory. */
const MAX_SUPPLY = 10_000_000n;

export interface Settings {
  chainId: number;
  price: bigint;
  difficulty: bigint;
  curve: number;
  /** One of `MODE_IDS`. */
  mode: number;
}

/** The state of the game. A new `Head` replaces the old only when something has happened. */
export interface Head {
  supply: number;
  lastClaimed: number;
  pot: bigint;
  /** The block of the newest mint while its hash is not stored, else 0. */
  unsealedBlock: bigint;
  /** How many of the newest tokens a beacon game has yet to seal. */
  unsealed: number;
}

async function readHead(rpc: Rpc, game: Hex, beacon?: Beacon): Promise<[bigint, Head]> {
  const read = reader(rpc, gameAbi, game);
  const [block, supply, lastClaimed, pot, unsealedBlock, sealed] = await Promise.all([
    getBlockNumber(rpc, { cacheTime: 0 }),
    read("totalSupply", []),
    read("lastClaimed", []),
    read("prizePot", []),
    read("unsealedBlock", []),
    beacon?.readGame("sealedSupply", []),
    beacon?.readClock(),
  ]);
  if (supply > MAX_SUPPLY) throw new Error(`the endpoint reports ${supply} tokens`);
  const unsealed = Math.max(0, Number(supply - (sealed ?? supply)));
  return [
    block,
    { supply: Number(supply), lastClaimed: Number(lastClaimed), pot, unsealedBlock, unsealed },
  ];
}

async function readSettings(rpc: Rpc, { game, chainId: expected }: Source): Promise<Settings> {
  const [chainId, code] = await Promise.all([getChainId(rpc), getCode(rpc, { address: game })]);
  if (expected !== undefined && chainId !== expected) {
    const advice = `It serves chain ${chainId}, and this game is on chain ${expected}.`;
    throw new Problem("endpoint", "The endpoint is on the wrong chain", advice);
  }
  if (!code) {
    const advice = `Chain ${chainId} has no contract at ${game}.`;
    throw new Problem("endpoint", "There is no game at this address", advice);
  }
  const read = reader(rpc, gameAbi, game);
  const [price, difficulty, curve, entropy] = await Promise.all([
    read("price", []),
    read("difficulty", []),
    read("curve", []),
    read("entropy", []),
  ]);
  if (!(curve in tables.curves)) throw new Error(`the game has an unknown curve, ${curve}`);
  return { chainId, price, difficulty, curve, mode: entropy };
}

export class Game {
  readonly source: Source;
  readonly settings: Settings;
  readonly rpc: Rpc;
  readonly read: Reader<typeof gameAbi>;
  /** Only a beacon game has one. */
  readonly beacon: Beacon | undefined;
  readonly tokenCache: TokenCache;
  readonly head: Signal<Head>;
  readonly block: Signal<bigint>;
  /** Why the last poll failed, if it did. */
  readonly outage = signal<Problem | undefined>(undefined);
  readonly #prices: Prices;
  #isForeseeing = false;
  #polling: Promise<void> = Promise.resolve();

  private constructor(
    source: Source,
    rpc: Rpc,
    settings: Settings,
    beacon: Beacon | undefined,
    [block, head]: [bigint, Head],
  ) {
    this.source = source;
    this.rpc = rpc;
    this.beacon = beacon;
    this.read = reader(rpc, gameAbi, source.game);
    this.settings = settings;
    this.head = signal(head);
    this.block = signal(block);
    this.#prices = ask("prices", { price: String(settings.price) });
    this.tokenCache = new TokenCache(settings.curve, (first, count) =>
      this.read("getTokens", [BigInt(first), BigInt(count)]),
    );
  }

  static async connect(source: Source): Promise<Game> {
    const transport = http(source.rpc, { batch: { batchSize: 5 }, retryCount: 1, timeout: 15_000 });
    // With CCIP reads on, an endpoint could send the browser to any URL.
    const rpc = createClient({ transport, ccipRead: false });
    const settings = await readSettings(rpc, source);
    const beacon = settings.mode === MODE_IDS.Beacon ? await Beacon.open(rpc, source) : undefined;
    const game = new Game(source, rpc, settings, beacon, await readHead(rpc, source.game, beacon));
    void game.#foresee();
    const watch = (): void => void setTimeout(() => void game.refresh().then(watch), POLL_MS);
    watch();
    return game;
  }

  get isDev(): boolean {
    return this.settings.chainId === DEV_CHAIN_ID;
  }

  /** What one mint adds to the pot. */
  get share(): bigint {
    return BigInt(this.#prices.share);
  }

  mintPrice(item: number): bigint {
    return BigInt(entry(this.#prices.mint, item));
  }

  /** What token `id` would pay its owner and the second winner, if it escaped and claimed now. */
  async prize(id: number): Promise<{ first: bigint; second: bigint }> {
    const lastClaimed = await this.#paidBefore(id);
    const { first, second } = ask("prize", { price: String(this.settings.price), id, lastClaimed });
    return { first: BigInt(first), second: BigInt(second) };
  }

  /** A beacon game pays every escapee, so a Miner wins as if the one before it had claimed. */
  async #paidBefore(id: number): Promise<number> {
    const { lastClaimed, supply } = this.head.peek();
    if (!this.beacon || id <= lastClaimed) return lastClaimed;
    const unpaid = await this.tokenCache.entries(lastClaimed + 1, supply);
    return unpaid.findLast((m) => m.id < id && m.status === "Escaped")?.id ?? lastClaimed;
  }

  /** An account's Miners, newest first. */
  async minersOf(owner: Address): Promise<ListedMiner[]> {
    if ((await this.read("balanceOf", [owner])) === 0n) return [];
    return (await this.tokenCache.entries(1, this.head.peek().supply, owner)).reverse();
  }

  /** Polls now. It never rejects: a failure goes to `outage`. */
  refresh(): Promise<void> {
    this.#polling = this.#polling
      .then(() => this.#poll())
      .catch((error: unknown) => void (this.outage.value = explain(error)));
    return this.#polling;
  }

  async #poll(): Promise<void> {
    const [block, head] = await readHead(this.rpc, this.source.game, this.beacon);
    const before = this.head.peek();
    const moved = await this.#transfersUpTo(block);
    const changed =
      moved === "all" ||
      moved.length > 0 ||
      this.outage.peek() !== undefined ||
      (Object.keys(head) as (keyof Head)[]).some((key) => head[key] !== before[key]) ||
      this.#mayHaveNewHash(head, block);
    this.block.value = block;
    this.outage.value = undefined;
    if (changed) {
      const newest = range(before.supply - before.unsealed, before.supply);
      this.tokenCache.forget(moved === "all" ? moved : [...moved, ...newest]);
      this.head.value = head;
    }
    void this.#foresee();
  }

  /** It runs beside the polls, which a slow relay must not hold up. */
  async #foresee(): Promise<void> {
    if (!this.beacon || this.#isForeseeing || this.head.peek().unsealed === 0) return;
    this.#isForeseeing = true;
    try {
      const origin = { chainId: this.settings.chainId, game: this.source.game };
      const isNews = await this.tokenCache.foresee(await foresee(this.beacon, origin));
      if (isNews) this.head.value = { ...this.head.peek() };
    } catch {
      // The next poll tries again, and reports an endpoint that is down.
    } finally {
      this.#isForeseeing = false;
    }
  }

  /** An unstored hash appears after its own block, and changes when the history runs out. */
  #mayHaveNewHash({ unsealedBlock }: Head, block: bigint): boolean {
    const passed = (edge: bigint): boolean => this.block.peek() <= edge && edge < block;
    const lastInHistory = unsealedBlock + BigInt(tables.historyBlocks) - 1n;
    return unsealedBlock > 0n && (passed(unsealedBlock) || passed(lastInHistory));
  }

  async #transfersUpTo(toBlock: bigint): Promise<number[] | "all"> {
    const fromBlock = this.block.peek() + 1n;
    if (toBlock + 1n === fromBlock) return [];
    if (toBlock < fromBlock) return "all";
    try {
      const { game: address } = this.source;
      const filter = { address, abi: gameAbi, eventName: "Transfer", strict: true } as const;
      const logs = await getContractEvents(this.rpc, { ...filter, fromBlock, toBlock });
      return logs.map((log) => Number(log.args.tokenId));
    } catch {
      // Endpoints limit the range, which a tab that has slept can pass.
      return "all";
    }
  }
}
