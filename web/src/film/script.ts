// A run as a line of shots. Every frame follows from a time on it, so the film can be scrubbed,
// stepped and saved alike.

import { ENCOUNTER_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import type { Act, Miner, Run, Token } from "@dungeon-miners/sdk/internal/generated/protocol";
import { roughEth } from "../format";
import { entry, tables } from "../rules";
import { lineOf, readingSeconds } from "./narration";
import { filmRules } from "./rules";

/** A longer run is played faster, so that its action takes this long. Pauses for reading are added. */
const ACTION_SECONDS = 62;

/** How far into a shot its blow lands, and how far into it its numbers have settled. */
export const [IMPACT, SETTLED] = [0.35, 0.75];

export type Action = Exclude<Act, { kind: "quiet" }> | { kind: "enter" } | { kind: "walk" };
export type Kind = Action["kind"];

export interface Shot {
  act: Action;
  chamber: number;
  start: number;
  seconds: number;
  text: string;
  before: Miner;
  after: Miner;
}

export interface Room {
  /** The door's room has none. */
  encounter?: number;
  /** Its narration, which stays for as long as the Miner is in it. */
  line: string;
  shots: Shot[];
}

export interface Script {
  id: number;
  token: Token;
  shots: Shot[];
  /** By chamber. */
  rooms: Room[];
  seconds: number;
  /** How many of its seconds pass in one of the viewer's. */
  pace: number;
  end: Miner;
  /** The amount that the Miner has won, in words. */
  prize?: string;
}

const SECONDS: Record<Kind, number> = {
  enter: 1.8,
  walk: 0.8,
  lingered: 0.4,
  met: 0.25,
  battle: 0.25,
  blow: 0.4,
  slain: 0.45,
  trapped: 0.8,
  cursed: 0.8,
  warded: 0.8,
  found: 0.7,
  robbed: 0.8,
  paid: 0.5,
  gained: 1,
  restored: 0.9,
  revived: 1.8,
  died: 3.2,
  escaped: 7,
};

/** Meeting one of these is all that happens. */
const { Buff, Debuff, Empty, Revive } = ENCOUNTER_IDS;
const MET_SECONDS: Record<number, number> = {
  [Buff]: 0.8,
  [Debuff]: 0.8,
  [Empty]: 0.45,
  [Revive]: 1.2,
};

export function scriptOf(id: number, run: Run, won?: bigint): Script {
  const prize = won ? roughEth(won) : undefined;
  const { spawn, scenes } = filmRules.ask("film", { run });
  const [shots, rooms]: [Shot[], Room[]] = [[], [{ line: "Steps through the door", shots: [] }]];
  let [time, miner] = [0, spawn];
  const add = (act: Action, text: string, after: Miner, seconds = SECONDS[act.kind]): void => {
    const shot = { act, text, after, seconds, before: miner, chamber: after.chamber, start: time };
    shots.push(shot);
    entry(rooms, after.chamber).shots.push(shot);
    [time, miner] = [time + seconds, after];
  };

  add({ kind: "enter" }, "The Miner steps through the door.", spawn);
  for (const scene of scenes) {
    const { encounter, beats } = scene;
    const chamber = rooms.push({ encounter, line: lineOf(scene, miner, tables), shots: [] }) - 1;
    const quiet = beats.findLast(({ act }) => act.kind === "quiet");
    add({ kind: "walk" }, "The Miner walks on.", quiet?.after ?? { ...miner, chamber });
    for (const { act, text, after } of beats) {
      if (act.kind === "quiet") continue;
      const seconds = act.kind === "met" && MET_SECONDS[encounter];
      if (isEnding(act) && prize) add(act, `${text} It won ${prize}.`, after, SECONDS.escaped);
      else add(act, text, after, seconds || undefined);
    }
  }
  const pace = Math.max(1, time / ACTION_SECONDS);
  const seconds = addPauses(rooms, pace);
  return { id, token: entry(run.tokens, 0), shots, rooms, seconds, pace, end: miner, prize };
}

/** The last shot of a finished run, which has words of its own. */
export const isEnding = ({ kind }: Action): boolean => kind === "died" || kind === "escaped";

/** Keeps the Miner in each room until its line can have been read. Returns the film's new length. */
function addPauses(rooms: Room[], pace: number): number {
  let time = 0;
  for (const { line, shots } of rooms) {
    const readAt = time + pace * readingSeconds(line);
    for (const shot of shots) {
      shot.start = isEnding(shot.act) ? Math.max(time, readAt) : time;
      time = shot.start + shot.seconds;
    }
    time = Math.max(time, readAt);
  }
  return time;
}

export const placeAt = ({ shots }: Script, time: number): number =>
  Math.max(
    0,
    shots.findLastIndex(({ start }) => start <= time),
  );

export const shotAt = (script: Script, time: number): Shot =>
  entry(script.shots, placeAt(script, time));

/** How far `value` is from `from` to `to`, from 0 to 1. */
export const between = (value: number, from: number, to: number): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));

export const progress = ({ start, seconds }: Shot, time: number): number =>
  between(time, start, start + seconds);

/** The one frame that best stands for a shot. */
export const stillOf = ({ act, start, seconds }: Shot): number =>
  start + seconds * (["walk", "enter", "died", "escaped"].includes(act.kind) ? 0.999 : SETTLED);

/** A number on its way from before a shot to after it. */
export const draining = (from: number, to: number, share: number): number =>
  Math.round(from + (to - from) * between(share, IMPACT, SETTLED - 0.01));

/** The Miner as the film shows it. */
export function minerAt(shot: Shot, time: number): Miner {
  const { before, after } = shot;
  const share = progress(shot, time);
  if (share < IMPACT) return { ...before, chamber: after.chamber };
  const on = (name: "hp" | "ap" | "gold"): number => draining(before[name], after[name], share);
  return { ...after, hp: on("hp"), ap: on("ap"), gold: on("gold") };
}

/** How far a room's first shot of one of these kinds has come: 0 if it has none, and 1 once past. */
export function reached({ shots }: Room, time: number, ...kinds: Kind[]): number {
  const shot = shots.find(({ act }) => kinds.includes(act.kind));
  return shot ? progress(shot, time) : 0;
}
