// Accounts that are contracts, from their makers' own packages: ERC-4337's SimpleAccount behind its
// EntryPoint, and a Safe.

import { createRequire } from "node:module";
import {
  type Abi,
  type Address,
  concat,
  encodeDeployData,
  encodeFunctionData,
  getAddress,
  type Hash,
  type Hex,
  pad,
  toHex,
  zeroAddress,
} from "viem";
import { entryPoint08Address } from "viem/account-abstraction";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import type { Devnet } from "./devnet";

interface Artifact {
  abi: Abi;
  bytecode: Hex;
}

interface Deployed {
  abi: Abi;
  address: Address;
}

/** What a page asks of a wallet. */
export interface Request {
  to: Address;
  data: Hex;
  value?: Hex;
  gas?: Hex;
}

const load = (path: string): Artifact => createRequire(import.meta.url)(path) as Artifact;
const erc4337 = (name: string): Artifact =>
  load(`@account-abstraction/contracts/artifacts/${name}.json`);
const safe = (folder: string, name: string): Artifact =>
  load(
    `@safe-global/safe-smart-account/build/artifacts/contracts/${folder}${name}.sol/${name}.json`,
  );

const CALL_GAS = 3_000_000n;

/** Bundles, deploys, and owns the Safe. */
const relayer = (devnet: Devnet): Address => devnet.account(7);

async function transact(devnet: Devnet, data: Hex, to?: Address): Promise<Hash> {
  const request = { from: relayer(devnet), to, data, gas: toHex(20_000_000) };
  const hash = (await devnet.request("eth_sendTransaction", [request])) as Hash;
  const { status } = await devnet.client.waitForTransactionReceipt({ hash });
  if (status !== "success") throw new Error("the relayer's transaction reverted");
  return hash;
}

async function deploy(devnet: Devnet, artifact: Artifact, args: unknown[] = []): Promise<Deployed> {
  const hash = await transact(devnet, encodeDeployData({ ...artifact, args }));
  const { contractAddress } = await devnet.client.getTransactionReceipt({ hash });
  return { abi: artifact.abi, address: getAddress(contractAddress ?? "") };
}

const encode = ({ abi }: { abi: Abi }, functionName: string, ...args: unknown[]): Hex =>
  encodeFunctionData({ abi, functionName, args });

const read = <T>(
  devnet: Devnet,
  at: Deployed,
  functionName: string,
  ...args: unknown[]
): Promise<T> => devnet.client.readContract({ ...at, functionName, args }) as Promise<T>;

export const fund = (devnet: Devnet, address: Address, wei = 10n ** 19n): Promise<unknown> =>
  devnet.request("anvil_setBalance", [address, toHex(wei)]);

export interface Operation {
  hash: Hash;
  packed: object;
}

export interface SimpleAccount {
  address: Address;
  /** The first operation also creates the account. With too little `gas` it fails in its bundle. */
  sign: (request: Request, gas?: bigint) => Promise<Operation>;
}

export interface Bundler {
  newAccount: () => Promise<SimpleAccount>;
  /** Returns the bundle's hash. */
  bundle: (...operations: Operation[]) => Promise<Hash>;
}

export async function startBundler(devnet: Devnet): Promise<Bundler> {
  const { abi, bytecode } = erc4337("EntryPoint");
  const entryPoint = { abi, address: entryPoint08Address };
  // Its constructor is run at the address that it has on every public chain.
  await devnet.request("anvil_setCode", [entryPoint.address, bytecode]);
  const { data: code } = await devnet.client.call({ to: entryPoint.address });
  await transact(devnet, "0x", entryPoint.address);
  await devnet.request("anvil_setCode", [entryPoint.address, code]);
  const factory = await deploy(devnet, erc4337("SimpleAccountFactory"), [entryPoint.address]);
  const pair = (high: bigint, low: bigint): Hex => toHex((high << 128n) | low, { size: 32 });

  const newAccount = async (): Promise<SimpleAccount> => {
    const owner = privateKeyToAccount(generatePrivateKey());
    const address = await read<Address>(devnet, factory, "getAddress", owner.address, 0n);
    await fund(devnet, address);
    const creation = concat([factory.address, encode(factory, "createAccount", owner.address, 0n)]);
    const sign: SimpleAccount["sign"] = async ({ to, data, value = "0x0" }, gas = CALL_GAS) => {
      const unsigned = {
        sender: address,
        nonce: await read<bigint>(devnet, entryPoint, "getNonce", address, 0n),
        initCode: (await devnet.client.getCode({ address })) ? "0x" : creation,
        callData: encode(erc4337("SimpleAccount"), "execute", to, BigInt(value), data),
        accountGasLimits: pair(1_000_000n, gas),
        preVerificationGas: 0n,
        gasFees: pair(0n, 0n),
        paymasterAndData: "0x",
        signature: "0x",
      };
      const hash = await read<Hash>(devnet, entryPoint, "getUserOpHash", unsigned);
      return { hash, packed: { ...unsigned, signature: await owner.sign({ hash }) } };
    };
    return { address, sign };
  };
  const bundle: Bundler["bundle"] = (...operations) => {
    const packed = operations.map((operation) => operation.packed);
    const data = encode(entryPoint, "handleOps", packed, relayer(devnet));
    return transact(devnet, data, entryPoint.address);
  };
  return { newAccount, bundle };
}

export interface Safe {
  address: Address;
  /**
   * Gives the Safe's own hash for a request, and the way to carry it out. With too little `gas` it
   * fails. It is queued behind `ahead` others.
   */
  propose: (
    request: Request,
    terms?: { gas?: bigint; ahead?: bigint },
  ) => Promise<{ hash: Hash; execute: () => Promise<Hash> }>;
}

export async function newSafe(devnet: Devnet): Promise<Safe> {
  const singleton = await deploy(devnet, safe("", "SafeL2"));
  const handler = await deploy(devnet, safe("handler/", "CompatibilityFallbackHandler"));
  const proxy = await deploy(devnet, safe("proxies/", "SafeProxy"), [singleton.address]);
  const own = { abi: singleton.abi, address: proxy.address };
  const [owner, nobody] = [relayer(devnet), zeroAddress];
  const setup = [[owner], 1n, nobody, "0x", handler.address, nobody, 0n, nobody];
  await transact(devnet, encode(own, "setup", ...setup), own.address);
  // An owner that sends the transaction signs by naming itself.
  const signature = concat([pad(owner), pad("0x00"), "0x01"]);
  return {
    address: own.address,
    async propose({ to, data, value = "0x0", gas: asked = "0x0" }, { gas, ahead = 0n } = {}) {
      // With a price for gas the Safe holds the call to `gas`, and pays its owner back.
      const price = gas ? 1n : 0n;
      const terms = [to, BigInt(value), data, 0, gas ?? BigInt(asked), 0n, price, nobody, nobody];
      const nonce = (await read<bigint>(devnet, own, "nonce")) + ahead;
      return {
        hash: await read<Hash>(devnet, own, "getTransactionHash", ...terms, nonce),
        execute: () =>
          transact(devnet, encode(own, "execTransaction", ...terms, signature), own.address),
      };
    },
  };
}
