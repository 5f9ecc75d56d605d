// One frame of the film.

import { className, entry, tables } from "../rules";
import { drawEffects, drawGoldRain, RARITY_COLOURS } from "./effects";
import { drawEncounter, drawUnknown } from "./encounters";
import { drawCaption, drawGauges } from "./hud";
import {
  BOTTOM,
  COLOURS,
  eased,
  FEET,
  frameAt,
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
import { between, IMPACT, minerAt, progress, type Script, type Shot, shotAt } from "./script";
import { faded, memo, type Pen, rectangle, sprite, stand } from "./sprites";

const CHAMBERS_A_FLOOR = 8;
const BANNER_SECONDS = 2;
const BEATS_A_SECOND = 2.5;
/** How far into a winner's last shot its prize is shown. */
const WON = 0.6;

/** One camera moves with the Miner and shakes. The other stands still, and cuts to the next room. */
export type Camera = "following" | "cutting";

/** Where the Miner's room would begin, and the stage's left edge, in the row of rooms. */
function travel(shot: Shot, share: number, kind: Camera): { miner: number; camera: number } {
  const isEscape = shot.act.kind === "escaped";
  const left = shot.chamber * ROOM_WIDTH;
  if (!isEscape && shot.act.kind !== "walk") {
    return { miner: left, camera: left - MARGIN - (kind === "following" ? shake(shot, share) : 0) };
  }
  const from = isEscape ? left : left - ROOM_WIDTH;
  const walked = between(share, 0, isEscape ? WALK_OUT : 0.95);
  const gone = (ROOM_WIDTH + (isEscape ? 52 : 0)) * walked;
  const followed = isEscape ? eased(walked) : (walked + eased(walked)) / 2;
  const moved = kind === "following" ? followed : Number(MINER_X + gone >= ROOM_WIDTH);
  const camera = from - MARGIN + (ROOM_WIDTH + (isEscape ? MARGIN : 0)) * moved;
  return { miner: from + gone, camera };
}

function shake({ act }: Shot, share: number): number {
  const isHard = act.kind === "trapped" || (act.kind === "blow" && !act.byMiner);
  return isHard && share >= IMPACT && share < 0.65 ? Math.sign(Math.sin(60 * share)) : 0;
}

function caption(script: Script, shot: Shot, time: number): [text: string, colour: string] {
  const { act, chamber } = shot;
  if (time >= script.seconds && script.end.status === "Exploring") {
    return ["The next mint opens the next door", COLOURS.gold];
  }
  if (act.kind === "escaped") return [`Alive after ${chamber} chambers`, COLOURS.gold];
  if (act.kind === "died") return [`Fell in chamber ${chamber}`, COLOURS.red];
  const { line, shots } = entry(script.rooms, chamber);
  const [gear] = shots.flatMap((each) => (each.act.kind === "gained" ? [each.act.gear] : []));
  const rarity = gear === undefined ? "" : entry(tables.gear, gear).rarity;
  return [line, RARITY_COLOURS[rarity] ?? COLOURS.white];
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

export function drawFrame(pen: Pen, script: Script, time: number, kind: Camera): void {
  const shot = shotAt(script, time);
  const share = progress(shot, time);
  const { encounter, shots } = entry(script.rooms, shot.chamber);
  const { miner, camera } = travel(shot, share, kind);
  // All that idles keeps one beat, in the viewer's time, so that most frames change little.
  const beat = frameAt(time / script.pace, 2, BEATS_A_SECOND);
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
  pen.translate(-Math.round(camera), 0);
  drawRooms(pen, inView, time, beat);
  for (const chamber of inView) {
    const room = script.rooms[chamber];
    inRoom(chamber, () => {
      if (room) drawEncounter(pen, room, time, beat);
      else if (chamber === OUTSIDE) stand(pen, sprite("day/hoard"), 152, FEET);
      else if (chamber === script.rooms.length && script.end.status === "Exploring")
        drawUnknown(pen);
    });
  }
  drawMiner(
    pen,
    puppets(JSON.stringify(script.token)),
    { shot, encounter, time, beat },
    miner + MINER_X,
  );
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
