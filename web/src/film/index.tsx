// The film's two players. `ui/watch.tsx` loads this folder, and its art, when one is first wanted.

import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Run } from "@dungeon-miners/sdk/internal/generated/protocol";
import { entry } from "../rules";
import { HEIGHT, WIDTH } from "./layout";
import { Projector } from "./projector";
import { SaveButtons } from "./saving/buttons";
import { isEnding, type Script, scriptOf } from "./script";

const SPEEDS = [0.5, 1, 2, 4];
/** How long a new chamber's last frame stays. */
const LINGER_MS = 1500;

interface Props {
  id: number;
  run: Run;
  won?: bigint;
}

function useProjector({ id, run, won }: Props, fromChamber?: number): [Projector, Script] {
  const script = useMemo(() => scriptOf(id, run, won), [id, run, won]);
  const [projector] = useState(() => new Projector(script, fromChamber));
  useEffect(() => projector.load(script), [projector, script]);
  return [projector, script];
}

function Screen({ projector }: { projector: Projector }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => (canvas.current ? projector.project(canvas.current) : undefined), [projector]);
  return <canvas ref={canvas} class="screen" width={WIDTH} height={HEIGHT} />;
}

export function Player({ onClose, ...props }: Props & { onClose: () => void }): VNode {
  const [projector, script] = useProjector(props);
  const { shots, rooms } = script;
  const place = Math.min(projector.place.value, shots.length - 1);
  const shot = entry(shots, place);
  const isRunning = projector.isPlaying.value && !projector.isOver.value;
  return (
    <>
      <Screen projector={projector} />
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Chamber ${shot.chamber}. ${shot.text}`}
        max={shots.length - 1}
        value={place}
        onInput={(event) => projector.seek(event.currentTarget.valueAsNumber)}
      />
      <div class="buttons transport">
        <button
          class="skip-back"
          aria-label="Previous chamber"
          onClick={() => projector.skip(-1)}
        />
        <button class="gold toggle" onClick={() => projector.toggle()}>
          {isRunning ? "Pause" : "Play"}
        </button>
        <button class="skip-on" aria-label="Next chamber" onClick={() => projector.skip(1)} />
        <select
          aria-label="Speed"
          value={projector.speed.value}
          onChange={(event) => (projector.speed.value = Number(event.currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
        <button aria-pressed={!!projector.audio.value} onClick={() => projector.toggleSound()}>
          Sound
        </button>
        <SaveButtons script={script} onStart={() => (projector.isPlaying.value = false)} />
        <button onClick={onClose}>Close</button>
      </div>
      <output aria-live={isRunning ? "off" : "polite"}>
        {isRunning && !isEnding(shot.act) ? (
          <>
            <span class="dim">Chamber {shot.chamber}:</span> {entry(rooms, shot.chamber).line}.
          </>
        ) : (
          <>
            <span class="dim">{projector.vitals}</span> {shot.text}
          </>
        )}
      </output>
    </>
  );
}

/** Plays from one chamber to the newest, with no controls. */
export function Clip({
  from,
  onEnd,
  ...props
}: Props & { from: number; onEnd: () => void }): VNode {
  const [projector] = useProjector(props, from);
  const isOver = projector.isOver.value;
  useEffect(() => {
    const timer = isOver ? setTimeout(onEnd, LINGER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isOver, onEnd]);
  return <Screen projector={projector} />;
}
