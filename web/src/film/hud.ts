// The gauges above the action, and the words below it.

import type { Miner } from "@dungeon-miners/sdk/internal/generated/protocol";
import { tables } from "../rules";
import { BOTTOM, COLOURS, HEIGHT, TOP, WIDTH } from "./layout";
import { widthOf, write } from "./letters";
import { centre, type Pen, rectangle, sprite } from "./sprites";

const GAUGE = { x: 16, width: 72, numbers: 92 };

export function drawBar(
  pen: Pen,
  colour: string,
  [x, y, width]: [x: number, y: number, width: number],
  share: number,
): void {
  const filled = Math.ceil(width * Math.min(1, share));
  rectangle(pen, COLOURS.black, x - 1, y - 1, width + 2, 7);
  rectangle(pen, COLOURS.stone, x, y, width, 5);
  rectangle(pen, colour, x, y, filled, 5);
  rectangle(pen, "#fff6", x, y, filled, 1);
}

export function drawGauges(pen: Pen, id: number, miner: Miner): void {
  rectangle(pen, COLOURS.night, 0, 0, WIDTH, TOP);
  rectangle(pen, COLOURS.stone, 0, TOP - 1, WIDTH, 1);
  const gauges = [
    ["HP", miner.hp, miner.baseHp, COLOURS.hp, 3],
    ["AP", miner.ap, miner.baseAp, COLOURS.ap, 12],
  ] as const;
  for (const [name, now, base, colour, y] of gauges) {
    write(pen, name, 3, y, { colour: COLOURS.dim, align: 0 });
    drawBar(pen, colour, [GAUGE.x, y + 1, GAUGE.width], now / base);
    write(pen, `${now}/${base}`, GAUGE.numbers, y, { align: 0 });
  }
  write(pen, `Miner #${id}`, WIDTH - 3, 3, { colour: COLOURS.dim, align: 1 });
  const gold = String(miner.gold);
  write(pen, gold, WIDTH - 3, 12, { colour: COLOURS.gold, align: 1 });
  const coinX = WIDTH - 9 - widthOf(gold);
  centre(pen, sprite("coin/0"), coinX, 15);
  for (let life = 1; life <= Math.min(4, miner.revives); life += 1) {
    centre(pen, sprite("heart"), coinX - 2 - 9 * life, 15);
  }
}

const PIP = 4;

export function drawCaption(pen: Pen, chamber: number, text: string, colour: string): void {
  const { lastChamber } = tables;
  rectangle(pen, COLOURS.night, 0, BOTTOM, WIDTH, HEIGHT - BOTTOM);
  const left = (WIDTH - PIP * lastChamber) / 2;
  for (let pip = 1; pip <= lastChamber; pip += 1) {
    const tone = pip < chamber ? "#a05c14" : pip === chamber ? COLOURS.gold : COLOURS.stone;
    rectangle(pen, tone, left + PIP * (pip - 1), BOTTOM + 1, PIP - 1, 2);
  }
  if (chamber > 0) write(pen, String(chamber), 3, BOTTOM + 5, { colour: COLOURS.dim, align: 0 });
  write(pen, text, WIDTH / 2, BOTTOM + 5, { colour });
}
