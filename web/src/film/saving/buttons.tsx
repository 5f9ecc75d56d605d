import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../../ui/art";
import { useAction } from "../../ui/hooks";
import { Trouble } from "../../ui/trouble";
import type { Script } from "../script";

const ENCODERS = { GIF: () => import("./gif"), video: () => import("./video") };

export function SaveButtons({ script, onStart }: { script: Script; onStart: () => void }): VNode {
  const { busy, problem, run } = useAction();
  const [share, onProgress] = useState(0);
  const task = useRef<AbortController>(undefined);
  useEffect(() => () => task.current?.abort(), []);

  const save = async (kind: keyof typeof ENCODERS): Promise<void> => {
    const { signal: stop } = (task.current = new AbortController());
    onStart();
    onProgress(0);
    try {
      const { encode } = await ENCODERS[kind]();
      const { blob, extension } = await encode(script, { stop, onProgress });
      download(blob, `miner-${script.id}${extension}`);
    } catch (error) {
      if (!stop.aborted) throw error;
    }
  };
  return (
    <>
      {(["GIF", "video"] as const).map((kind) => (
        <button key={kind} aria-disabled={busy} onClick={() => run(() => save(kind))}>
          Save as {kind}
        </button>
      ))}
      {busy && (
        <div class="saving">
          <progress aria-label="Saving" value={share} />
          <button onClick={() => task.current?.abort()}>Cancel</button>
        </div>
      )}
      {problem && <Trouble problem={problem} />}
    </>
  );
}
