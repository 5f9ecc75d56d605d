// Checks a transaction before the wallet sees it.

import { type Address, type Hex, toHex } from "viem";
import type { Call } from "@dungeon-miners/sdk/internal/calls/call";
import { EARLIER_REFUSALS } from "@dungeon-miners/sdk/internal/earlier/abi";
import { currency } from "@dungeon-miners/sdk/internal/networks";
import { Problem, revertOf } from "@dungeon-miners/sdk/internal/problems";
import { lagPause, unlessRevert } from "@dungeon-miners/sdk/internal/rpc/node";
import { isRevert } from "@dungeon-miners/sdk/internal/rpc/wire";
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

/** The errors that the next block can lift, by its time or by knowing the newest block's hash. */
const LIFTED_BY_A_BLOCK = [
  "NotEscaped",
  "RunNotOver",
  "TaskNotOver",
  "TooEarly",
  "ToolsCooling",
  ...Object.keys(EARLIER_REFUSALS),
];

/** An estimate at `pending` can't be held to a block, so a node that lags may give any of them. */
const PENDING_TRIES = 6;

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

/** The gas that a call needs in the next block. Throws what it would revert with. */
export async function estimate(
  { node }: Game,
  call: { from: Address; to: Address; data: Hex; value: bigint },
): Promise<{ gas: bigint; needsBlock: boolean }> {
  const request = { from: call.from, to: call.to, data: call.data, value: toHex(call.value) };
  const atPending = (): Promise<bigint> =>
    node.pool.request<Hex>("eth_estimateGas", [request, "pending"]).then(BigInt);
  let refusal: unknown;
  try {
    const gas = BigInt(await node.read("eth_estimateGas", [request]));
    const next = (await atPending().catch(unlessRevert)) ?? 0n;
    return { gas: gas > next ? gas : next, needsBlock: false };
  } catch (error) {
    refusal = error;
  }
  const name = revertOf(refusal)?.errorName ?? "";
  if (!LIFTED_BY_A_BLOCK.includes(name)) throw refusal;
  const refusals: unknown[] = [];
  while (refusals.length < PENDING_TRIES) {
    try {
      return { gas: await atPending(), needsBlock: true };
    } catch (error) {
      if (!isRevert(error)) throw error;
      await lagPause(refusals.push(error) / 2);
    }
  }
  throw refusals.some((error) => revertOf(error)?.errorName === name) ? refusal : refusals.at(-1);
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
