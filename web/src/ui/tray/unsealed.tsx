// An action whose result is lost unless its block's hash is stored in time.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Address } from "viem";
import { expansionAt, isHashLost, sealResult, secondsToSeal } from "../../chain/expansions";
import type { Game } from "../../chain/game";
import type { Entry } from "../../chain/sending/entry";
import { dayAndTime } from "../../format";
import { useLoad, useWatch } from "../hooks";
import { SendButton } from "../transaction";

export const LOST =
  "Nobody sealed it before the chain forgot its block's hash, so it brings nothing, and what it " +
  "cost is not returned.";

interface Props {
  game: Game;
  subject: string;
  contract: Address;
  block: bigint;
  /** More buttons. */
  children?: VNode;
}

/** The deadline, and the button that meets it. */
export function SealDeadline({ game, subject, contract, block, children }: Props): VNode {
  const deadline = dayAndTime(secondsToSeal(block, game.feed.block.value));
  return (
    <>
      <p>
        <strong>Seal this by {deadline}.</strong> After that its result, and what it cost, may be
        lost. Collecting also seals it, as does anyone's next action.
      </p>
      <SendButton
        game={game}
        subject={subject}
        call={sealResult(game, contract)}
        size=""
        beside={children}
      >
        Seal the result
      </SendButton>
    </>
  );
}

type Keeping = "open" | "lost" | "stored";

/** How the hash of a landed transaction's block stands, if it is `needed`. */
export function useKeeping(
  game: Game,
  { to, outcome }: Entry,
  isNeeded = true,
): { keeping: Keeping | undefined; block: bigint } {
  const block = BigInt(outcome?.placed?.block ?? 0);
  const { read, view } = expansionAt(game, to);
  useWatch(game, isNeeded ? [view("unsealedBlock", [])] : []);
  const { value } = useLoad(async (): Promise<Keeping> => {
    if (!isNeeded) return "stored";
    if ((await read("unsealedBlock", [])) === block) return "open";
    return (await isHashLost(game, to, block)) ? "lost" : "stored";
  }, [game.head.value, block]);
  const isLate = value === "open" && secondsToSeal(block, game.feed.block.value) === 0;
  return { keeping: isLate ? "lost" : value, block };
}

/** Stays on every page until the hash is stored, and then goes by itself. */
export function SealReminder(props: { game: Game; entry: Entry; isShown: boolean }): VNode | null {
  const { game, entry, isShown } = props;
  const { id, to, subject, label } = entry;
  const { keeping, block } = useKeeping(game, entry);
  useEffect(() => {
    if (keeping === "stored") game.journal.dismiss(id);
  }, [game, id, keeping]);
  if (!isShown || !keeping || keeping === "stored") return null;
  const isLost = keeping === "lost";
  return (
    <section class={`notice ${isLost ? "bad" : ""}`} aria-label={label}>
      <strong>{label}</strong>
      {isLost ? (
        <>
          <p>This was lost. {LOST}</p>
          <div class="buttons">
            <button onClick={() => game.journal.dismiss(id)}>Close</button>
          </div>
        </>
      ) : (
        <SealDeadline game={game} subject={subject} contract={to} block={block}>
          <button onClick={() => game.journal.dismiss(id)}>Not now</button>
        </SealDeadline>
      )}
    </section>
  );
}
