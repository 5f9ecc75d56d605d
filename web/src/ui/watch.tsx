// The ways into the film. Nothing of it is downloaded until one is taken.

import type { VNode } from "preact";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Run } from "@dungeon-miners/sdk/internal/generated/protocol";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import { type Loaded, useLoad } from "./hooks";
import { Trouble, Waiting } from "./trouble";

type Film = typeof import("../film");

const UNLOADED = new Problem(
  "other",
  "The film could not be loaded",
  "Check your connection, and reload the page.",
);

const useFilm = (): Loaded<Film> =>
  useLoad(() => import("../film").catch(() => Promise.reject(UNLOADED)), []);

interface Props {
  id: number;
  run: Run;
  /** The wei that the Miner has won, on which its film ends. */
  won?: bigint;
}

export function WatchButton({ class: kind = "", ...props }: Props & { class?: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class={kind} onClick={() => setOpen(true)}>
        Watch the run
      </button>
      {isOpen && <Theatre {...props} onClosed={() => setOpen(false)} />}
    </>
  );
}

export function Theatre({ onClosed, ...props }: Props & { onClosed: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const { value: film, problem } = useFilm();
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => dialog.current?.querySelector<HTMLElement>(".toggle")?.focus(), [film]);
  const close = (): void => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class="panel theatre"
      aria-label={`The run of Miner #${props.id}`}
      onClose={onClosed}
    >
      {film ? (
        <film.Player {...props} onClose={close} />
      ) : (
        <>
          {problem ? <Trouble problem={problem} /> : <Waiting>Loading the film</Waiting>}
          <button onClick={close}>Close</button>
        </>
      )}
    </dialog>
  );
}

/** Plays each chamber that the Miner enters while its page is open. */
export function NewChambers({ chamber, ...props }: Props & { chamber: number }): VNode | null {
  const [seen, setSeen] = useState(chamber);
  const onEnd = useCallback(() => setSeen(chamber), [chamber]);
  return chamber > seen ? <Live {...props} from={seen + 1} onEnd={onEnd} /> : null;
}

function Live(props: Props & { from: number; onEnd: () => void }): VNode | null {
  const film = useFilm().value;
  return film ? (
    <div class="live">
      <film.Clip {...props} />
    </div>
  ) : null;
}
