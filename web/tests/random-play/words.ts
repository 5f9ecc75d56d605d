// How the chain's values read on a page. It is written apart from the site's own wording.

import { type Address, formatEther, formatUnits } from "viem";
import { RELIC, TICKET_ID, UPGRADE } from "@dungeon-miners/sdk/internal/generated/constants";
import { ARRIVING, DEAD, ESCAPED, type Miner } from "./truth";

export type Text = string | RegExp;

/** What the elements that a selector finds must say, in order. */
export interface Check {
  /** What it is counted as. */
  topic: string;
  selector: string;
  /** Read in place of the text. */
  attribute?: string;
  /** A function where the page has a choice, such as the order. */
  expected: Text[] | ((shown: string[]) => Text[]);
}

export const CLASSES = ["Warrior", "Mage", "Ranger", "Assassin"];
export const ASSETS = ["Drill", "Pickaxe", "Gloves", "Mine"];
export const RARITIES = ["Common", "Rare", "Legendary"];
export const DUNGEONS = ["Mossy Warren", "Sunken Temple", "Ember Forge", "Starfall Spire"];
export const ITEMS = ["Iron", "Silver", "Gold", "Mysterious Gem", "Lottery Ticket"];
export const TASKS = [
  "Basic Extraction",
  "Advanced Extraction",
  "Master Extraction",
  "Treasure Hunt",
];

export const count = (value: number | bigint): string => value.toLocaleString("en");

export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const eth = (wei: bigint): string => `${formatEther(wei)} ETH`;

/** Cut to five digits. */
export const roughEth = (wei: bigint): string =>
  eth(BigInt(String(wei).slice(0, 5).padEnd(String(wei).length, "0")));

export const short = (address: Address): string => `${address.slice(0, 6)}…${address.slice(-4)}`;

export const who = (address: Address, me: Address): string =>
  address === me ? "you" : short(address);

export const clock = (seconds: number): string =>
  Math.floor(seconds / 3600) + new Date(1000 * seconds).toISOString().slice(13, 19);

export const quantity = (item: bigint | number, amount: bigint | number): string =>
  item < TICKET_ID ? formatUnits(BigInt(amount), 2) : count(amount);

/** Stands for any words, but no number, in a `phrase`. */
export const WORDS = "⟨words⟩";
/** Stands for anything. */
export const ANY = "⟨any⟩";

/** A whole text, from those of its parts that apply. */
export function phrase(...parts: (string | false | undefined)[]): RegExp {
  const source = parts
    .filter(Boolean)
    .join(" ")
    .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
    .replace(new RegExp(` ?${WORDS} ?`, "g"), "\\D*")
    .replace(new RegExp(` ?${ANY} ?`, "g"), ".*");
  return new RegExp(`^${source}$`);
}

export const nameOf = ({ id, classId }: Miner): string => `#${id} ${CLASSES[classId]}`;

export function statusOf({ status, chamber }: Miner): string {
  if (status === DEAD) return `${WORDS}, chamber ${chamber}`;
  if (status === ARRIVING) return "Arriving";
  if (status === ESCAPED) return "Escaped";
  return chamber === 0 ? "At the door" : `In chamber ${chamber}`;
}

export const relicName = (id: bigint): string => `${WORDS} #${id / 100n}`;

/** What a task or a draw gives. */
export function lootOf(loot: {
  kind: number;
  id: bigint;
  amount: number;
  ticket: boolean;
}): string {
  const { kind, id, amount, ticket } = loot;
  if (kind === RELIC) return relicName(id);
  if (kind === UPGRADE) return `A free upgrade: ${RARITIES[amount]} ${ASSETS[Number(id)]}`;
  return `${quantity(id, amount)} ${ITEMS[Number(id)]}${ticket ? " 1 Lottery Ticket" : ""}`;
}

export const panel = (title: string): string => `main section[aria-label^="${title}"]`;

/** Makes the checks of one topic. A text that is `false` is left out. */
export const about =
  (topic: string) =>
  (selector: string, ...texts: (Text | false | undefined)[]): Check => ({
    topic,
    selector,
    expected: texts.filter((text) => text !== false && text !== undefined),
  });
