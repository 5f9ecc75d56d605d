// A battle, from the monster's side.

import { ENCOUNTER_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { drawBar } from "./hud";
import { arc, COLOURS, FEET, FOE_X, MINER_X } from "./layout";
import { write } from "./letters";
import { between, draining, IMPACT, progress, type Room, type Shot } from "./script";
import { type Pen, shadow, sprite, standTinted } from "./sprites";

type Monster = "slime" | "crawler" | "poison-bat" | "skeleton";

export const MONSTERS: Record<number, Monster> = {
  [ENCOUNTER_IDS.Slime]: "slime",
  [ENCOUNTER_IDS.Crawler]: "crawler",
  [ENCOUNTER_IDS.PoisonBat]: "poison-bat",
  [ENCOUNTER_IDS.Skeleton]: "skeleton",
};

type Frame = "idle-0" | "idle-1" | "wind-up" | "strike" | "hurt" | "fall-0" | "fall-1";

const REACH = FOE_X - MINER_X - 38;
const BAR_WIDTH = 40;

/** How far into its lunge an attacker is: back a little, in at the impact, and home again. */
export const lunge = (share: number): number =>
  share < IMPACT
    ? between(share, IMPACT - 0.14, IMPACT) - 0.15 * between(share, 0, IMPACT - 0.14)
    : 0.85 * (1 - between(share, 0.6, 1));

export const recoil = (share: number): number => 5 * arc(between(share, IMPACT, 1));

export const isFlash = (share: number): boolean => share >= IMPACT && share < IMPACT + 0.14;

function acting(
  shot: Shot | undefined,
  time: number,
  beat: number,
): { frame: Frame; dx: number; flash?: boolean } {
  const idle = { frame: beat ? "idle-1" : "idle-0", dx: 0 } as const;
  if (!shot) return idle;
  const [{ act }, share] = [shot, progress(shot, time)];
  if (act.kind === "slain") return { frame: share < 0.4 ? "fall-0" : "fall-1", dx: 0 };
  if (act.kind !== "blow" || share === 1) return idle;
  if (!act.byMiner) {
    return { frame: share < IMPACT - 0.08 ? "wind-up" : "strike", dx: -REACH * lunge(share) };
  }
  return share < IMPACT ? idle : { frame: "hurt", dx: recoil(share), flash: isFlash(share) };
}

export function drawMonster(
  pen: Pen,
  monster: Monster,
  room: Room,
  time: number,
  beat: number,
): void {
  const fight = room.shots.filter(
    ({ act, start }) => start <= time && ["battle", "blow", "slain"].includes(act.kind),
  );
  const shot = fight.at(-1);
  const { frame, dx, flash } = acting(shot, time, beat);
  const image = sprite(`${monster}/${frame}`);
  shadow(pen, FOE_X + dx, FEET, monster === "poison-bat" ? 12 : 19);
  standTinted(pen, image, FOE_X + dx, FEET, flash && COLOURS.white);

  const hps = fight.flatMap(({ act }) => ("monsterHp" in act ? [act.monsterHp] : []));
  const [full, now] = [hps[0], hps.at(-1)];
  if (!shot || shot.act.kind === "slain" || !full || now === undefined) return;
  const hp = draining(hps.at(-2) ?? now, now, progress(shot, time));
  drawBar(pen, "#58a850", [FOE_X - BAR_WIDTH / 2, FEET + 4, BAR_WIDTH], hp / full);
  write(pen, String(hp), FOE_X + BAR_WIDTH / 2 + 4, FEET + 3, { align: 0 });
}
