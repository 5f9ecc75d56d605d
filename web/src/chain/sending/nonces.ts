// Following an account that has a key. Its wallet may replace a transaction, or never name it, so
// the nonce decides: until that is spent the outcome is unknown, and then it is whatever spent it.

import { type Address, type Hash, type Hex, isAddressEqual } from "viem";
import type { Node } from "@dungeon-miners/sdk/internal/rpc/node";
import { Refused } from "@dungeon-miners/sdk/internal/rpc/wire";
import { isRecord, isString } from "../../storage";
import { account } from "../wallet";
import type { Entry } from "./entry";
import { askWallet } from "./smart-accounts";

interface Spender {
  hash: Hash;
  from: Address;
  to: Address | null;
  nonce: Hex;
  input: Hex;
  value: Hex;
}

/**
 * What the nonce tells: the hash of the transaction that made the call, "lost" if the endpoint does
 * not show what spent it, or else what is new about the entry.
 */
export async function followNonce(
  node: Node,
  entry: Entry,
): Promise<Hash | "lost" | Partial<Entry>> {
  const block = node.height.block;
  const nonce = entry.isNonceKnown ? undefined : await nonceOf(node, entry);
  if (nonce !== undefined) return { nonce, isNonceKnown: true };
  if ((await node.nonce(entry.from, block)) <= entry.nonce) return { block: String(block) };

  const found = await findSpender(node, entry, block);
  if (!found) return "lost";
  const { spender, number } = found;
  const isTo = (address: Address): boolean => !!spender?.to && isAddressEqual(spender.to, address);
  // An account with a delegation may wrap the call in one to itself.
  const isSame = isTo(entry.to)
    ? spender?.input === entry.data && BigInt(spender.value) === BigInt(entry.value)
    : isTo(entry.from) && spender?.input.includes(entry.data.slice(2));
  if (spender && isSame) return spender.hash;
  const isCancel = isTo(entry.from) && spender?.input === "0x";
  if (!entry.isNonceKnown && !(isCancel && entry.hashes.length > 0)) {
    // The account sent something else first.
    return { nonce: entry.nonce + 1, block: String(number - 1n) };
  }
  if (!spender) return "lost";
  const headline = isCancel
    ? "You cancelled it in your wallet"
    : "Another transaction took its place";
  const advice = "It never reached the game, so at most some gas was paid.";
  const placed = { block: String(number), blockHash: found.hash };
  return { outcome: { kind: "replaced", headline, advice, placed, at: Date.now() } };
}

/** Arbitrum has no mempool, so a transaction that waits may be known only to its wallet. */
async function nonceOf(node: Node, { from, hashes: [hash] }: Entry): Promise<number | undefined> {
  if (!hash) return undefined;
  const [method, wallet] = ["eth_getTransactionByHash", account.peek()?.wallet];
  const known: unknown =
    (await node.pool.request(method, [hash])) ??
    (wallet && (await askWallet(wallet, method, [hash])));
  if (!isRecord(known)) return undefined;
  // A bundle has its bundler's nonce.
  if (isString(known.from) && known.from.toLowerCase() !== from.toLowerCase()) return undefined;
  const nonce = Number(known.nonce ?? NaN);
  return Number.isSafeInteger(nonce) ? nonce : undefined;
}

/** The block that spent the entry's nonce, by bisection. Nothing, if the endpoint keeps no state so old. */
async function findSpender(
  node: Node,
  { from, nonce, block }: Entry,
  newest: bigint,
): Promise<{ number: bigint; hash: Hash; spender: Spender | undefined } | undefined> {
  let [unspent, spent] = [BigInt(block) < newest ? BigInt(block) : 0n, newest];
  try {
    while (spent - unspent > 1n) {
      const middle = (unspent + spent) / 2n;
      if ((await node.nonce(from, middle)) > nonce) spent = middle;
      else unspent = middle;
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // If this fails too, the endpoint is at fault, and not the block's age.
    await node.nonce(from);
    return undefined;
  }
  const { hash, transactions } = await node.block<Spender>(spent, true);
  const spender = transactions.find(
    (one) => isAddressEqual(one.from, from) && Number(one.nonce) === nonce,
  );
  return { number: spent, hash, spender };
}
