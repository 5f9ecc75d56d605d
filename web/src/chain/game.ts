// A connection to one deployed game.

import type { Signal } from "@preact/signals";
import { beaconGameAbi, gameAbi } from "../generated/abi";
import { DEV_CHAIN_ID, MODE_IDS } from "../generated/constants";
import type { Prices } from "../generated/protocol";
import { ask, entry, tables } from "../rules";
import { Foresight } from "./beacon/queue";
import { Beacon } from "./beacon/rounds";
import { type Reader, reader } from "./contract";
import { Feed, type Head } from "./feed";
import { type Probed, type Prober, prober, probesOf } from "./probes";
import { Problem } from "./problems";
import { Roster } from "./roster";
import { Glancer, type Words } from "./rpc/glance";
import { Node } from "./rpc/node";
import { Pool } from "./rpc/pool";
import { Journal } from "./sending/journal";
import type { Source } from "./source";
import { type ListedMiner, TokenCache } from "./tokens/cache";

/** How many tokens are replayed at a time, back to the last escapee. */
const ESCAPE_SEARCH = 150;

export interface Settings {
  chainId: number;
  price: bigint;
  difficulty: bigint;
  curve: number;
  /** One of `MODE_IDS`. */
  mode: number;
}

async function readSettings(node: Node, { game }: Source): Promise<Settings> {
  await node.advance();
  const { chainId = 0 } = node.pool;
  if ((await node.read("eth_getCode", [game])) === "0x") {
    const advice = `Chain ${chainId} has no contract at ${game}.`;
    throw new Problem("endpoint", "There is no game at this address", advice);
  }
  const read = reader(node, gameAbi, game);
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
  /** Tells this game from any other in the browser's storage. */
  readonly key: string;
  readonly node: Node;
  readonly read: Reader<typeof gameAbi>;
  readonly view: Prober<typeof beaconGameAbi>;
  /** Only a beacon game has one. */
  readonly beacon: Beacon | undefined;
  readonly feed: Feed;
  readonly head: Signal<Head>;
  readonly tokenCache: TokenCache;
  readonly journal: Journal;
  readonly roster: Roster;
  readonly #glancer: Glancer;
  readonly #prices: Prices;

  private constructor(
    source: Source,
    settings: Settings,
    [node, glancer, feed]: [Node, Glancer, Feed],
    beacon: Beacon | undefined,
  ) {
    this.source = source;
    this.settings = settings;
    this.key = `${settings.chainId}:${source.game}`;
    this.node = node;
    this.#glancer = glancer;
    this.feed = feed;
    this.head = feed.head;
    this.beacon = beacon;
    this.read = reader(node, gameAbi, source.game);
    this.view = prober(beaconGameAbi, source.game);
    this.#prices = ask("prices", { price: String(settings.price) });
    this.tokenCache = new TokenCache(this);
    this.journal = new Journal(this.key);
    this.roster = new Roster(this);
  }

  static async connect(source: Source): Promise<Game> {
    const node = new Node(new Pool([source.rpc, ...(source.fallbackRpcs ?? [])], source.chainId));
    const settings = await readSettings(node, source);
    const [glancer, hasBeacon] = [new Glancer(node), settings.mode === MODE_IDS.Beacon];
    const feed = new Feed(node, glancer, source.game, hasBeacon);
    const beacon = hasBeacon ? await Beacon.open(node, feed, source) : undefined;
    await feed.start();
    const game = new Game(source, settings, [node, glancer, feed], beacon);
    if (beacon) {
      const foresight = new Foresight(game, beacon);
      for (const change of [feed.head, feed.time]) change.subscribe(() => void foresight.look());
    }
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

  /** Reads views in one call at `pending`, where the newest block has its hash even on an idle chain. */
  async glance(views: Probed<unknown>[]): Promise<Words> {
    return (await this.#glancer.glance(probesOf(views), "pending")).words;
  }

  /** What token `id` pays its owner and the second winner, if the claim before it was `lastClaimed`'s. */
  prizeAfter(id: number, lastClaimed: number): { first: bigint; second: bigint } {
    const { first, second } = ask("prize", { price: String(this.settings.price), id, lastClaimed });
    return { first: BigInt(first), second: BigInt(second) };
  }

  /** What token `id` wins if every escapee before it claims first. These prizes add up to the pot. */
  async ownPrize(id: number): Promise<{ first: bigint; second: bigint }> {
    return this.prizeAfter(id, (await this.unpaidBefore(id))?.id ?? this.head.peek().lastClaimed);
  }

  /** What token `id` would pay if it claimed now. Only a beacon game pays earlier escapees first. */
  async prize(id: number): Promise<{ first: bigint; second: bigint }> {
    return this.beacon ? this.ownPrize(id) : this.prizeAfter(id, this.head.peek().lastClaimed);
  }

  /** The part of the pot that no Miner has won yet, and the part that waits to be claimed. */
  async pot(): Promise<{ open: bigint; won: bigint }> {
    const { pot, supply, lastClaimed } = this.head.peek();
    const last = await this.unpaidBefore(supply);
    const { first = 0n, second = 0n } = last ? this.prizeAfter(last.id, lastClaimed) : {};
    return { open: pot - first - second, won: first + second };
  }

  /** The last Miner before `id` that has escaped and not claimed. */
  async unpaidBefore(id: number): Promise<ListedMiner | undefined> {
    const { lastClaimed, supply } = this.head.peek();
    for (let end = id; end > lastClaimed + 1; end -= ESCAPE_SEARCH) {
      const first = Math.max(lastClaimed + 1, end - ESCAPE_SEARCH);
      const miners = await this.tokenCache.entries(
        first,
        Math.min(supply, end + tables.lastChamber),
      );
      const found = miners.findLast((miner) => miner.id < end && miner.status === "Escaped");
      if (found) return found;
    }
    return undefined;
  }
}
