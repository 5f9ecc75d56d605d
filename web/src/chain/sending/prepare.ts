// Checks a transaction before the wallet sees it.

import { toHex } from "viem";
import type { Call } from "@dungeon-miners/sdk/internal/calls/call";
import { estimate } from "@dungeon-miners/sdk/internal/calls/estimate";
import { currency } from "@dungeon-miners/sdk/internal/networks";
import { Problem, revertOf } from "@dungeon-miners/sdk/internal/problems";
import { eth, roughEth } from "../../format";
import { ask } from "../../rules";
import type { Account, Transaction } from "../account";
import type { Game } from "../game";
import { checkWallet } from "../wallet";
import { accountKind, takesBatches } from "./smart-accounts";

export interface Prepared extends Transaction {
  /** Whether it reverts in the newest block, where wallets try it, though not in the next. */
  needsBlock: boolean;
}

interface Means {
  balance: bigint;
  /** A smart account's gas may be paid by its owner, or by a sponsor. Its wallet knows. */
  paysGas: boolean;
  isBatch: boolean;
}

/** Throws unless the account is on the game's chain and can pay `value`, and `fee` for gas. */
export async function checkAccount(
  game: Game,
  account: Account,
  value: bigint,
  fee = 0n,
): Promise<Means> {
  const { address, wallet } = account;
  if (wallet) await checkWallet(game, wallet);
  await game.node.advance();
  const [balance, kind] = await Promise.all([
    game.node.balance(address),
    accountKind(game.node, address),
  ]);
  // A batch has no gas limit, and an account with a delegation can send a transaction that has.
  const isBatch =
    !!wallet &&
    kind !== "delegated" &&
    (await takesBatches(wallet, address, toHex(game.settings.chainId)));
  const paysGas = kind === "key" && !isBatch;
  checkFunds(account, balance, paysGas ? value + fee : value);
  return { balance, paysGas, isBatch };
}

function checkFunds({ address }: Account, balance: bigint, needed: bigint): void {
  if (balance >= needed) return;
  const advice =
    `This needs ${eth(needed - balance)} more than the ${roughEth(balance)} that you have, ` +
    `and a little for gas. Send ${currency()} to ${address}, then try again.`;
  throw new Problem("funds", `Too little ${currency()}`, advice);
}

/** Whether a call was refused for a time that has come, by an endpoint whose clock stands still. */
export function lacksOnlyABlock({ node, feed }: Game, error: unknown): boolean {
  const { errorName = "", args = [] } = revertOf(error) ?? {};
  const isTimed = ["TaskNotOver", "TooEarly", "ToolsCooling"].includes(errorName);
  return isTimed && node.clockStandsStill && Number(args.at(-1)) <= feed.time.peek();
}

/**
 * Throws what the call would revert with. The gas is set here because a wallet's own estimate, at
 * `latest`, fails on an idle chain whose newest block is older than a task's end.
 */
export async function prepare(game: Game, account: Account, call: Call): Promise<Prepared> {
  const { to, data, value = 0n, gasMargin = 0n } = call;
  const { balance, paysGas, isBatch } = await checkAccount(game, account, value);
  const [{ gas: needed, needsBlock }, gasPrice] = await Promise.all([
    estimate(game, { from: account.address, to, data, value }),
    game.node.gasPrice(),
  ]);
  const gas = BigInt(ask("gasLimit", { estimate: Number(needed), margin: Number(gasMargin) }));
  if (paysGas) checkFunds(account, balance, value + gas * gasPrice);
  return { to, data, value, gas, isBatch, needsBlock };
}
