// Plays a beacon game over RPC, as its other players would.

import { type Address, getContract, createWalletClient, type Hex, http } from "viem";
import { beaconGameAbi } from "../../src/generated/abi";
import { DEV_BEACON, LEAD_SECONDS, STATUS_IDS } from "../../src/generated/constants";
import type { Devnet } from "./devnet";

export const relayOf = (devnet: Devnet): string =>
  `${new URL(devnet.url).origin}/${DEV_BEACON.chainHash}`;

export async function signatureOf(devnet: Devnet, round: bigint): Promise<Hex> {
  const response = await fetch(`${relayOf(devnet)}/public/${round}`);
  return `0x${((await response.json()) as { signature: string }).signature}`;
}

/** Moves the chain's clock past the round of every mint so far. */
export async function skipToRound(devnet: Devnet): Promise<void> {
  await devnet.request("evm_increaseTime", [2 * LEAD_SECONDS]);
  await devnet.request("evm_mine");
}

export class Rivals {
  readonly #devnet: Devnet;
  readonly #game;
  readonly #options: { account: Address; chain: null; gas: bigint };

  constructor(devnet: Devnet) {
    const client = {
      public: devnet.client,
      wallet: createWalletClient({ transport: http(devnet.url) }),
    };
    this.#devnet = devnet;
    this.#game = getContract({ address: devnet.game.address, abi: beaconGameAbi, client });
    this.#options = { account: devnet.account(9), chain: null, gas: 5_000_000n };
  }

  sealedSupply(): Promise<bigint> {
    return this.#game.read.sealedSupply();
  }

  /** At difficulty 1, where any nonce will do. */
  async mint(count: number): Promise<void> {
    const [first] = await this.#game.read.challengeOf([this.#options.account]);
    const options = { ...this.#options, value: await this.#game.read.price() };
    for (let turn = first; turn < first + BigInt(count); turn += 1n) {
      await this.#game.write.mineAt([turn, 0n, 0, 0, 0], options);
    }
  }

  async sealAll(): Promise<void> {
    await skipToRound(this.#devnet);
    const { read, write } = this.#game;
    const supply = await read.totalSupply();
    for (let sealed; (sealed = await read.sealedSupply()) < supply;) {
      const round = await read.roundOf([sealed + 1n]);
      await this.#devnet.fee(
        await write.sealRound([round, await signatureOf(this.#devnet, round)], this.#options),
      );
    }
  }

  /** Mints until two unpaid Miners escape, and returns each with its prize. The later's escape is left unsealed. */
  async twoEscapes(): Promise<[Escape, Escape]> {
    const { read } = this.#game;
    for (;;) {
      await this.mint(BATCH);
      const snapshot = await this.#devnet.request("evm_snapshot");
      await this.sealAll();
      const escapes: Escape[] = [];
      const supply = await read.totalSupply();
      for (let first = (await read.lastClaimed()) + 1n; first <= supply; first += BigInt(BATCH)) {
        for (const [index, { status }] of (
          await read.getMiners([first, BigInt(BATCH)])
        ).entries()) {
          const id = first + BigInt(index);
          if (status === STATUS_IDS.Escaped)
            escapes.push({ id, prize: await read.claimable([id]) });
        }
      }
      const [earlier, later] = escapes;
      if (earlier && later) {
        await this.#devnet.request("evm_revert", [snapshot]);
        await skipToRound(this.#devnet);
        return [earlier, later];
      }
    }
  }
}

const BATCH = 50;

interface Escape {
  id: bigint;
  prize: bigint;
}
