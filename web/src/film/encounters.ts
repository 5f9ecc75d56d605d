// What a chamber holds, before, while and after the Miner meets it.

import { ENCOUNTER_IDS as IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { arc, COLOURS, FEET, FOE_X, frameAt, MINER_X } from "./layout";
import { write } from "./letters";
import { drawMonster, MONSTERS } from "./monsters";
import { between, IMPACT, type Kind, reached, type Room } from "./script";
import { faded, frameOf, type Image, type Pen, shadow, sprite, stand } from "./sprites";

interface Cue {
  pen: Pen;
  /** A two-frame loop's frame. */
  beat: number;
  time: number;
  at: (...kinds: Kind[]) => number;
}

function prop(pen: Pen, image: Image, x = FOE_X): void {
  shadow(pen, x, FEET, 17);
  stand(pen, image, x, FEET);
}

/** A prop that looks one way until a shot's impact, and another after it. */
const changing =
  (kind: Kind, before: Image, after: Image) =>
  ({ pen, at }: Cue): void =>
    prop(pen, at(kind) < IMPACT ? before : after);

function drawThief({ pen, beat, time, at }: Cue): void {
  const share = at("robbed");
  if (share === 0) {
    faded(pen, 1 - between(at("gained"), 0.6, 1), () => prop(pen, frameOf("thief/idle-", beat)));
    return;
  }
  // It passes the Miner at the impact, and runs on out of the room.
  const x = FOE_X - ((FOE_X - MINER_X - 12) * share) / IMPACT;
  if (share < 1) prop(pen, frameOf("thief/run-", frameAt(time, 2, 12)), x);
}

function drawCurse({ pen, beat, at }: Cue): void {
  const share = at("cursed", "warded");
  const image = share > 0 ? sprite("curse/glare") : frameOf("curse/idle-", beat);
  faded(pen, 1 - between(share, 0.8, 1), () => {
    shadow(pen, FOE_X, FEET, 10);
    stand(pen, image, FOE_X - 10 * arc(share), FEET + 2 * beat - 1);
  });
}

function drawTrap({ pen, at }: Cue): void {
  const share = at("trapped");
  const isRising = share > IMPACT - 0.1 && share < 0.95;
  const name = share >= IMPACT && share < 0.85 ? "sprung" : isRising ? "half" : "set";
  stand(pen, sprite(`trap/${name}`), MINER_X, FEET + 3);
}

function drawChest({ pen, at }: Cue): void {
  const share = at("met");
  prop(pen, sprite(share < 0.3 ? "chest/shut" : share < 1 ? "chest/ajar" : "chest/open"));
}

const DRAWERS: Record<number, (cue: Cue) => void> = {
  [IDS.Trap]: drawTrap,
  [IDS.Curse]: drawCurse,
  [IDS.Buff]: ({ pen, beat }) => prop(pen, frameOf("buff/", beat)),
  [IDS.Debuff]: ({ pen, beat }) => prop(pen, frameOf("debuff/", beat)),
  [IDS.Gold]: (cue) => changing("found", sprite("gold/pile"), sprite("gold/taken"))(cue),
  [IDS.Thief]: drawThief,
  [IDS.Empty]: ({ pen, beat }) => stand(pen, frameOf("empty/", beat), FOE_X + 4, FEET - 4),
  [IDS.Rest]: ({ pen }) => stand(pen, sprite("bed"), MINER_X + 8, FEET + 3),
  [IDS.Gear]: (cue) => changing("gained", sprite("heap/full"), sprite("heap/taken"))(cue),
  [IDS.Merchant]: ({ pen, beat, at }) => {
    const isSelling = at("paid") > 0 && at("gained") < 1;
    prop(pen, isSelling ? sprite("merchant/offer") : frameOf("merchant/idle-", beat));
  },
  [IDS.Treasure]: drawChest,
  [IDS.Heal]: ({ pen, beat }) => prop(pen, frameOf("spring/", beat)),
  [IDS.Revive]: (cue) => changing("met", sprite("elixir/full"), sprite("elixir/taken"))(cue),
  [IDS.Armory]: ({ pen, at }) =>
    stand(pen, sprite(at("met") < 0.6 ? "armory/shut" : "armory/open"), FOE_X, FEET - 7),
};

/** Draws within a room whose left edge is at 0. */
export function drawEncounter(pen: Pen, room: Room, time: number, beat: number): void {
  const { encounter } = room;
  if (encounter === undefined) return;
  const monster = MONSTERS[encounter];
  if (monster) return drawMonster(pen, monster, room, time, beat);
  const at = (...kinds: Kind[]): number => reached(room, time, ...kinds);
  DRAWERS[encounter]?.({ pen, time, at, beat });
}

/** The chamber that the next mint will open. */
export function drawUnknown(pen: Pen): void {
  write(pen, "?", 21, 66, { colour: COLOURS.gold, scale: 2 });
}
