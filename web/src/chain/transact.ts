// Checks a transaction before the wallet sees it, and follows it afterwards.

import { type Address, type Hash, type Hex, type Log, parseEventLogs, toHex } from "viem";
import { getBalance, getGasPrice } from "viem/actions";
import { eth, roughEth } from "../format";
import { GAS_HEADROOM_PERCENT } from "../generated/constants";
import type { Account, Transaction } from "./account";
import { everyAbi } from "./contract";
import type { Game } from "./game";
import { Problem } from "./problems";
import { checkWallet } from "./wallet";

export const REVERTED = new Problem(
  "other",
  "The transaction failed",
  "The chain undid it, so it cost only its gas.",
);

export interface Call {
  /** The game, unless given. */
  to?: Address;
  data: Hex;
  value?: bigint;
  gasMargin?: bigint;
}

/** Throws unless the account is on the game's chain and holds `needed`. */
export async function checkAccount(game: Game, account: Account, needed: bigint): Promise<void> {
  if (account.wallet) await checkWallet(game, account.wallet);
  await checkFunds(game, account, needed);
}

async function checkFunds(game: Game, { address }: Account, needed: bigint): Promise<void> {
  const balance = await getBalance(game.rpc, { address });
  if (balance < needed) {
    const advice =
      `This needs ${eth(needed - balance)} more than the ${roughEth(balance)} that you have, ` +
      `and a little for gas. Send ETH to ${address}, then try again.`;
    throw new Problem("funds", "Too little ETH", advice);
  }
}

/**
 * Throws what the call would revert with. The gas is set here because a wallet's own estimate, at
 * `latest`, fails on an idle chain whose newest token is still arriving.
 */
export async function prepare(game: Game, account: Account, call: Call): Promise<Transaction> {
  const { to = game.source.game, data, value = 0n, gasMargin = 0n } = call;
  await checkAccount(game, account, value);
  const request = { from: account.address, to, data, value: toHex(value) };
  const [estimate, gasPrice] = await Promise.all([
    game.rpc.request({ method: "eth_estimateGas", params: [request, "pending"] }).then(BigInt),
    getGasPrice(game.rpc),
  ]);
  // The fifth is for the L1 fee, which Arbitrum charges as gas at a moving rate.
  const gas = estimate + (estimate * GAS_HEADROOM_PERCENT) / 100n + gasMargin;
  await checkFunds(game, account, value + gas * gasPrice);
  return { to, data, value, gas };
}

export type Events = ReturnType<typeof parseEventLogs<typeof everyAbi>>;

/** One contract's events in a transaction, or nothing while it is in no block. */
export async function outcome(
  game: Game,
  hash: Hash,
  contract = game.source.game,
): Promise<Events | "reverted" | undefined> {
  const receipt = await game.rpc.request({ method: "eth_getTransactionReceipt", params: [hash] });
  if (!receipt) return undefined;
  if (receipt.status !== "0x1") return "reverted";
  // A prize's recipient can emit look-alike events from its own address.
  const own = receipt.logs.filter((log) => BigInt(log.address) === BigInt(contract));
  return parseEventLogs({ abi: everyAbi, logs: own as unknown as Log[] });
}

export const pause = (ms: number): Promise<void> =>
  new Promise((resolve) => void setTimeout(resolve, ms));
