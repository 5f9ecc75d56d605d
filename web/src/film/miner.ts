// How the Miner acts each shot.

import { ENCOUNTER_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { arc, COLOURS, FEET, FOE_X, frameAt, MINER_X } from "./layout";
import { isFlash, lunge, recoil } from "./monsters";
import { attackOf, type PoseName, type Puppet } from "./puppet";
import { between, IMPACT, minerAt, progress, type Shot } from "./script";
import { faded, type Pen, shadow, silhouette, sprite, stand, standTinted } from "./sprites";

/** How much of an escape is the walk out. */
export const WALK_OUT = 0.3;

const REACH = { blade: FOE_X - MINER_X - 56, fists: FOE_X - MINER_X - 36, arrow: 0, bolt: 0 };

const AURAS = [
  ["curse", "#b848f8"],
  ["buff", "#48e858"],
  ["debuff", "#f83030"],
] as const;

interface Acting {
  pose: PoseName;
  dx?: number;
  dy?: number;
  /** The colour that the whole figure takes. */
  flash?: string | false;
}

function attacking({ before }: Shot, share: number): Acting {
  const attack = attackOf(before.gear);
  const dx = REACH[attack] * lunge(share);
  if (attack !== "blade") return { pose: share < IMPACT - 0.14 ? "aim" : "thrust", dx };
  return { pose: share < IMPACT - 0.12 ? "wind-up" : share < IMPACT ? "swing" : "strike", dx };
}

const falling = (share: number): PoseName =>
  share < 0.3 ? "hurt" : share < 0.6 ? "sit" : share < 1 ? "fall-0" : "fall-1";

interface Moment {
  shot: Shot;
  encounter?: number;
  time: number;
  /** A two-frame loop's frame. */
  beat: number;
}

function acting({ shot, encounter, time, beat }: Moment): Acting {
  const [{ act }, share] = [shot, progress(shot, time)];
  const idle: Acting = { pose: beat ? "stand-1" : "stand-0" };
  const walking: Acting = { pose: `walk-${frameAt(time, 4, 10)}` as PoseName };
  const isRecovered = share === 1 && shot.after.hp > 0;
  const then = (next: Acting): Acting => (share < IMPACT || isRecovered ? idle : next);
  const hurt = (colour: string): Acting =>
    then({ pose: "hurt", dx: -recoil(share), flash: isFlash(share) && colour });
  const hop = -6 * arc(between(share, IMPACT, 0.72));

  switch (act.kind) {
    case "enter": {
      const away = 1 - between(share, 0.1, 0.6);
      return {
        ...(away > 0 ? walking : idle),
        dx: -8 * away,
        dy: -9 * away,
        flash: away > 0.6 && COLOURS.white,
      };
    }
    case "walk":
      return share < 0.95 ? walking : idle;
    case "blow":
      return act.byMiner ? attacking(shot, share) : hurt(COLOURS.hp);
    case "trapped":
      return { ...hurt(COLOURS.hp), dx: 0, dy: -12 * arc(between(share, IMPACT, 1)) };
    case "cursed":
    case "lingered":
      return hurt(COLOURS.purple);
    case "robbed":
      return act.gold > 0 ? then({ pose: "hurt" }) : idle;
    case "warded":
      return then({ pose: "aim" });
    case "found":
      return then({ pose: "cheer" });
    case "gained":
      return then({ pose: "cheer", dy: hop, flash: isFlash(share) && COLOURS.gold });
    case "restored":
      return encounter === ENCOUNTER_IDS.Rest && share < 0.9
        ? { pose: "sit", dy: -3 }
        : then({ pose: "cheer" });
    case "met":
      if (encounter === ENCOUNTER_IDS.Debuff) return then({ pose: "hurt" });
      return encounter === ENCOUNTER_IDS.Buff || encounter === ENCOUNTER_IDS.Revive
        ? then({ pose: "cheer", dy: hop })
        : idle;
    case "revived":
      if (share < IMPACT) return { pose: falling(share / 0.2) };
      return {
        pose: share < 0.55 ? "fall-0" : "leap",
        dy: 2 * hop,
        flash: share < 0.55 && COLOURS.gold,
      };
    case "died":
      return { pose: falling(share / 0.25) };
    case "escaped": {
      const height = Math.max(0, Math.sin(between(share, WALK_OUT, 1) * 7 * Math.PI));
      return share < WALK_OUT
        ? walking
        : { pose: height > 0.2 ? "leap" : "cheer", dy: -9 * height };
    }
    case "battle":
      return { pose: "aim" };
    case "slain":
    case "paid":
      return idle;
  }
}

/** Draws the Miner with its place in the room at `x`. */
export function drawMiner(pen: Pen, puppet: Puppet, moment: Moment, x: number): void {
  const { shot, time, beat } = moment;
  const miner = minerAt(shot, time);
  const { pose, dx = 0, dy = 0, flash } = acting(moment);
  const image = puppet(miner.gear, pose);
  const buried = shot.act.kind === "died" ? between(progress(shot, time), 0.5, 0.65) : 0;
  shadow(pen, x + dx, FEET, 15);

  const auras = AURAS.filter(([effect]) => miner[effect] > 0);
  const aura = auras[frameAt(time, auras.length, 1)]?.[1];
  if (aura && miner.status === "Exploring" && miner.hp > 0) {
    faded(pen, beat ? 1 : 0.625, () => {
      for (const step of [-1, 1]) {
        stand(pen, silhouette(image, aura), x + dx + step, FEET + dy);
        stand(pen, silhouette(image, aura), x + dx, FEET + dy + step);
      }
    });
  }
  faded(pen, buried, () => stand(pen, sprite("tombstone"), x, FEET));
  faded(pen, 1 - buried, () => standTinted(pen, image, x + dx, FEET + dy, flash));
}
