// One frame of the film.

import { ENCOUNTER_IDS } from "../generated/constants";
import { className, entry, tables } from "../rules";
import { drawEffects, drawGoldRain, RARITY_COLOURS } from "./effects";
import { drawEncounter, drawUnknown } from "./encounters";
import { drawCaption, drawGauges, gearCaption } from "./hud";
import {
  BOTTOM,
  COLOURS,
  eased,
  FEET,
  HEIGHT,
  MARGIN,
  MINER_X,
  ROOM_WIDTH,
  TOP,
  WIDTH,
} from "./layout";
import { write } from "./letters";
import { drawMiner, WALK_OUT } from "./miner";
import { type Puppet, puppetOf } from "./puppet";
import { drawRooms, drawVignette, floorName, OUTSIDE } from "./rooms";
import {
  between,
  encounterName,
  IMPACT,
  minerAt,
  progress,
  type Script,
  type Shot,
  shotAt,
} from "./script";
import { faded, memo, type Pen, rectangle, sprite, stand } from "./sprites";

const CHAMBERS_A_FLOOR = 8;
const BANNER_SECONDS = 2;
/** How far into a winner's last shot its prize is shown. */
const WON = 0.6;

const CAPTIONS: Record<number, string> = {
  [ENCOUNTER_IDS.Buff]: "Buff: harder blows",
  [ENCOUNTER_IDS.Debuff]: "Debuff: weaker blows",
  [ENCOUNTER_IDS.Revive]: "An elixir: one more life",
};

/** Where the Miner's room would begin, and the stage's left edge, in the row of rooms. */
function travel(shot: Shot, share: number): { miner: number; camera: number } {
  const left = shot.chamber * ROOM_WIDTH;
  if (shot.act.kind === "escaped") {
    const walked = between(share, 0, WALK_OUT);
    const camera = left - MARGIN + (ROOM_WIDTH + MARGIN) * eased(walked);
    return { miner: left + (ROOM_WIDTH + 52) * walked, camera };
  }
  if (shot.act.kind !== "walk") return { miner: left, camera: left - MARGIN };
  const walked = between(share, 0, 0.95);
  const miner = left - ROOM_WIDTH * (1 - walked);
  return { miner, camera: left - MARGIN - ROOM_WIDTH * (1 - (walked + eased(walked)) / 2) };
}

function shake({ act }: Shot, share: number): number {
  const isHard = act.kind === "trapped" || (act.kind === "blow" && !act.byMiner);
  return isHard && share >= IMPACT && share < 0.65 ? Math.sign(Math.sin(60 * share)) : 0;
}

function caption(script: Script, shot: Shot, time: number): [text: string, colour: string] {
  const { act, chamber } = shot;
  const { encounter } = entry(script.rooms, chamber);
  if (time >= script.seconds && script.end.status === "Exploring") {
    return ["The next mint opens the next door", COLOURS.gold];
  }
  if (encounter === undefined) return ["The door", COLOURS.dim];
  if (act.kind === "walk") return [`Chamber ${chamber}`, COLOURS.dim];
  if (act.kind === "lingered") return ["The curse lingers", COLOURS.purple];
  if (act.kind === "revived") return ["The elixir revives the Miner", COLOURS.gold];
  if (act.kind === "escaped") return [`Alive after ${chamber} chambers`, COLOURS.gold];
  if (act.kind === "died") return [`Fell in chamber ${chamber}`, COLOURS.red];
  if (act.kind === "gained") {
    return [
      gearCaption(act.gear),
      RARITY_COLOURS[entry(tables.gear, act.gear).rarity] ?? COLOURS.white,
    ];
  }
  return [CAPTIONS[encounter] ?? `Chamber ${chamber}: ${encounterName(encounter)}`, COLOURS.white];
}

function drawTitles(pen: Pen, script: Script, shot: Shot, time: number): void {
  const [{ act, chamber }, share] = [shot, progress(shot, time)];
  const title = (text: string, colour: string, opacity: number): void =>
    faded(pen, opacity, () => write(pen, text, WIDTH / 2, TOP + 8, { colour, scale: 2 }));
  if (act.kind === "enter") {
    const { gender, classId } = script.token;
    title(`${entry(tables.genders, gender)} ${className(classId)}`, COLOURS.gold, 1);
  } else if (act.kind === "died") {
    faded(pen, 0.4 * between(share, 0.3, 0.6), () =>
      rectangle(pen, "#200410", 0, 0, WIDTH, HEIGHT),
    );
    const isHonoured = script.prize && share > WON;
    if (isHonoured) drawGoldRain(pen, (share - WON) * shot.seconds);
    if (isHonoured) title("None got further", COLOURS.gold, 1);
    else title("The Miner dies", COLOURS.red, between(share, 0.3, 0.45));
  } else if (act.kind === "escaped") {
    drawGoldRain(pen, (share - WALK_OUT) * shot.seconds);
    title("Escaped!", COLOURS.gold, between(share, WALK_OUT, WALK_OUT + 0.05));
  } else if (chamber % CHAMBERS_A_FLOOR === 0) {
    const age = time - entry(entry(script.rooms, chamber).shots, 0).start;
    faded(pen, 4 * Math.min(age, BANNER_SECONDS - age), () =>
      write(pen, `The ${floorName(chamber)}`, WIDTH / 2, TOP + 4, {
        colour: COLOURS.gold,
        scale: 2,
      }),
    );
  }
  if (script.prize && shot === script.shots.at(-1)) {
    faded(pen, between(share, WON, WON + 0.05), () =>
      write(pen, `Won ${script.prize}`, WIDTH / 2, TOP + 25, { scale: 2 }),
    );
  }
}

const puppets = memo((token: string): Puppet => puppetOf(JSON.parse(token) as Script["token"]));

export function drawFrame(pen: Pen, script: Script, time: number): void {
  const shot = shotAt(script, time);
  const share = progress(shot, time);
  const { encounter, shots } = entry(script.rooms, shot.chamber);
  const { miner, camera } = travel(shot, share);
  const first = Math.floor(camera / ROOM_WIDTH);
  const inView = [first, first + 1, first + 2];
  const inRoom = (chamber: number, draw: () => void): void => {
    pen.save();
    pen.translate(chamber * ROOM_WIDTH, 0);
    draw();
    pen.restore();
  };

  pen.imageSmoothingEnabled = false;
  rectangle(pen, COLOURS.black, 0, 0, WIDTH, HEIGHT);
  pen.save();
  pen.translate(shake(shot, share) - Math.round(camera), 0);
  drawRooms(pen, inView, time);
  for (const chamber of inView) {
    const room = script.rooms[chamber];
    inRoom(chamber, () => {
      if (room) drawEncounter(pen, room, time);
      else if (chamber === OUTSIDE) stand(pen, sprite("day/hoard"), 152, FEET);
      else if (chamber === script.rooms.length && script.end.status === "Exploring")
        drawUnknown(pen);
    });
  }
  drawMiner(pen, puppets(JSON.stringify(script.token)), {
    shot,
    encounter,
    time,
    x: miner + MINER_X,
  });
  inRoom(shot.chamber, () => {
    for (const each of shots) if (each.start <= time) drawEffects(pen, each, encounter, time);
  });
  pen.restore();

  drawVignette(pen, shot.act.kind === "escaped" ? 1 - between(share, 0, WALK_OUT / 2) : 1);
  drawTitles(pen, script, shot, time);
  rectangle(pen, COLOURS.black, 0, BOTTOM, WIDTH, 1);
  drawGauges(pen, script.id, minerAt(shot, time));
  drawCaption(pen, shot.chamber, ...caption(script, shot, time));
}
