// Accounts that another's transaction acts for: ERC-4337 accounts, Safes, and EIP-7702 delegations.
// Their wallets may give the hash of a bundle that others share, or one that no transaction has.

import {
  type Address,
  type Hash,
  type Hex,
  isAddressEqual,
  isHash,
  pad,
  parseAbi,
  parseEventLogs,
  type RpcLog,
  toEventSelector,
} from "viem";
import {
  entryPoint06Address,
  entryPoint07Address,
  entryPoint08Address,
  entryPoint09Address,
} from "viem/account-abstraction";
import type { Node } from "@dungeon-miners/sdk/internal/rpc/node";
import { pause } from "@dungeon-miners/sdk/internal/time";
import { isRecord, isString } from "../../storage";
import type { Wallet } from "../account";

const ENTRY_POINTS: Address[] = [
  entryPoint06Address,
  entryPoint07Address,
  entryPoint08Address,
  entryPoint09Address,
];

/** Safes before 1.4 index nothing. */
const endingsAbi = parseAbi([
  "event UserOperationEvent(bytes32 indexed hash, address indexed sender, address indexed paymaster, uint256 nonce, bool success, uint256 cost, uint256 gas)",
  "event ExecutionSuccess(bytes32 indexed hash, uint256 payment)",
  "event ExecutionFailure(bytes32 indexed hash, uint256 payment)",
  "event ExecutionSuccess(bytes32 hash, uint256 payment)",
  "event ExecutionFailure(bytes32 hash, uint256 payment)",
]);

const DELEGATION = "0xef0100";
const WALLET_MS = 2000;
/** EIP-5792's statuses from this one on are failures. */
const FIRST_FAILURE = 400;

/** Only an account with a key has a nonce that shows when it has sent something. */
export type AccountKind = "key" | "delegated" | "contract";

export async function accountKind(node: Node, address: Address): Promise<AccountKind> {
  const code = await node.read("eth_getCode", [address]);
  return code === "0x" ? "key" : code.startsWith(DELEGATION) ? "delegated" : "contract";
}

/** How one operation of an account ended, under the hash that the account knows it by. */
export interface Ending {
  hash: Hash;
  isSuccess: boolean;
  transactionHash: Hash;
}

/** Anyone can log a look-alike, so only an EntryPoint's word and the account's own count. */
export const endingsIn = (logs: RpcLog[], account: Address): Ending[] =>
  parseEventLogs({ abi: endingsAbi, logs }).flatMap((event) => {
    const { address, transactionHash } = event;
    const [isOwn, isSuccess] =
      event.eventName === "UserOperationEvent"
        ? [
            event.args.sender === account && ENTRY_POINTS.some((at) => isAddressEqual(at, address)),
            event.args.success,
          ]
        : [isAddressEqual(address, account), event.eventName === "ExecutionSuccess"];
    return isOwn ? [{ hash: event.args.hash, isSuccess, transactionHash }] : [];
  });

/** The searches that find an account's endings. */
export function endingFilters(account: Address): object[] {
  const [operation, ...safe] = endingsAbi.slice(0, 3).map((event) => toEventSelector(event));
  return [
    { address: ENTRY_POINTS, topics: [operation, null, pad(account.toLowerCase() as Hex)] },
    { address: account, topics: [safe] },
  ];
}

/** A wallet's answer to what it need not know. Some never answer. */
export const askWallet = (wallet: Wallet, method: string, params: unknown[]): Promise<unknown> =>
  Promise.race([
    wallet.provider
      .request<{ Parameters: unknown[]; ReturnType: unknown }>({ method, params })
      .catch(() => undefined),
    pause(WALLET_MS),
  ]);

/** Whether the wallet takes this account's calls as EIP-5792 batches, with nothing to set up first. */
export async function takesBatches(wallet: Wallet, account: Address, chain: Hex): Promise<boolean> {
  const chains = await askWallet(wallet, "wallet_getCapabilities", [account, [chain]]);
  // Chain 0 stands for all.
  return [chain, "0x0"].some((id) => {
    const capabilities = isRecord(chains) && chains[id];
    const atomic = isRecord(capabilities) && capabilities.atomic;
    return isRecord(atomic) && atomic.status === "supported";
  });
}

/** The transactions that a wallet says a batch is in, and whether it has given the batch up. */
export async function batchStatus(
  wallet: Wallet,
  id: string,
): Promise<{ hashes: Hash[]; hasFailed: boolean }> {
  const answer = await askWallet(wallet, "wallet_getCallsStatus", [id]);
  const { status, receipts } = isRecord(answer) ? answer : {};
  const hashes = (Array.isArray(receipts) ? receipts : []).flatMap((receipt: unknown) => {
    const hash = isRecord(receipt) && receipt.transactionHash;
    return isString(hash) && isHash(hash) ? [hash] : [];
  });
  return { hashes, hasFailed: Number(status) >= FIRST_FAILURE };
}
