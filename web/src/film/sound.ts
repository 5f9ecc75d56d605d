// Small sounds, made of bare waves.

import { ENCOUNTER_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import type { Kind, Shot } from "./script";

/** A wave that slides from one pitch to another, in hertz, after a delay. */
type Note = [wave: OscillatorType, from: number, to: number, seconds: number, delay?: number];

const tune = (wave: OscillatorType, gap: number, ...pitches: number[]): Note[] =>
  pitches.map((pitch, place) => [wave, pitch, pitch, 1.6 * gap, place * gap]);

const STRIKE: Note[] = [["square", 520, 110, 0.09]];
const [RISE, SINK] = [tune("triangle", 0.05, 392, 494, 587), tune("triangle", 0.05, 330, 277, 220)];

const SOUNDS: Partial<Record<Kind, Note[]>> = {
  walk: tune("triangle", 0.12, 98, 87),
  blow: [["sawtooth", 170, 50, 0.13]],
  slain: [["square", 260, 40, 0.25]],
  trapped: [
    ["square", 1400, 900, 0.04],
    ["sawtooth", 200, 45, 0.2, 0.04],
  ],
  cursed: tune("sawtooth", 0.09, 156, 147, 110),
  lingered: [["sawtooth", 147, 110, 0.12]],
  warded: [["sine", 660, 1320, 0.25]],
  found: tune("square", 0.06, 1047, 1568),
  paid: tune("square", 0.06, 1319, 1047),
  robbed: [["sine", 1200, 300, 0.2]],
  gained: tune("square", 0.06, 523, 659, 784, 1047),
  restored: tune("sine", 0.07, 523, 784, 1047),
  revived: tune("triangle", 0.08, 262, 392, 523, 784, 1047),
  died: tune("triangle", 0.24, 294, 262, 220, 147),
  escaped: tune("square", 0.14, 392, 523, 659, 784, 659, 784, 1047, 1047),
};

const MEETINGS: Record<number, Note[]> = {
  [ENCOUNTER_IDS.Buff]: RISE,
  [ENCOUNTER_IDS.Revive]: RISE,
  [ENCOUNTER_IDS.Debuff]: SINK,
};

const LOUDNESS = 0.06;

export function playSound(audio: AudioContext, { act }: Shot, encounter = -1): void {
  const isStrike = act.kind === "blow" && act.byMiner;
  const notes = isStrike ? STRIKE : act.kind === "met" ? MEETINGS[encounter] : SOUNDS[act.kind];
  for (const [type, from, to, seconds, delay = 0] of notes ?? []) {
    const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + seconds];
    const [wave, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
    wave.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(LOUDNESS / 20, end);
    wave.connect(volume).connect(audio.destination);
    wave.start(start);
    wave.stop(end);
  }
}
