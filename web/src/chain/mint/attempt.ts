// A nonce that has been found. The game accepts it once only, so neither a reload nor a retry can
// pay twice.

import { isAddress, isHash } from "viem";
import type { Attempt } from "@dungeon-miners/sdk/internal/calls/attempt";
import { isChoices } from "../../rules";
import { isRecord, isString, type StorageSlot, storageSlot } from "../../storage";

export const MINT_SUBJECT = "mint";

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

export const attemptName = (game: { key: string }): string => `mint:${game.key}`;

/** The one attempt of all tabs. */
export const storedAttempt = (game: { key: string }): StorageSlot<Attempt> =>
  storageSlot(attemptName(game), isAttempt);
