export const LOCALE = "en";

export const count = (value: number | bigint): string => value.toLocaleString(LOCALE);

export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Text from outside, cut so that it can't flood a page. */
export const excerpt = (text: string): string =>
  text.length > 200 ? `${text.slice(0, 200)}…` : text;

/** A Rust error's text, with a capital and a full stop. */
export const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
