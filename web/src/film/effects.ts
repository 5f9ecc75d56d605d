// What flies: numbers, sparks, missiles and coins.

import { ENCOUNTER_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { entry, tables } from "../rules";
import { arc, COLOURS, FEET, FOE_X, frameAt, MINER_X, scatter, TOP, WIDTH } from "./layout";
import { write } from "./letters";
import { attackOf } from "./puppet";
import { between, IMPACT, progress, type Shot } from "./script";
import { centre, disc, faded, frameOf, type Pen, rectangle, sprite } from "./sprites";

const [CHEST, CROWN] = [FEET - 24, FEET - 69];

export const RARITY_COLOURS: Record<string, string> = {
  Uncommon: COLOURS.green,
  Rare: COLOURS.blue,
  Epic: COLOURS.purple,
  Legendary: COLOURS.orange,
};

type Popup = [text: string, colour: string, x: number];

const signed = (change: number, unit: string, colour: string): Popup[] =>
  change === 0 ? [] : [[`${change > 0 ? "+" : ""}${change}${unit}`, colour, MINER_X]];

function popups({ act, before, after }: Shot): Popup[] {
  if (act.kind === "blow" && act.byMiner) return [[`-${act.damage}`, COLOURS.gold, FOE_X]];
  if (act.kind === "warded") return [["Ward", COLOURS.blue, MINER_X]];
  if (act.kind === "walk") return [];
  const hp = after.hp - before.hp;
  const isCurse = act.kind === "cursed" || act.kind === "lingered";
  return [
    ...signed(
      hp,
      hp < 0 ? "" : " HP",
      hp > 0 ? COLOURS.green : isCurse ? COLOURS.purple : COLOURS.red,
    ),
    ...signed(after.ap - before.ap, " AP", COLOURS.blue),
    ...signed(after.gold - before.gold, " gold", COLOURS.gold),
  ];
}

/** Numbers outlast a short shot, so that they can be read. */
function drawPopups(pen: Pen, shot: Shot, time: number): void {
  const age = time - shot.start - IMPACT * shot.seconds;
  const life = shot.act.kind === "blow" ? 0.55 : 0.7 * shot.seconds;
  if (age < 0 || age > life) return;
  let y = CROWN + 4 - 8 * Math.sqrt(age / life);
  for (const [text, colour, x] of popups(shot)) {
    const scale = /^-\d+$/.test(text) ? 2 : 1;
    y -= 7 * (scale - 1);
    write(pen, text, x, y, { colour, scale });
    y -= 9;
  }
}

function burst(pen: Pen, x: number, share: number): void {
  const frame = Math.floor((share - IMPACT) / 0.12);
  if (frame >= 0 && frame < 3) centre(pen, frameOf("impact/", frame), x, CHEST);
}

/** Calls `draw` along an arc for each of a few things that fly from one place to another. */
function stream(
  [from, to]: [number, number],
  share: number,
  draw: (x: number, y: number, which: number) => void,
): void {
  for (let which = 0; which < 7; which += 1) {
    const flown = between(share, 0.06 * which, 0.06 * which + 0.45);
    const y = CHEST + 8 - (14 + 22 * scatter(which)) * arc(flown);
    if (flown > 0 && flown < 1) draw(from + (to - from) * flown, y, which);
  }
}

function sparkle(pen: Pen, share: number): void {
  for (let which = 0; which < 9; which += 1) {
    const age = between(share, IMPACT + 0.03 * which, IMPACT + 0.03 * which + 0.38);
    const [x, y] = [MINER_X + 52 * scatter(which) - 26, FEET - 48 * scatter(which + 9) - 12 * age];
    if (age > 0 && age < 1) centre(pen, frameOf("sparkle/", Math.floor(2.9 * arc(age))), x, y);
  }
}

function drawAttack(pen: Pen, shot: Shot, share: number): void {
  const attack = attackOf(shot.before.gear);
  const flown = between(share, IMPACT - 0.2, IMPACT);
  if ((attack === "arrow" || attack === "bolt") && flown > 0 && flown < 1) {
    centre(pen, sprite(attack), MINER_X + 24 + (FOE_X - MINER_X - 34) * flown, CHEST - 2);
  }
  const frame = Math.floor((share - IMPACT + 0.1) / 0.15);
  if (attack === "blade" && (frame === 0 || frame === 1)) {
    centre(pen, frameOf("slash/", frame), FOE_X - 12, CHEST - 4);
  }
  burst(pen, FOE_X - 4, share);
}

/** Draws a shot's effects within a room whose left edge is at 0. */
export function drawEffects(
  pen: Pen,
  shot: Shot,
  encounter: number | undefined,
  time: number,
): void {
  const [{ act }, share] = [shot, progress(shot, time)];
  const coin = (x: number, y: number, which: number): void =>
    centre(pen, frameOf("coin/", frameAt(time + which, 3, 12)), x, y);
  const motes = (colour: string): void =>
    stream([FOE_X, MINER_X], share, (x, y) => {
      disc(pen, colour, x, y, 2);
      rectangle(pen, COLOURS.white, x - 1, y - 1, 1, 1);
    });

  if (act.kind === "blow" && act.byMiner) drawAttack(pen, shot, share);
  else if (act.kind === "blow") burst(pen, MINER_X + 12, share);
  else if (act.kind === "found") stream([FOE_X, MINER_X], share, coin);
  else if (act.kind === "paid" && act.gold > 0) stream([MINER_X, FOE_X], share, coin);
  else if (act.kind === "robbed" && act.gold > 0) stream([MINER_X, -40], share - IMPACT, coin);
  else if (act.kind === "cursed") motes("#b848f8");
  else if (act.kind === "gained") {
    motes(RARITY_COLOURS[entry(tables.gear, act.gear).rarity] ?? COLOURS.white);
    sparkle(pen, share);
  } else if (act.kind === "revived") sparkle(pen, share);
  else if (act.kind === "warded") {
    faded(pen, arc(share) / 3, () => disc(pen, COLOURS.blue, MINER_X, CHEST - 4, 32));
    sparkle(pen, share);
  } else if (act.kind === "restored" && encounter === ENCOUNTER_IDS.Rest) {
    const count = share < 1 ? Math.ceil(3 * share) : 0;
    for (let z = 0; z < count; z += 1) write(pen, "Z", MINER_X + 24 + 7 * z, CROWN + 20 - 7 * z);
  } else if (act.kind === "restored") {
    stream([FOE_X, MINER_X], share, (x, y) => centre(pen, sprite("heart"), x, y));
  } else if (act.kind === "met" && encounter === ENCOUNTER_IDS.Buff) motes("#48e858");
  else if (act.kind === "met" && encounter === ENCOUNTER_IDS.Debuff) motes("#f83030");
  else if (act.kind === "met" && encounter === ENCOUNTER_IDS.Revive) sparkle(pen, share);
  drawPopups(pen, shot, time);
}

/** Over the whole stage, for this many seconds so far. */
export function drawGoldRain(pen: Pen, seconds: number): void {
  for (let which = 0; which < 36; which += 1) {
    const fallen = (seconds - 3 * scatter(which)) * (40 + 30 * scatter(which + 0.5));
    const frame = frameAt(seconds + which / 7, 3, 8);
    const image = which % 3 ? frameOf("coin/", frame) : frameOf("sparkle/", frame);
    if (fallen > 0) centre(pen, image, WIDTH * scatter(which + 0.25), TOP + (fallen % 110));
  }
}
