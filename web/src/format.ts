import { formatEther, getAddress } from "viem";
import { currency } from "@dungeon-miners/sdk/internal/networks";
import { count, LOCALE, plural } from "@dungeon-miners/sdk/internal/text";

export { count, excerpt, plural, sentence } from "@dungeon-miners/sdk/internal/text";

/** An amount to the wei, for what a player pays or is paid. */
export const eth = (wei: bigint): string => `${formatEther(wei)} ${currency()}`;

/** An amount cut to a few digits, for pots, balances and estimates. */
export function roughEth(wei: bigint, digits = 5): string {
  const unit = 10n ** BigInt(Math.max(0, wei.toString().length - digits));
  return eth(wei - (wei % unit));
}

export const compact = (value: number): string =>
  value.toLocaleString(LOCALE, { notation: "compact", maximumSignificantDigits: 3 });

export const percent = (share: number, digits = 2): string =>
  share.toLocaleString(LOCALE, {
    style: "percent",
    minimumSignificantDigits: share > 0 ? digits : 1,
    maximumSignificantDigits: digits,
  });

export const oneIn = (share: number): string => `1 in ${count(Math.round(1 / share))}`;

export function duration(seconds: number): string {
  if (seconds < 1) return "under a second";
  if (seconds < 90) return plural(Math.round(seconds), "second");
  if (seconds < 90 * 60) return plural(Math.round(seconds / 60), "minute");
  if (seconds < 48 * 3600) return plural(Math.round(seconds / 3600), "hour");
  return plural(Math.round(seconds / 86_400), "day");
}

/** A time to the second, as `3:07:09`. */
export function clock(seconds: number): string {
  const pad = (part: number): string => String(Math.floor(part) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${pad(seconds / 60)}:${pad(seconds)}`;
}

/** A time to the minute, as `3h 48m`. */
export function hours(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)}h${minutes % 60 > 0 ? ` ${minutes % 60}m` : ""}`;
}

/** The moment this many seconds from now, as `Wednesday 7:42 AM`. */
export const dayAndTime = (seconds: number, weekday: "long" | "short" = "long"): string =>
  new Date(Date.now() + 1000 * seconds).toLocaleString(LOCALE, {
    weekday,
    hour: "numeric",
    minute: "2-digit",
  });

/** The same in less room, as `Wed 7:42 AM`. */
export const shortTime = (seconds: number): string => dayAndTime(seconds, "short");

export function shortAddress(address: string): string {
  const checksummed = getAddress(address);
  return `${checksummed.slice(0, 6)}…${checksummed.slice(-4)}`;
}
