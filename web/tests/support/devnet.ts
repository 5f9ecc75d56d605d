// A `dungeon-miners devnet` of a test's own, and the other players on it.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import {
  type Abi,
  type Address,
  bytesToHex,
  concat,
  createPublicClient,
  createWalletClient,
  getAddress,
  getContract,
  type GetContractReturnType,
  type Hash,
  hexToBytes,
  http,
  type HttpTransport,
  type PublicClient,
  toHex,
  type WalletClient,
} from "viem";
import { expeditionsAbi, gameAbi, trainingAbi } from "../../src/generated/abi";
import { Instance } from "../../src/rules/module";

const MINER_WASM = new URL("../../src/generated/miner-simd.wasm", import.meta.url);

interface Ready {
  rpc: string;
  game: Address;
  expeditions: Address;
  training: Address;
  accounts: { address: Address }[];
}

type Deployed<A extends Abi> = GetContractReturnType<
  A,
  { public: PublicClient; wallet: WalletClient }
>;

/** Starts the program that an environment variable names, and waits for its first line. */
export async function launch(variable: string, args: string[]): Promise<[ChildProcess, string]> {
  const command = process.env[variable];
  if (!command) throw new Error(`Set ${variable} to a built program, or use scripts/test-web.sh.`);
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
  const line = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once("line", resolve);
    child.once("error", reject);
    child.once("exit", (code) => reject(new Error(`${command} exited with ${code}`)));
  });
  return [child, line];
}

export async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, "exit");
}

export class Devnet {
  readonly url: string;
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
    this.deployment = deployment;
    this.client = createPublicClient({ transport, pollingInterval: 100, cacheTime: 0 });
    const client = { public: this.client, wallet: createWalletClient({ transport }) };
    this.game = getContract({ address: getAddress(game), abi: gameAbi, client });
    this.expeditions = getContract({ address: expeditions, abi: expeditionsAbi, client });
    this.training = getContract({ address: training, abi: trainingAbi, client });
  }

  static async start(file: string, options: string[]): Promise<Devnet> {
    const args = ["devnet", "--port", "0", "--json", "--deployment", file, ...options];
    const [child, line] = await launch("DUNGEON_MINERS", args);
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

  /** Another player mints. */
  async mint(account = this.account(9)): Promise<void> {
    const [prev, low, high] = await this.game.read.challenge({ blockTag: "pending" });
    const window = [low, high].map((edge) => toHex(edge, { size: 32 }));
    const counters = [0n, 0n, 2n ** 63n].map((counter) => toHex(counter, { size: 8 }));
    const miner = await Instance.of(await WebAssembly.compile(await readFile(MINER_WASM)));
    const nonce = miner.call("search", hexToBytes(concat([account, prev, ...window, ...counters])));
    const options = { account, chain: null, value: await this.game.read.price(), gas: 1_000_000n };
    await this.fee(await this.game.write.mine([BigInt(bytesToHex(nonce)), 0, 0, 0], options));
  }

  /** At difficulty 1, where any nonce will do. */
  async mintMany(count: number, account = this.account(9)): Promise<void> {
    const options = { account, chain: null, value: await this.game.read.price(), gas: 1_000_000n };
    for (let mints = 0; mints < count; mints += 1)
      await this.game.write.mine([0n, 0, 0, 0], options);
  }

  /** Mints until a Miner from `first` on escapes, and returns it. */
  async mintUntilEscape(first: bigint, account?: Address): Promise<bigint> {
    for (let id = (await this.game.read.totalSupply()) - 45n; id < first + 2000n; id += 1n) {
      await this.mintMany(1, account);
      if (id >= first && (await this.game.read.claimable([id])) > 0n) return id;
    }
    throw new Error("no Miner escaped");
  }

  /** Two Miners that have escaped and not claimed, with no escape between them. */
  async twoEscapees(): Promise<[bigint, bigint]> {
    return [await this.winner(), await this.mintUntilEscape(1n)];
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

  /** The token that would take the second prize, found by claiming and taking it back. */
  async secondPrizeToken(id: bigint): Promise<bigint> {
    const snapshot = await this.request("evm_snapshot");
    await this.claim(id);
    const [claim] = await this.game.getEvents.Claimed({ tokenId: id }, { fromBlock: 0n });
    await this.request("evm_revert", [snapshot]);
    return claim?.args.secondTokenId ?? 0n;
  }

  async give(id: bigint, to: Address): Promise<void> {
    const account = await this.game.read.ownerOf([id]);
    await this.fee(await this.game.write.transferFrom([account, to, id], { account, chain: null }));
  }

  async claim(id: bigint): Promise<void> {
    const account = await this.game.read.ownerOf([id]);
    await this.fee(await this.game.write.claim([id], { account, chain: null, gas: 2_000_000n }));
  }

  /** The newest Miner with a prize to claim, which `--premint` leaves. */
  async winner(): Promise<bigint> {
    for (let id = await this.game.read.totalSupply(); id > 0n; id -= 1n) {
      if ((await this.game.read.claimable([id])) > 0n) return id;
    }
    throw new Error("no Miner has a prize to claim");
  }
}
