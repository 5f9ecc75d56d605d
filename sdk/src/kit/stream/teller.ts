// From logs to what they mean. No log tells of a chamber, so the rules replay the runs.

import { zeroAddress, zeroHash } from "viem";
import { TOKEN_PAGES } from "../../generated/constants.js";
import type { Close } from "../../generated/protocol.js";
import { kindOf } from "../../kinds.js";
import type { GameReader } from "../../reader.js";
import { RequestSize } from "../../rpc/request-size.js";
import { ask, tables } from "../../rules.js";
import { whole } from "../../seasons/pages.js";
import type { OwnedRun } from "../../tokens/cache.js";
import { type OwnedToken, range } from "../../tokens/store.js";
import { GameError } from "../errors.js";
import { chamberOf, minerIn } from "../miner.js";
import type { Happening } from "./events.js";
import type { GameLog } from "./logs.js";
import { ownersBefore } from "./owners.js";
import { plainly } from "./plain.js";

/** The logs whose first argument counts up by one, so that one which is left out is noticed. */
const COUNTED = ["Mined", "Sealed", "SeasonClosed", "FinalePlayed"];

const leftOut = (what: string): GameError =>
  new GameError("endpoint", `The endpoint left out ${what}.`);

/** A log is missing. The one before it in its count is in block `since`, if any was read. */
export class MissingLog extends GameError {
  readonly since: bigint | undefined;

  constructor(eventName: string, before: bigint, since: bigint | undefined) {
    super("endpoint", `The endpoint left out a log of ${eventName} before block ${before}.`);
    this.since = since;
  }
}

/** For each of the counted events, its last log's number and block. */
type Counts = Map<string, { count: bigint; block?: bigint }>;

/** Throws if a log is missing. */
function countsAfter(before: Counts, logs: GameLog[]): Counts {
  const counts = new Map(before);
  for (const { eventName, topics, block } of logs.filter((log) =>
    COUNTED.includes(log.eventName),
  )) {
    const [count, last] = [BigInt(topics[1] ?? 0), counts.get(eventName)];
    if (last && count !== last.count + 1n) throw new MissingLog(eventName, block, last.block);
    counts.set(eventName, { count, block });
  }
  return counts;
}

/** It is given the logs of one chain, in order. After a reorg, make another. */
export class Teller {
  readonly #game: GameReader;
  /** The tokens that a seal to come can move. */
  readonly #tokens = new Map<number, OwnedToken>();
  readonly #over = new Set<number>();
  readonly #pageSize = new RequestSize(TOKEN_PAGES, () => this.#game.node.advance());
  #counts: Counts;
  #closes: Close[] | undefined;

  /** Its first logs are those of `firstBlock`. */
  constructor(game: GameReader, firstBlock: bigint) {
    this.#game = game;
    const fromZero = firstBlock <= game.source.block ? COUNTED : [];
    this.#counts = new Map(fromZero.map((name) => [name, { count: 0n }]));
  }

  /** Throws if it has been told of some mints, or began with the game, and of fewer than `supply`. */
  expectMints(supply: bigint, before: bigint): void {
    const last = this.#counts.get("Mined");
    if (last && last.count < supply) throw new MissingLog("Mined", before, last.block);
  }

  /** Checks some blocks' logs, and reads what they need from before. It can be tried again. */
  async prepare(logs: GameLog[]): Promise<void> {
    const [first] = logs;
    if (!first) return;
    const counts = countsAfter(this.#counts, logs);
    const [minted, needed] = [new Set<number>(), new Set<number>()];
    for (const log of logs) {
      const { eventName, args } = log;
      if (eventName === "Mined") minted.add(Number(args.tokenId));
      if (!COUNTED.includes(eventName)) continue;
      this.#closes ??= minted.has(1) ? [] : await this.#readCloses();
      if (eventName === "SeasonClosed") {
        this.#closes[Number(args.season) - 1] = { lastId: Number(args.lastId), seed: null };
      }
      const newest = eventName === "Sealed" ? Number(args.tokenId) : this.#finalist(log);
      for (const id of this.#window(newest)) needed.add(id);
    }
    const missing = [...needed].filter((id) => !minted.has(id) && !this.#tokens.has(id));
    missing.sort((a, b) => a - b);
    if (missing.length > 0) await this.#readTokens(missing, first.block);
    this.#counts = counts;
  }

  tell(log: GameLog): Happening[] {
    const { eventName, args } = log;
    if (eventName === "Transfer") {
      const [id, token] = [Number(args.tokenId), this.#tokens.get(Number(args.tokenId))];
      if (token) this.#tokens.set(id, { ...token, owner: args.to });
      return args.from === zeroAddress
        ? []
        : [{ type: "transfer", id, from: args.from, to: args.to }];
    }
    if (eventName === "Mined") {
      const { tokenId, minter, ...choices } = args;
      const id = Number(tokenId);
      this.#tokens.set(id, { ...choices, owner: minter, hash: zeroHash });
      return [{ type: "mint", miner: minerIn(this.#run([id]), id) }];
    }
    if (eventName === "Sealed") {
      const id = Number(args.tokenId);
      this.#tokens.set(id, { ...this.#token(id), hash: args.hash });
      this.#tokens.delete(id - tables.lastChamber - 1);
      this.#over.delete(id - tables.lastChamber - 1);
      const miner = minerIn(this.#run([id]), id);
      return [{ type: "enter", miner }, ...this.#steps(id, null)];
    }
    if (eventName === "FinalePlayed") {
      const [season, lastId] = [Number(args.season), this.#finalist(log)];
      this.#closes = this.#closes?.with(season - 1, { lastId, seed: String(args.seed) });
      return [{ type: "finale", season }, ...this.#steps(lastId, season)];
    }
    return plainly(log);
  }

  #steps(newest: number, finale: number | null): Happening[] {
    const run = this.#run(this.#window(newest));
    return ask("steps", { run, finale, over: [...this.#over] }).flatMap((step): Happening[] => {
      const chamber = chamberOf(step.id, step.chamber, run);
      const { miner } = chamber;
      const entered = { type: "chamber", miner, chamber } as const;
      if (miner.status === "exploring") return [entered];
      this.#over.add(miner.id);
      return [entered, { type: miner.status === "dead" ? "death" : "escape", miner, chamber }];
    });
  }

  #window(newest: number): number[] {
    return range(Math.max(1, newest - tables.lastChamber), newest);
  }

  #token(id: number): OwnedToken {
    const token = this.#tokens.get(id);
    if (!token) throw leftOut(`Miner #${id}`);
    return token;
  }

  #run(ids: number[]): OwnedRun {
    const [firstId = 0] = ids;
    const [tokens, closes] = [ids.map((id) => this.#token(id)), [...(this.#closes ?? [])]];
    return { curve: this.#game.settings.curve, firstId, tokens, closes };
  }

  /** The newest Miner of the finale that a log tells of, or 0 for any other log. */
  #finalist({ eventName, args }: GameLog): number {
    if (eventName !== "FinalePlayed") return 0;
    const close = this.#closes?.[Number(args.season) - 1];
    if (!close) throw leftOut(`the close of season ${args.season}`);
    return close.lastId;
  }

  /** Without their seeds: a finale that is still to be told has its seed in its log. */
  async #readCloses(): Promise<Close[]> {
    const { read } = this.#game;
    if (!kindOf(this.#game).hasSeasons) return [];
    const { closedSeasons } = await read("getBooks", []);
    const seasons = await whole(closedSeasons, (page) => read("getSeasons", page));
    return seasons.map(({ lastId }) => ({ lastId: Number(lastId), seed: null }));
  }

  /** Hashes and choices never change, so the present state has them. */
  async #readTokens(ids: number[], block: bigint): Promise<void> {
    const found = new Map<number, OwnedToken>();
    for (const id of ids) {
      if (found.has(id)) continue;
      const page = await this.#pageSize.step(tables.lastChamber + 1, (count) =>
        this.#game.read("getTokens", [BigInt(id), BigInt(count)]),
      );
      for (const [place, token] of page.entries()) found.set(id + place, token);
      if (page.length === 0) throw leftOut(`Miner #${id}`);
    }
    const wanted = [...found].filter(([id]) => ids.includes(id));
    const present = new Map(wanted.map(([id, { owner }]) => [id, owner]));
    const owners = await ownersBefore(this.#game, block, present);
    for (const [id, token] of wanted) {
      this.#tokens.set(id, { ...token, owner: owners.get(id) ?? token.owner });
    }
  }
}
