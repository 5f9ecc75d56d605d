// The Miner's frames, made by posing its portrait's layers, so that they show its real gear.

import type { Heads, Token } from "@dungeon-miners/sdk/internal/generated/protocol";
import { entry, tables } from "../rules";
import { filmRules } from "./rules";
import { blank, type Image, imageOf, memo, MIDDLE, type Pen, SIDE } from "./sprites";
import { mirrored, turnedBody, turnedHair, turnedHead } from "./turning";

type Offset = readonly [x: number, y: number];

interface Pose {
  face?: keyof Heads;
  /** The trunk, with the head and the arms. */
  trunk?: Offset;
  head?: Offset;
  legs?: readonly [rear: Offset, front: Offset];
  /** The weapon's hand, and how far the weapon is turned towards the foe, in degrees. */
  arm?: Offset;
  swing?: number;
  offArm?: Offset;
  /** How far the whole figure has toppled backwards, in degrees, and how it is then moved. */
  topple?: readonly [degrees: number, Offset];
}

// prettier-ignore
const POSES = {
  "stand-0": {},
  "stand-1": { head: [0, 1], arm: [0, 1], offArm: [0, 1] },
  "walk-0": { trunk: [1, 0], legs: [[-2, -1], [2, 0]], arm: [-1, 0], offArm: [1, 0] },
  "walk-1": { trunk: [1, -1], legs: [[3, -3], [-2, 0]], arm: [0, -1] },
  "walk-2": { trunk: [1, 0], legs: [[5, 0], [-5, -1]], arm: [1, 0], offArm: [-1, 0] },
  "walk-3": { trunk: [1, -1], legs: [[1, 0], [0, -3]], offArm: [0, -1] },
  "wind-up": { face: "fierce", trunk: [-2, 1], head: [-1, 0], arm: [-1, -4], swing: -20 },
  swing: { face: "fierce", trunk: [2, 1], head: [1, 0], legs: [[-1, 0], [3, -1]], arm: [1, -2], swing: 35 },
  strike: { face: "fierce", trunk: [3, 2], head: [2, 1], legs: [[-2, 0], [4, 0]], arm: [1, 1], swing: 80 },
  aim: { face: "fierce", trunk: [-1, 0], arm: [1, -2], offArm: [2, -1] },
  thrust: { face: "fierce", trunk: [2, 1], head: [1, 0], legs: [[-2, 0], [3, 0]], arm: [3, -1] },
  hurt: { face: "hurt", trunk: [-2, 1], head: [-2, 0], legs: [[0, 0], [1, -2]], arm: [0, -2], swing: 20, offArm: [-1, -2] },
  cheer: { face: "glad", head: [0, -1], arm: [0, -4], offArm: [0, -4] },
  leap: { face: "glad", head: [0, -1], legs: [[-1, -2], [1, -2]], arm: [0, -5], offArm: [0, -5] },
  sit: { face: "hurt", trunk: [0, 4], head: [1, 2], legs: [[-3, 0], [3, 0]], arm: [0, 2], swing: 25, offArm: [0, 2] },
  "fall-0": { face: "hurt", head: [-1, 0], arm: [0, -3], offArm: [0, -3], topple: [35, [2, 0]] },
  "fall-1": { face: "hurt", swing: 195, topple: [90, [22, -13]] },
} as const satisfies Record<string, Pose>;

export type PoseName = keyof typeof POSES;

/** Room for a turned weapon and a fallen Miner. */
const PAD = 32;
/** The legs' first row, and the weapon's fist once mirrored. */
const [KNEES, FIST] = [51, [48, 42]] as const;
const STILL: Offset = [0, 0];

export type Attack = "blade" | "fists" | "arrow" | "bolt";

export function attackOf(gear: number[]): Attack {
  const { name } = entry(tables.gear, entry(gear, 4));
  if (name.includes("Bow")) return "arrow";
  if (/Staff|Scepter|Wand/.test(name)) return "bolt";
  return /Fists|Knuckles/.test(name) ? "fists" : "blade";
}

function turn(pen: Pen, degrees: number, [x, y]: Offset): void {
  pen.translate(x, y);
  pen.rotate((degrees * Math.PI) / 180);
  pen.translate(-x, -y);
}

function posesIn(token: Token, gear: number[]): (name: PoseName) => Image {
  const layers = filmRules.ask("puppet", {
    token,
    gear: gear as [number, number, number, number, number],
  });
  const [back, hands] = [imageOf(mirrored(layers.back)), imageOf(mirrored(layers.hands))];
  const body = imageOf(turnedBody(layers.body, KNEES));
  const collar = imageOf(turnedBody(layers.collar, KNEES));
  // It turns to the viewer only to cheer.
  const heads = memo((face: keyof Heads) => ({
    nape: imageOf(face === "glad" ? layers.nape : turnedHair(layers.nape)),
    front: imageOf(face === "glad" ? layers.heads.glad : turnedHead(layers.heads[face])),
  }));

  return memo((name: PoseName) => {
    const pose: Pose = POSES[name];
    const { trunk = STILL, head = STILL, legs = [STILL, STILL], arm = STILL } = pose;
    const { nape, front } = heads(pose.face ?? "own");
    const pen = blank(SIDE + 2 * PAD, SIDE + PAD);
    const lay = (image: Image, [dx, dy]: Offset, x = 0, y = 0, w = SIDE, h = SIDE): void =>
      pen.drawImage(image, x, y, w, h, x + dx, y + dy, w, h);
    const onTrunk = ([x, y]: Offset): Offset => [x + trunk[0], y + trunk[1]];

    pen.translate(PAD, PAD);
    if (pose.topple) {
      pen.translate(...pose.topple[1]);
      turn(pen, -pose.topple[0], [MIDDLE, 60]);
    }
    lay(back, [trunk[0], Math.min(0, trunk[1])]);
    lay(nape, onTrunk(head));
    // A row more than the trunk hides, so that no gap opens when it rises.
    legs.forEach((leg, side) => lay(body, leg, side * MIDDLE, KNEES - 1, MIDDLE, SIDE - KNEES));
    lay(body, trunk, 0, 0, SIDE, KNEES);
    lay(front, onTrunk(head));
    lay(collar, trunk);
    lay(hands, onTrunk(pose.offArm ?? STILL), 0, 0, MIDDLE);
    pen.translate(...onTrunk(arm));
    turn(pen, pose.swing ?? 0, FIST);
    lay(hands, STILL, MIDDLE, 0, MIDDLE);
    return pen.canvas;
  });
}

export type Puppet = (gear: number[], pose: PoseName) => Image;

export function puppetOf(token: Token): Puppet {
  const wardrobe = memo((gear: string) => posesIn(token, gear.split(",").map(Number)));
  return (gear, pose) => wardrobe(gear.join())(pose);
}
