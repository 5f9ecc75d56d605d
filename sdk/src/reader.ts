// What can be read of one deployed game. The caches that make up a `Game` are built on this.

import type { ReadonlySignal } from "@preact/signals-core";
import { gameAbi } from "./generated/abi.js";
import { recordSlot, type Records } from "./memory.js";
import { tables } from "./rules.js";
import type { AnswerOf, Op, RequestOf } from "./rules/module.js";
import { once } from "./time.js";
import { Beacon } from "./beacon/rounds.js";
import { type Contract, contractAt } from "./contract.js";
import { Feed } from "./feed.js";
import { diagnose } from "./identity.js";
import { chainName } from "./networks.js";
import { Problem } from "./problems.js";
import { type Node, unlessRevert } from "./rpc/node.js";
import { type View, ViewReader, type ViewResults } from "./rpc/views.js";
import { AwardReader } from "./seasons/awards.js";
import { LedgerReader } from "./seasons/ledger.js";
import type { Deployed } from "./deployment.js";
import type { Head } from "./view.js";

type GameContract = Contract<typeof gameAbi>;

export interface Settings {
  chainId: number;
  price: bigint;
  difficulty: bigint;
  curve: number;
  /** One of `ENTROPY_IDS`. Ask `kindOf` what follows from it. */
  entropy: number;
  /** The seconds without a mint after which a season can be closed, or 0 if the game has no seasons. */
  lull: number;
}

export async function readSettings(node: Node, { game }: Deployed): Promise<Settings> {
  await node.advance();
  const { chainId = 0 } = node.pool;
  if ((await node.read("eth_getCode", [game])) === "0x") {
    const advice = `There is no contract at ${game} on ${chainName(chainId)}.`;
    throw new Problem("endpoint", "There is no game at this address", advice, { kind: "noGame" });
  }
  const { read } = contractAt(node, gameAbi, game);
  const [price, difficulty, curve, entropy, lull = 0n] = await Promise.all([
    read("price", []),
    read("difficulty", []),
    read("curve", []),
    read("entropy", []),
    read("lull", []).catch(unlessRevert),
  ]).catch(diagnose(node, game, "game"));
  if (!(curve in tables.curves)) throw new Error(`the game has an unknown curve, ${curve}`);
  return { chainId, price, difficulty, curve, entropy, lull: Number(lull) };
}

/** Which of a head's parts a game has. */
interface Shape {
  hasQueue: boolean;
  hasSeasons: boolean;
}

/** What the program around a game lends to it. */
export interface Host {
  records?: Records;
  /** Answers a long replay away from the main thread. */
  askWorker?: <O extends Op>(op: O, request: RequestOf<O>) => Promise<AnswerOf<O>>;
}

export class GameReader {
  readonly host: Host;
  readonly source: Deployed;
  readonly settings: Settings;
  /** Tells this game from any other in a host's storage. */
  readonly key: string;
  readonly node: Node;
  readonly read: GameContract["read"];
  readonly view: GameContract["view"];
  readonly call: GameContract["call"];
  readonly feed: Feed;
  readonly head: ReadonlySignal<Head>;
  /** It is opened at first use, which in an instant game is by its expansions. */
  readonly beacon = once(async () =>
    Beacon.open(this.node, this.feed, this.source, await this.read("beacon", [])),
  );
  readonly #views: ViewReader;

  constructor(source: Deployed, node: Node, settings: Settings, shape: Shape, host: Host) {
    const contract = contractAt(node, gameAbi, source.game);
    [this.source, this.node, this.settings, this.host] = [source, node, settings, host];
    [this.read, this.view, this.call] = [contract.read, contract.view, contract.call];
    this.key = `${settings.chainId}:${source.game}`;
    this.#views = new ViewReader(node);
    const awards = new AwardReader(
      contract,
      this.#views,
      recordSlot(host.records, `wins:${this.key}`),
    );
    const ledger = shape.hasSeasons ? new LedgerReader(contract, awards) : undefined;
    this.feed = new Feed(node, this.#views, contract, shape.hasQueue, ledger);
    this.head = this.feed.head;
  }

  /** Reads at `pending`, as the polls do, so that a page shows what its next transaction will meet. */
  readViews(views: View[]): Promise<ViewResults> {
    return this.#views.read(views, "pending");
  }
}
