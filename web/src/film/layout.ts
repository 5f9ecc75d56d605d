// Where things are on the stage, in its own pixels.

export const [WIDTH, HEIGHT] = [224, 144];

/** The rows between the gauges and the caption. */
export const [TOP, BOTTOM] = [22, 130];
/** Where the wall meets the ground, and where feet stand. */
export const [HORIZON, FEET] = [108, 118];

/** Rooms lie side by side from x = 0, and the camera puts one in the middle. */
export const ROOM_WIDTH = 160;
export const MARGIN = (WIDTH - ROOM_WIDTH) / 2;
/** Within a room. */
export const [MINER_X, FOE_X] = [38, 120];

export const COLOURS = {
  black: "#05030a",
  night: "#0a0812",
  stone: "#3c3460",
  dim: "#a8a0d0",
  white: "#fffce8",
  gold: "#ffe45c",
  hp: "#ec3868",
  ap: "#4c8cd8",
  red: "#ff7890",
  green: "#7ce090",
  blue: "#78c0ff",
  purple: "#d098ff",
  orange: "#ffac60",
};

/** A number from 0 to 1 that looks random, and is the same in every playing. */
export function scatter(seed: number): number {
  const wave = Math.sin(seed * 12.9898) * 43_758.5453;
  return wave - Math.floor(wave);
}

/** Which of `count` frames a loop shows. */
export const frameAt = (time: number, count: number, perSecond: number): number =>
  Math.floor(Math.max(0, time) * perSecond) % count;

/** From 0 up to 1 and back, as `share` goes from 0 to 1. */
export const arc = (share: number): number => 4 * share * (1 - share);

export const eased = (share: number): number => share * share * (3 - 2 * share);
