// The film's clock. It draws by itself, and tells the page only what has changed in words.

import { batch, signal } from "@preact/signals";
import { entry } from "../rules";
import { reducedMotion } from "../ui/art";
import { readingSeconds } from "./narration";
import { IMPACT, minerAt, placeAt, type Script, stillOf } from "./script";
import { playSound } from "./sound";
import type { Pen } from "./sprites";
import { drawFrame } from "./stage";

/** With reduced motion, how long each still stays at least. */
const STEP_SECONDS = 0.9;
/** A tab that was hidden goes on from where it was. */
const LONGEST_GAP_SECONDS = 0.1;

export class Projector {
  readonly isPlaying = signal(true);
  readonly isOver = signal(false);
  readonly speed = signal(1);
  /** The shot on show. */
  readonly place = signal(0);
  readonly vitals = signal("");
  readonly audio = signal<AudioContext | undefined>(undefined);
  #script: Script;
  #pen: Pen | undefined;
  #time: number;
  #held = 0;

  constructor(script: Script, fromChamber = 0) {
    this.#script = script;
    this.#time = entry(entry(script.rooms, fromChamber).shots, 0).start;
    if (reducedMotion.peek()) this.#time = this.#stillAfter(this.#time);
  }

  /** Plays on this canvas. Returns how to stop. */
  project(canvas: HTMLCanvasElement): () => void {
    this.#pen = canvas.getContext("2d") ?? undefined;
    let last: number | undefined;
    const tick = (now: number): void => {
      request = requestAnimationFrame(tick);
      const seconds = Math.min(LONGEST_GAP_SECONDS, (now - (last ?? now)) / 1000);
      last = now;
      if (this.isPlaying.peek() && !this.isOver.peek()) this.#advance(seconds * this.speed.peek());
    };
    let request = requestAnimationFrame(tick);
    this.#show(this.#time);
    return () => {
      cancelAnimationFrame(request);
      void this.audio.peek()?.close();
    };
  }

  /** A living Miner's film grows with each mint, and plays on. */
  load(script: Script): void {
    // Its pauses grow too, which moves the shot on show.
    const place = placeAt(this.#script, this.#time);
    const { start } = entry(this.#script.shots, place);
    this.#script = script;
    this.#show(this.#time - start + (script.shots[place]?.start ?? start));
  }

  toggle(): void {
    const isOver = this.isOver.peek();
    if (isOver) this.#show(reducedMotion.peek() ? this.#stillAfter(0) : 0);
    this.isPlaying.value = isOver || !this.isPlaying.peek();
  }

  toggleSound(): void {
    const audio = this.audio.peek();
    void audio?.close();
    this.audio.value = audio ? undefined : new AudioContext();
  }

  /** Pauses on a shot. */
  seek(place: number): void {
    const { shots, seconds } = this.#script;
    this.isPlaying.value = false;
    this.#show(place >= shots.length - 1 ? seconds : stillOf(entry(shots, place)));
  }

  /** Pauses at the end of the next chamber, or of the last. */
  skip(direction: 1 | -1): void {
    const { shots, rooms } = this.#script;
    const ends = rooms.map((room) => shots.indexOf(entry(room.shots, room.shots.length - 1)));
    const isNext = (end: number): boolean => stillOf(entry(shots, end)) > this.#time;
    const end = direction > 0 ? ends.find(isNext) : ends.findLast((at) => at < this.place.peek());
    this.seek(end ?? (direction > 0 ? shots.length - 1 : 0));
  }

  #stillAfter(time: number): number {
    const { shots, seconds } = this.#script;
    const next = shots.find((shot) => shot.act.kind !== "walk" && stillOf(shot) > time);
    return next ? stillOf(next) : seconds;
  }

  #advance(seconds: number): void {
    const [from, { shots, rooms, pace }] = [this.#time, this.#script];
    if (reducedMotion.peek()) {
      this.#held += seconds;
      const room = entry(rooms, entry(shots, this.place.peek()).chamber);
      const stills = Math.max(1, room.shots.filter(({ act }) => act.kind !== "walk").length);
      if (this.#held < Math.max(STEP_SECONDS, readingSeconds(room.line) / stills)) return;
      this.#held = 0;
    }
    this.#show(reducedMotion.peek() ? this.#stillAfter(from) : from + seconds * pace);
    const audio = this.audio.peek();
    const shot = entry(shots, this.place.peek());
    const cue = shot.start + IMPACT * shot.seconds;
    if (audio && from < cue && cue <= this.#time)
      playSound(audio, shot, rooms[shot.chamber]?.encounter);
  }

  #show(time: number): void {
    const script = this.#script;
    this.#time = Math.min(time, script.seconds);
    if (this.#pen) drawFrame(this.#pen, script, this.#time, "following");
    const place = placeAt(script, this.#time);
    const { chamber, hp, baseHp } = minerAt(entry(script.shots, place), this.#time);
    batch(() => {
      this.place.value = place;
      this.isOver.value = this.#time === script.seconds;
      this.vitals.value = `Chamber ${chamber}: ${hp} of ${baseHp} HP.`;
    });
  }
}
