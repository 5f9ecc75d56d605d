// A game, as the package's users see it.

import { type Address, isHash } from "viem";
import { freshView, planOf, planToward } from "../calls/plan.js";
import type { PlannedWish } from "../calls/wish.js";
import { parseAddress } from "../deployment.js";
import { fairnessOf } from "../fairness.js";
import { foresightOf } from "../foresight.js";
import type { Game as DeployedGame } from "../game.js";
import type { ItemName } from "../generated/protocol.js";
import { kindOf } from "../kinds.js";
import { tables } from "../rules.js";
import { claimable, isShutDown } from "../seasons/standing.js";
import { once } from "../time.js";
import { minersOf, runOf } from "../tokens/holdings.js";
import { range } from "../tokens/store.js";
import { isString } from "../values.js";
import type { Head } from "../view.js";
import {
  type Call,
  callsOf,
  choicesOf,
  type MintChoices,
  type NonceOptions,
  type Work,
} from "./calls.js";
import { badInput, checkCount, GameError, withGameErrors } from "./errors.js";
import { type Miner, minerIn, minersIn, startingChance } from "./miner.js";
import { allNames, type Names } from "./names.js";
import type { Prize } from "./prize.js";
import type { EventOptions, GameEvent } from "./stream/events.js";
import { follow } from "./stream/follow.js";
import { giveWay } from "./wasm.js";

/** So many Miners are replayed before other work gets its turn. */
const MINERS_AT_ONCE = 200;

export interface GameState {
  block: bigint;
  supply: number;
  /** The wei that is still to be won, and the wei that is won and waits to be claimed. */
  toWin: bigint;
  unclaimed: bigint;
  /** The open season's number, or `null` in a game without seasons. */
  season: number | null;
  /** The Unix time from which it can be closed, or `null` while it has no Miner. */
  closesAt: number | null;
  /** Every win of a game with seasons, oldest first. */
  prizes: (Prize & { isClaimed: boolean })[];
  isShutDown: boolean;
  /** Whether rounds are out that no relay gives, so that Miners have got further than is shown. */
  isOutOfDate: boolean;
}

/** Each read is of the present, and includes the rounds that are published and not yet sealed. */
export class Game {
  readonly address: Address;
  readonly chainId: number;
  /** The block of its deployment, or 0 if that was not given. */
  readonly firstBlock: bigint;
  /** The expected number of hashes for one mint. */
  readonly difficulty: bigint;
  readonly names: Names = allNames();
  readonly #game: DeployedGame;
  readonly #opened = once(async () =>
    this.#game.feed.open(await foresightOf(this.#game, kindOf(this.#game).lookahead)),
  );

  /** @internal */
  constructor(game: DeployedGame) {
    this.#game = game;
    [this.address, this.firstBlock] = [game.source.game, game.source.block];
    [this.chainId, this.difficulty] = [game.settings.chainId, game.settings.difficulty];
  }

  /** In wei. */
  mintPrice(item?: ItemName): bigint {
    return this.#game.mintPrice(choicesOf({ item }).item);
  }

  /** A new Miner's chance of escape, from 0 to 1. */
  startingChance(choices: MintChoices = {}): number {
    const { classId, item } = choicesOf(choices);
    return startingChance(this.#game.settings.curve, classId, item);
  }

  /** Why real money should not be paid into this game, if there is a reason. */
  warning(): Promise<string | null> {
    return withGameErrors(async () => (await fairnessOf(this.#game)).warning);
  }

  state(): Promise<GameState> {
    return this.#read(async ({ supply, stakes, ledger }) => {
      const { feed, settings } = this.#game;
      const lastMintAt = Number(ledger?.books.lastMintAt ?? 0);
      return {
        block: feed.block.peek(),
        supply,
        toWin: stakes.toWin,
        unclaimed: stakes.unclaimed,
        season: ledger ? ledger.seasons.length + 1 : null,
        closesAt: lastMintAt ? lastMintAt + settings.lull : null,
        prizes: stakes.wins.map(({ id, secondId, prize, isClaimed }) => {
          return { id, amount: prize.first, secondId, secondAmount: prize.second, isClaimed };
        }),
        isShutDown: isShutDown(this.#game),
        isOutOfDate: feed.missing.peek() !== undefined,
      };
    });
  }

  miner(id: number | bigint): Promise<Miner> {
    return this.#read(async (head) => {
      const known = existing(id, head);
      return minerIn(await runOf(this.#game, known), known);
    });
  }

  /** The Miners from `firstId` to `lastId`, by default all, or those of them that `owner` holds. */
  miners(which: { firstId?: number; lastId?: number; owner?: string } = {}): Promise<Miner[]> {
    return this.#read(async (head) => {
      const { tokenCache, settings } = this.#game;
      const first = checkCount("firstId", which.firstId ?? 1, 1);
      const last = Math.min(checkCount("lastId", which.lastId ?? head.supply, 0), head.supply);
      let ids = range(first, last);
      if (which.owner === undefined) await tokenCache.reread(ids);
      else {
        const held = await minersOf(this.#game, parseAddress(which.owner));
        ids = held.flatMap(({ id }) => (first <= id && id <= last ? [id] : [])).reverse();
      }
      const miners: Miner[] = [];
      while (miners.length < ids.length) {
        const firstId = ids[miners.length] ?? 0;
        const some = ids
          .slice(miners.length, miners.length + MINERS_AT_ONCE)
          .filter((id) => id < firstId + MINERS_AT_ONCE);
        const tokens = await tokenCache.tokens(
          firstId,
          Math.max(...some) + tables.lastChamber,
          head,
        );
        const run = { curve: settings.curve, firstId, tokens, closes: head.closes };
        miners.push(...minersIn(run, some));
        await giveWay();
      }
      return miners;
    });
  }

  /** The wei that a claim would pay to the token's owner. */
  claimable(id: number | bigint): Promise<bigint> {
    return this.#read(async (head) => claimable(this.#game, existing(id, head)));
  }

  /** What happens on the chain, in its order. It reads logs, and no state of an earlier block. */
  events(options: EventOptions = {}): AsyncGenerator<GameEvent, void> {
    return follow(this.#game, options);
  }

  /** Searches on one core, in slices that leave the event loop free. */
  findNonce({ account, signal, onProgress }: NonceOptions): Promise<Work> {
    return withGameErrors(async () => {
      const [sender, kind] = [accountOf(account), kindOf(this.#game)];
      await this.#refresh();
      await kind.checkCanMint?.(this.#game);
      const { tokenId, turn, ...window } = await kind.challenge(this.#game, sender);
      const { search } = await import("./search.js");
      const nonce = await search({ sender, ...window }, signal, onProgress);
      return { account: sender, nonce, tokenId, turn };
    }, signal);
  }

  /** The calls of a mint. Send each, and wait for its receipt, before asking for the next. */
  mintCalls(work: Work, choices: MintChoices = {}): AsyncGenerator<Call, void> {
    return this.#calls(work.account, async (sender) => {
      if (!isHash(work.nonce)) throw badInput("A mint takes the work that `findNonce` gave.");
      const { nonce, tokenId, turn } = work;
      const attempt = { sender, nonce, tokenId, turn, choices: choicesOf(choices) };
      const kind = kindOf(this.#game);
      // Such a game's call names no turn, and an easy nonce may fit the next token too.
      if (kind.isRace && this.#game.head.peek().supply >= tokenId) {
        throw new GameError("stale", `Miner #${tokenId}, which this work is for, has been minted.`);
      }
      await kind.checkCanMint?.(this.#game);
      return { kind: "mint", attempt };
    });
  }

  /** The calls with which a token's owner collects all that it holds. */
  claimCalls({
    id,
    account,
  }: {
    id: number | bigint;
    account: string;
  }): AsyncGenerator<Call, void> {
    return this.#calls(account, async () => {
      return { kind: "claim", id: existing(id, this.#game.head.peek()), isAlone: false };
    });
  }

  /** The calls that close the season. Its finale is decided by a round about 18 seconds later. */
  closeCalls({ account }: { account: string }): AsyncGenerator<Call, void> {
    return this.#calls(account, async () => ({ kind: "close", playsFinale: false }));
  }

  /** The calls that seal all the published rounds, a finale's too. There may be none. */
  sealCalls({ account }: { account: string }): AsyncGenerator<Call, void> {
    return callsOf(this.#game, async () => {
      const from = accountOf(account);
      await this.#refresh();
      const goal = { kind: "seal", lastRound: null, givesRound: true } as const;
      return { from, wish: { kind: "giveRound" }, plan: await planToward(this.#game, goal) };
    });
  }

  #calls(
    account: string,
    wished: (from: Address) => Promise<PlannedWish>,
  ): AsyncGenerator<Call, void> {
    return callsOf(this.#game, async () => {
      const from = accountOf(account);
      await this.#refresh();
      const wish = await wished(from);
      return { from, wish, plan: await planOf(this.#game, wish, from) };
    });
  }

  async #refresh(): Promise<Head> {
    await this.#opened();
    await freshView(this.#game);
    return this.#game.head.peek();
  }

  #read<T>(read: (head: Head) => Promise<T>): Promise<T> {
    return withGameErrors(async () => read(await this.#refresh()));
  }
}

function accountOf(account: string): Address {
  if (!isString(account)) throw badInput("`account` must be the address that sends the calls.");
  return parseAddress(account);
}

function existing(id: number | bigint, { supply }: Head): number {
  const number = checkCount("id", Number(id), 0);
  if (number >= 1 && number <= supply) return number;
  throw new GameError("noSuchMiner", `There is no Miner #${number}. The game has ${supply}.`);
}
