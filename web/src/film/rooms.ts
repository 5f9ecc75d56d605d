// What lies behind the action: the six floors, and the dawn.

import { tables } from "../rules";
import { floorOf } from "../ui/parts";
import { BOTTOM, COLOURS, HORIZON, MARGIN, ROOM_WIDTH, scatter, TOP, WIDTH } from "./layout";
import {
  blank,
  centre,
  disc,
  faded,
  frameOf,
  type Image,
  memo,
  type Pen,
  rectangle,
  SIDE,
  silhouette,
  sprite,
} from "./sprites";

const FLOORS = [
  { name: "mine", light: "#ffb040" },
  { name: "crypt", light: "#ffb040" },
  { name: "grotto", light: "#84f0c0" },
  { name: "lake", light: "#78c0ff" },
  { name: "forge", light: "#ff8030" },
  { name: "vault", light: "#d098ff" },
] as const;

const floorAt = (chamber: number): (typeof FLOORS)[number] =>
  FLOORS[Math.min(floorOf(Math.max(0, chamber)), FLOORS.length - 1)] ?? FLOORS[0];

export const floorName = (chamber: number): string => floorAt(chamber).name;

export const OUTSIDE = tables.lastChamber + 1;

const [LAMP_X, LAMP_Y] = [82, 52];
const PIER_WIDTH = 24;

function tile(pen: Pen, image: Image, y: number, shift = 0): void {
  for (let x = -shift; x < pen.canvas.width; x += SIDE) pen.drawImage(image, x, y);
}

/** Puts a sprite's last row where the wall meets the ground. */
const setDown = (pen: Pen, image: Image, x: number): void =>
  pen.drawImage(image, Math.round(x) - SIDE / 2, HORIZON + 2 - SIDE);

const backdrop = memo((chamber: number): Image => {
  const [pen, { name }] = [blank(ROOM_WIDTH, BOTTOM), floorAt(chamber)];
  // Tiles run on from room to room.
  const shift = (((chamber * ROOM_WIDTH) % SIDE) + SIDE) % SIDE;
  for (const y of [HORIZON - SIDE, HORIZON - 2 * SIDE]) tile(pen, sprite(`${name}/wall`), y, shift);
  tile(pen, sprite(`${name}/ceiling`), TOP, shift);
  tile(pen, sprite(`${name}/ground`), HORIZON, shift);
  const first = Math.floor(3 * scatter(chamber));
  const decorate = (offset: number, x: number): void => {
    const image = frameOf(`${name}/decor-`, (first + offset) % 3);
    setDown(pen, image, x);
    // Dimmed, so that it is not taken for what the chamber holds.
    faded(pen, 0.25, () => setDown(pen, silhouette(image, COLOURS.night), x));
  };
  if (chamber === 0) setDown(pen, sprite("entrance"), 36);
  else decorate(0, 38 + 8 * scatter(chamber + 0.3));
  decorate(1 + (Math.abs(chamber) % 2), 116 + 8 * scatter(chamber + 0.6));
  return pen.canvas;
});

const glow = memo((colour: string): Image => {
  const pen = blank(128, 128);
  for (const radius of [62, 44, 28, 14]) disc(pen, `${colour}0c`, 64, 64, radius);
  return pen.canvas;
});

const SKY = ["#3468cc", "#4c8cd8", "#6cb0ec", "#8cccf8", "#b8ecff", "#fff0c8", "#ffd890"];

function drawDawn(pen: Pen, left: number, time: number): void {
  const band = Math.ceil((HORIZON - TOP) / SKY.length);
  SKY.forEach((colour, row) => rectangle(pen, colour, left, TOP + row * band, 2 * WIDTH, band));
  centre(pen, sprite("day/sun"), left + 160, 62);
  for (const [x, y] of [
    [44, 38],
    [124, 32],
    [204, 46],
  ] as const) {
    centre(pen, sprite("day/cloud"), left + x + 6 * Math.sin(time / 3 + x), y);
  }
  for (let x = left; x < left + 2 * WIDTH; x += SIDE) {
    pen.drawImage(sprite("day/mountains"), x, HORIZON - 44);
    pen.drawImage(sprite("day/ground"), x, HORIZON);
  }
  for (const x of [44, 214]) setDown(pen, sprite("day/tree"), left + x);
}

/** Draws a room and its neighbours. Chambers past the last lie outside. */
export function drawRooms(pen: Pen, chambers: number[], time: number, beat: number): void {
  for (const chamber of chambers) {
    const left = chamber * ROOM_WIDTH;
    if (chamber === OUTSIDE) drawDawn(pen, left, time);
    if (chamber >= OUTSIDE) continue;
    const { name, light } = floorAt(chamber);
    pen.drawImage(backdrop(chamber), left, 0);
    pen.globalCompositeOperation = "lighter";
    pen.drawImage(glow(light), left + LAMP_X - 64, LAMP_Y - 64);
    pen.globalCompositeOperation = "source-over";
    centre(pen, frameOf(`${name}/lamp-`, beat), left + LAMP_X, LAMP_Y);
  }
  for (const chamber of chambers.filter((each) => each <= OUTSIDE)) {
    const pier = sprite(`${floorAt(chamber).name}/pier`);
    for (const y of [HORIZON + 2 - SIDE, HORIZON + 2 - 2 * SIDE]) {
      pen.drawImage(pier, chamber * ROOM_WIDTH - PIER_WIDTH / 2, y);
    }
  }
}

/** Darkens the rooms on either side. */
export function drawVignette(pen: Pen, strength: number): void {
  faded(pen, strength, () => {
    for (const width of [MARGIN - 12, MARGIN - 4, MARGIN + 4]) {
      for (const x of [0, WIDTH - width]) rectangle(pen, "#05030a48", x, TOP, width, BOTTOM - TOP);
    }
  });
}
