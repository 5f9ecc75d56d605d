// A nonce that has been found. The game accepts it for one token only, so neither a reload nor a
// retry can pay twice.

import { type Address, encodeFunctionData, type Hash, type Hex, isAddress, isHash } from "viem";
import { eth } from "../../format";
import { gameAbi } from "../../generated/abi";
import { type Choices, className, entry, isChoices, tables } from "../../rules";
import { isRecord, isString, type StorageSlot, storageSlot } from "../../storage";
import type { Game } from "../game";
import type { Intent } from "../sending/entry";

export const MINT_SUBJECT = "mint";

/** Release 0.1.0 stored this too, so its keys must stay as they are. */
export interface Attempt {
  sender: Address;
  choices: Choices;
  nonce: Hex;
  /** The only token that the nonce can mint. In a beacon game, the first that it can. */
  tokenId: number;
  /** In a beacon game, the sender's only turn at which the nonce is good. */
  turn?: number;
  /** Only from release 0.1.0, which had no journal. */
  hash?: Hash;
}

const isWord = (value: unknown): boolean => isString(value) && isHash(value);

export const isAttempt = (value: unknown): value is Attempt =>
  isRecord(value) &&
  isString(value.sender) &&
  isAddress(value.sender) &&
  isChoices(value.choices) &&
  isWord(value.nonce) &&
  Number.isSafeInteger(value.tokenId) &&
  (value.turn === undefined || Number.isSafeInteger(value.turn)) &&
  (value.hash === undefined || isWord(value.hash));

export const isSameAttempt = (a: Attempt, b: Attempt | undefined): boolean =>
  a.nonce === b?.nonce && a.tokenId === b.tokenId && a.sender === b.sender;

export const attemptName = (game: Game): string => `mint:${game.key}`;

/** The one attempt of all tabs. */
export const storedAttempt = (game: Game): StorageSlot<Attempt> =>
  storageSlot(attemptName(game), isAttempt);

/** What the player is told of an attempt, and what it costs. */
export function mintTerms(
  game: Game,
  attempt: Attempt,
): { label: string; value: bigint; intent: Intent } {
  const { classId, gender, item } = attempt.choices;
  const gear = item > 0 ? ` with ${entry(tables.items, item).name}` : "";
  const value = game.mintPrice(item);
  const label = `Mint a ${entry(tables.genders, gender)} ${className(classId)}${gear}, for ${eth(value)}`;
  return { label, value, intent: { kind: "mint", attempt } };
}

/** In a game without a beacon. */
export function mineData({ nonce, choices: { classId, gender, item } }: Attempt): Hex {
  const args = [BigInt(nonce), classId, gender, item] as const;
  return encodeFunctionData({ abi: gameAbi, functionName: "mine", args });
}

/** The token that an attempt has minted, "stale" if it never can, or nothing while it may. */
export async function mintedBy(
  game: Game,
  attempt: Attempt,
): Promise<number | "stale" | undefined> {
  const { sender, tokenId, turn = 0 } = attempt;
  if (!game.beacon) {
    if ((await game.read("totalSupply", [])) < tokenId) return undefined;
    return (await game.read("ownerOf", [BigInt(tokenId)])) === sender ? tokenId : "stale";
  }
  const [current] = await game.beacon.readGame("challengeOf", [sender]);
  if (current <= turn) return undefined;
  await game.feed.refresh();
  const { supply } = game.head.peek();
  const [own] = await game.tokenCache.entries(tokenId, supply, sender);
  return own?.id ?? (game.feed.outage.peek() ? undefined : "stale");
}
