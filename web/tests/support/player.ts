// Plays expeditions and training over RPC, to reach states that would take a page too long.

import type { Address, Hash, Hex } from "viem";
import {
  MAX_MINERS_PAGE,
  RESOURCE_IDS,
  STATUS_IDS,
  TASK_IDS,
  TICKET_ID,
} from "@dungeon-miners/sdk/internal/generated/constants";
import type { Devnet } from "./devnet";

/** A game in which many Miners have died. */
export const SOME_DEAD = "--difficulty 1 --premint 100";

export const [IRON, TICKET] = [RESOURCE_IDS.Iron, TICKET_ID];
export const { Exploring: EXPLORING, Dead: DEAD } = STATUS_IDS;

const MINUTE = 60;
const TWO_DAYS = 2 * 86_400;
/** The rarest thing tried for, a ticket, would be missed once in 10^13 runs. */
const TRIES = 3000;

interface Outcome {
  kind: number;
  id: bigint;
  amount: number;
  ticket: boolean;
}

export class Player {
  readonly id: bigint;
  readonly address: Address;
  readonly #devnet: Devnet;

  private constructor(devnet: Devnet, address: Address, id: bigint) {
    this.#devnet = devnet;
    this.address = address;
    this.id = id;
  }

  /** Gives `address` the oldest Miner with this status, or the one after `skip` of them. */
  static async of(devnet: Devnet, address: Address, status = DEAD, skip = 0): Promise<Player> {
    const miners = await devnet.game.read.getMiners([1n, BigInt(MAX_MINERS_PAGE)]);
    const id = miners.flatMap((miner, index) => (miner.status === status ? [index + 1] : []))[skip];
    if (!id) throw new Error(`too few Miners have status ${status}`);
    await devnet.give(BigInt(id), address);
    return new Player(devnet, address, BigInt(id));
  }

  get #options(): { account: Address; chain: null; gas: bigint } {
    return { account: this.address, chain: null, gas: 2_000_000n };
  }

  async #done(sent: Promise<Hash>): Promise<void> {
    const { status } = await this.#devnet.client.getTransactionReceipt({ hash: await sent });
    if (status !== "success") throw new Error("the player's transaction reverted");
  }

  balance(item: bigint): Promise<bigint> {
    return this.#devnet.expeditions.read.balanceOf([this.address, item]);
  }

  start(task: number): Promise<void> {
    return this.#done(this.#devnet.expeditions.write.startTask([this.id, task], this.#options));
  }

  async #signature(): Promise<Hex> {
    const { round } = await this.#devnet.expeditions.read.getExpedition([this.id]);
    return this.#devnet.signatureOf(round);
  }

  /** What the open task or draw gives. Its round must be out. */
  async outcome(): Promise<Outcome> {
    return this.#devnet.expeditions.read.outcomeWith([this.id, await this.#signature()]);
  }

  /** Its round must be out. */
  async collectNow(): Promise<void> {
    const signature = await this.#signature();
    await this.#done(
      this.#devnet.expeditions.write.collectWith([this.id, signature], this.#options),
    );
  }

  /** Waits out the task and any cooldown after it. */
  async collect(): Promise<void> {
    await this.#devnet.request("evm_increaseTime", [TWO_DAYS]);
    await this.collectNow();
  }

  async isCooling(): Promise<boolean> {
    const { coolsUntil } = await this.#devnet.expeditions.read.getExpedition([this.id]);
    return coolsUntil > (await this.#devnet.client.getBlock()).timestamp;
  }

  async work(task = 0): Promise<void> {
    await this.start(task);
    await this.collect();
  }

  /** Works until the player holds these hundredths of a resource. */
  async earn(amount: bigint, resource = IRON): Promise<void> {
    const task = resource === IRON ? 0 : TASK_IDS.TreasureHunt;
    while (amount > 0n && (await this.balance(resource)) < amount) await this.work(task);
  }

  /** Takes the chain back and repeats `begin` for a later round, until its outcome `isWanted`. */
  async #reroll(
    begin: () => Promise<void>,
    isWanted: (outcome: Outcome) => boolean,
  ): Promise<void> {
    for (let tries = 1; tries <= TRIES; tries += 1) {
      const snapshot = await this.#devnet.request("evm_snapshot");
      await this.#devnet.request("evm_increaseTime", [tries * MINUTE]);
      await begin();
      await this.#devnet.request("evm_increaseTime", [TWO_DAYS]);
      if (isWanted(await this.outcome())) return;
      await this.#devnet.request("evm_revert", [snapshot]);
    }
    throw new Error(`${TRIES} rounds gave nothing wanted`);
  }

  /** Leaves a task to collect that brings a ticket. */
  findTicket(): Promise<void> {
    return this.#reroll(
      () => this.start(TASK_IDS.TreasureHunt),
      ({ ticket }) => ticket,
    );
  }

  /** Leaves a draw to collect that wins this kind of prize. */
  draw(kind: number): Promise<void> {
    return this.#reroll(
      () => this.#done(this.#devnet.expeditions.write.draw([this.id], this.#options)),
      (outcome) => outcome.kind === kind,
    );
  }

  approve(): Promise<void> {
    const { expeditions, training } = this.#devnet;
    return this.#done(expeditions.write.setApprovalForAll([training.address, true], this.#options));
  }

  /** Works until the player can pay for a training in this dungeon. */
  async afford(dungeon: number): Promise<void> {
    const { cost } = await this.#devnet.training.read.getDungeon([dungeon]);
    for (const [item, amount] of cost.entries()) await this.earn(BigInt(amount), BigInt(item));
  }

  async train(dungeon = 0): Promise<void> {
    const { training } = this.#devnet;
    await this.afford(dungeon);
    const { state } = await training.read.getDungeon([dungeon]);
    await this.#done(training.write.train([this.id, dungeon, state], this.#options));
    await this.#devnet.skipToRound();
    await this.#done(
      training.write.collectWith([this.id, await this.trainingSignature()], this.#options),
    );
  }

  /** That of the open training's round, which must be out. */
  async trainingSignature(): Promise<Hex> {
    const { round } = await this.#devnet.training.read.getHero([this.id]);
    return this.#devnet.signatureOf(round);
  }

  /** The hero's grade in the easiest dungeon. */
  async grade(): Promise<string> {
    const [, , , grade] = await this.#devnet.training.read.appraise([this.id, 0]);
    return grade;
  }

  /** Trains in the easiest dungeon until it has this grade, and leaves enough Iron for one more. */
  async trainUntil(grade: string): Promise<void> {
    for (let tries = 0; tries < TRIES; tries += 1) {
      if ((await this.grade()) === grade) return this.afford(0);
      await this.train();
    }
    throw new Error(`the hero was never graded ${grade}`);
  }
}
