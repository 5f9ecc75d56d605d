// A Safe's owners can replace a transaction that waits, with another that has its nonce. No event
// says so, and only their app knows that nonce. But the hash that the Safe gave is made from it.

import { parseAbi, zeroAddress } from "viem";
import { contractAt } from "@dungeon-miners/sdk/internal/contract";
import type { Game } from "../game";
import type { Entry } from "./entry";

const safeAbi = parseAbi([
  "function nonce() view returns (uint256)",
  "function getTransactionHash(address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, uint256 baseGas, uint256 gasPrice, address gasToken, address refundReceiver, uint256 nonce) view returns (bytes32)",
]);

/** How many of a Safe's newest nonces are tried. */
const NONCES = 8;

/** Whether the account is a Safe that has spent the nonce of every request that its wallet named. */
export async function areSafeNoncesSpent(game: Game, entry: Entry): Promise<boolean> {
  const { from, to, value, data, hashes, batches = [], gasLimits = [] } = entry;
  const { view } = contractAt(game.node, safeAbi, from);
  const counter = view("nonce", []);
  const next = Number((await game.readViews([counter])).get(counter) ?? 0);
  const nonces = Array.from({ length: Math.min(next, NONCES) }, (_, age) => BigInt(next - 1 - age));
  if (nonces.length === 0) return false;
  const [call, noRefund] = [
    [to, BigInt(value), data, 0] as const,
    [0n, 0n, zeroAddress, zeroAddress] as const,
  ];
  // Safe's app holds a call to the gas that was asked for, or to none.
  const views = ["0", ...gasLimits].flatMap((gas) =>
    nonces.map((nonce) => view("getTransactionHash", [...call, BigInt(gas), ...noRefund, nonce])),
  );
  const results = await game.readViews(views);
  const spent = new Set<unknown>(views.map((each) => results.get(each)));
  return [...hashes, ...batches].every((hash) => spent.has(hash));
}
