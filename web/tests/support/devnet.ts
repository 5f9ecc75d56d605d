// A `dungeon-miners devnet` of a test's own, and the other players on it.

import type { ChildProcess } from "node:child_process";
import { readFile } from "node:fs/promises";
import {
  type Abi,
  type Address,
  bytesToHex,
  concat,
  type ContractFunctionReturnType,
  createPublicClient,
  createWalletClient,
  getAddress,
  getContract,
  type GetContractReturnType,
  type Hash,
  type Hex,
  hexToBytes,
  http,
  type HttpTransport,
  type PublicClient,
  toHex,
  type WalletClient,
} from "viem";
import { expeditionsAbi, gameAbi, trainingAbi } from "@dungeon-miners/sdk/internal/generated/abi";
import {
  DEFAULT_LULL,
  LEAD_SECONDS,
  MAX_MINERS_PAGE,
  STATUS_IDS,
} from "@dungeon-miners/sdk/internal/generated/constants";
import { Instance } from "@dungeon-miners/sdk/internal/rules/module";
import { launch, stop } from "./process";

const MINER_WASM = new URL("../../../sdk/wasm/miner-simd.wasm", import.meta.url);

export const EVERY_ABI = [...gameAbi, ...expeditionsAbi, ...trainingAbi] as const;

/** A run is over, at the latest, when this many more Miners have their hashes. */
export const CHAMBERS = 46n;

interface Ready {
  rpc: string;
  beacon_url: string;
  game: Address;
  expeditions: Address;
  training: Address;
  accounts: { address: Address }[];
}

type Win = ContractFunctionReturnType<typeof gameAbi, "view", "getWins">[number];

type Deployed<A extends Abi> = GetContractReturnType<
  A,
  { public: PublicClient; wallet: WalletClient }
>;

export class Devnet {
  readonly url: string;
  /** Where it serves its beacon's rounds. */
  readonly relay: string;
  readonly client: PublicClient<HttpTransport>;
  readonly game: Deployed<typeof gameAbi>;
  readonly expeditions: Deployed<typeof expeditionsAbi>;
  readonly training: Deployed<typeof trainingAbi>;
  /** The text of the deployment file that it wrote. */
  readonly deployment: string;
  readonly #accounts: Address[];
  readonly #process: ChildProcess;

  private constructor(child: ChildProcess, ready: Ready, deployment: string) {
    const { rpc, game, expeditions, training, accounts } = ready;
    const transport = http(rpc, { timeout: 60_000 });
    this.#process = child;
    this.#accounts = accounts.map(({ address }) => getAddress(address));
    this.url = rpc;
    this.relay = ready.beacon_url;
    this.deployment = deployment;
    this.client = createPublicClient({ transport, pollingInterval: 100, cacheTime: 0 });
    const client = { public: this.client, wallet: createWalletClient({ transport }) };
    this.game = getContract({ address: getAddress(game), abi: gameAbi, client });
    this.expeditions = getContract({ address: expeditions, abi: expeditionsAbi, client });
    this.training = getContract({ address: training, abi: trainingAbi, client });
  }

  static async start(file: string, options: string[]): Promise<Devnet> {
    const args = ["devnet", "--port", "0", "--json", "--repeatable", "--deployment", file];
    const [child, line] = await launch("DUNGEON_MINERS", [...args, ...options]);
    return new Devnet(child, JSON.parse(line) as Ready, await readFile(file, "utf8"));
  }

  stop(): Promise<void> {
    return stop(this.#process);
  }

  account(index: number): Address {
    const address = this.#accounts[index];
    if (!address) throw new RangeError(`there is no dev account ${index}`);
    return address;
  }

  request(method: string, params: unknown = []): Promise<unknown> {
    return this.client.request<{ Parameters: unknown; ReturnType: unknown }>({ method, params });
  }

  balance(address: Address): Promise<bigint> {
    return this.client.getBalance({ address });
  }

  /** What a transaction cost in gas, once it is in a block. */
  async fee(hash: Hash): Promise<bigint> {
    const { gasUsed, effectiveGasPrice } = await this.client.waitForTransactionReceipt({ hash });
    return gasUsed * effectiveGasPrice;
  }

  /** What `look` finds. Whatever it does to the chain and its clock is taken back. */
  async peek<T>(look: () => Promise<T>): Promise<T> {
    const snapshot = await this.request("evm_snapshot");
    const found = await look();
    await this.request("evm_revert", [snapshot]);
    return found;
  }

  /** Moves the chain's clock on, and makes a block. */
  async skip(seconds: number): Promise<void> {
    await this.request("evm_increaseTime", [seconds]);
    await this.request("evm_mine");
  }

  /** Moves the chain's clock past the round of every mint, draw and training so far. */
  skipToRound(): Promise<void> {
    return this.skip(2 * LEAD_SECONDS);
  }

  async signatureOf(round: bigint): Promise<Hex> {
    const response = await fetch(`${this.relay}/public/${round}`);
    if (!response.ok) throw new Error(`the relay answered ${response.status} for round ${round}`);
    return `0x${((await response.json()) as { signature: string }).signature}`;
  }

  /** Seals all that is in the queue, without waiting for its rounds. */
  async sealAll(): Promise<void> {
    const { read, write } = this.game;
    const options = { account: this.account(9), chain: null, gas: 30_000_000n };
    // An earlier release's game has no `awaitedRound`.
    const awaited = (): Promise<bigint> =>
      read.awaitedRound().catch(async () => {
        const sealed = await read.sealedSupply();
        return sealed < (await read.totalSupply()) ? read.roundOf([sealed + 1n]) : 0n;
      });
    for (let round; (round = await awaited());) {
      await this.skipToRound();
      await this.fee(await write.sealRound([round, await this.signatureOf(round)], options));
    }
  }

  /** Another player mints, and the Miner enters the dungeon. */
  async mint(account?: Address): Promise<void> {
    await this.mintArriving(account);
    await this.sealAll();
  }

  /** At any difficulty. In a beacon game, the Miner is left arriving. */
  async mintArriving(account = this.account(9)): Promise<void> {
    const [turn, prev, low, high] = await this.game.read.challengeOf([account]);
    const window = [low, high].map((edge) => toHex(edge, { size: 32 }));
    const counters = [0n, 0n, 2n ** 63n].map((counter) => toHex(counter, { size: 8 }));
    const miner = await Instance.of(await WebAssembly.compile(await readFile(MINER_WASM)));
    const nonce = miner.call("search", hexToBytes(concat([account, prev, ...window, ...counters])));
    const options = { account, chain: null, value: await this.game.read.price(), gas: 1_000_000n };
    await this.fee(
      await this.game.write.mineAt([turn, BigInt(bytesToHex(nonce)), 0, 0, 0], options),
    );
  }

  /** At difficulty 1, where any nonce will do. In a beacon game, the Miners are left arriving. */
  async mintUnsealed(count: number, account = this.account(9)): Promise<void> {
    const [first] = await this.game.read.challengeOf([account]);
    const options = { account, chain: null, value: await this.game.read.price(), gas: 1_000_000n };
    for (let turn = first; turn < first + BigInt(count); turn += 1n)
      await this.game.write.mineAt([turn, 0n, 0, 0, 0], options);
  }

  /** At difficulty 1. */
  async mintMany(count: number, account?: Address): Promise<void> {
    await this.mintUnsealed(count, account);
    await this.sealAll();
  }

  /** Mints until a Miner from `first` on escapes, and returns it. By default, any that is still inside. */
  async mintUntilEscape(first?: bigint, account?: Address): Promise<bigint> {
    let supply = await this.game.read.totalSupply();
    const oldest = first ?? supply - CHAMBERS + 1n;
    for (let id = oldest; id < oldest + 2000n; id += 1n) {
      await this.mintMany(Number(id + CHAMBERS - supply), account);
      supply = id + CHAMBERS;
      if ((await this.game.read.getMiner([id])).status === STATUS_IDS.Escaped) return id;
    }
    throw new Error("no Miner escaped");
  }

  /** Two Miners that have escaped and not claimed, with no escape between them. */
  async twoEscapees(): Promise<[bigint, bigint]> {
    return [await this.winner(), await this.mintUntilEscape()];
  }

  /** An account with ETH and no Miners, which the devnet signs for. */
  async newcomer(): Promise<Address> {
    const address = getAddress(toHex(0xfeed, { size: 20 }));
    await this.request("anvil_setBalance", [address, toHex(10n ** 21n)]);
    await this.request("anvil_impersonateAccount", [address]);
    return address;
  }

  /** Gives away the Miner that has a prize to claim, and returns it. */
  async giveWinner(to: Address): Promise<bigint> {
    const id = await this.winner();
    await this.give(id, to);
    return id;
  }

  /** Every prize that has been won in a game with seasons, oldest first. */
  wins(): Promise<readonly Win[]> {
    return this.game.read.getWins([0n, 1000n]);
  }

  async winOf(id: bigint): Promise<Win> {
    const win = (await this.wins()).find(({ tokenId }) => tokenId === id);
    if (!win) throw new Error(`Miner #${id} has won nothing`);
    return win;
  }

  /** Anyone's call that ends the season, once the default lull has passed. */
  async closeSeason(): Promise<void> {
    await this.skip(DEFAULT_LULL);
    const options = { account: this.account(9), chain: null, gas: 1_000_000n };
    await this.fee(await this.game.write.closeSeason(options));
  }

  async sponsor(value: bigint): Promise<void> {
    await this.fee(await this.game.write.sponsor({ account: this.account(9), chain: null, value }));
  }

  async give(id: bigint, to: Address): Promise<void> {
    const account = await this.game.read.ownerOf([id]);
    await this.fee(await this.game.write.transferFrom([account, to, id], { account, chain: null }));
  }

  async claim(id: bigint): Promise<void> {
    const account = await this.game.read.ownerOf([id]);
    await this.fee(await this.game.write.claim([id], { account, chain: null, gas: 2_000_000n }));
  }

  /** The escapees after the last that claimed, oldest first. */
  async winners(): Promise<bigint[]> {
    const { read } = this.game;
    const [supply, page] = [await read.totalSupply(), BigInt(MAX_MINERS_PAGE)];
    const ids: bigint[] = [];
    for (let first = (await read.lastClaimed()) + 1n; first <= supply; first += page) {
      for (const [place, { status }] of (await read.getMiners([first, page])).entries())
        if (status === STATUS_IDS.Escaped) ids.push(first + BigInt(place));
    }
    return ids;
  }

  /** The newest of them. `--premint` leaves one. */
  async winner(): Promise<bigint> {
    const id = (await this.winners()).at(-1);
    if (!id) throw new Error("no Miner has a prize to claim");
    return id;
  }
}
