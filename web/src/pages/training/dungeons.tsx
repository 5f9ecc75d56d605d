import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { HoardPiece } from "@dungeon-miners/sdk/internal/generated/protocol";
import { lackOf } from "@dungeon-miners/sdk/internal/rules/items";
import { plural } from "../../format";
import { expansionHref } from "../../router";
import { ask, entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { ActionButton } from "../expansion/transactions";
import { Cost } from "../expansion/parts";
import { PieceIcon, pieceName } from "./hero";
import type { TrainingProps } from "./activity";

export const Dungeons = (props: TrainingProps): VNode => (
  <Panel title="Dungeons">
    <ul class="tiles dungeons">
      {props.states.map((state, dungeon) => (
        <Dungeon key={dungeon} {...props} dungeon={dungeon} state={state} />
      ))}
    </ul>
    <small class="dim">
      Each round tries one slot of the hoard. <span class="buff">Green</span> marks a stronger
      piece, and a <span class="epic">purple star</span> one that would reforge the hero's own.
      Every training, by anyone, lays out a new hoard. Resources come from{" "}
      <a href={expansionHref("expeditions", props.id)}>expeditions</a>.
    </small>
  </Panel>
);

/** Rounded down, so that it never reads as a better grade's, or as a promise. */
const odds = (chance: number): string =>
  chance > 0 && chance < 0.01 ? "under 1%" : `${Math.floor(100 * chance)}%`;

function Dungeon(props: TrainingProps & { dungeon: number; state: bigint }): VNode {
  const { id, transactions, hero, purse, dungeon, state } = props;
  const { name, difficulty, cost } = entry(tables.training.dungeons, dungeon);
  const request = { pieces: hero.pieces, dungeon, state: String(state) };
  const { hoard, chance, grade, message } = ask("appraise", request);
  // An open training may yet change the hero, so nothing can be appraised until it is collected.
  const isOpen = hero.round > 0n;
  // The question is about one hoard, and lapses with it.
  const [askedAt, setAskedAt] = useState<bigint>();
  const lacking = lackOf(purse, cost);
  const train = (): void => {
    setAskedAt(undefined);
    const label = `Train Miner #${id} in the ${name}`;
    transactions.order(label, { kind: "train", dungeon, state: String(state) });
  };
  return (
    <li aria-label={name}>
      <Art subject={{ of: "dungeon", id: dungeon }} class="vista" />
      <h3>{name}</h3>
      <p class="dim">
        Difficulty {difficulty}: {plural(difficulty, "round")}
      </p>
      <ul class="hoard" aria-label="Hoard">
        {hoard.map(({ digit, gain }, slot) => (
          <HoardSlot key={slot} slot={slot} digit={digit} gain={isOpen ? null : gain} />
        ))}
      </ul>
      <details>
        <summary>Name the pieces</summary>
        <ul class="dim">
          {hoard.map(({ digit, gain }, slot) => (
            <li key={slot}>
              <small>{describe(slot, { digit, gain: isOpen ? null : gain })}</small>
            </li>
          ))}
        </ul>
      </details>
      <Cost cost={cost} purse={purse} />
      {isOpen ? (
        <p class="dim">Collect the open training first.</p>
      ) : (
        <>
          <ActionButton
            transactions={transactions}
            class="train"
            isReady={lacking.length === 0}
            onPress={grade === "E" && lacking.length === 0 ? () => setAskedAt(state) : train}
          >
            <span>Train: {odds(chance)}</span> <span class={`grade grade-${grade}`}>{grade}</span>{" "}
            <small>{message}</small>
          </ActionButton>
          {grade === "D" && (
            <p class="notice">Warning: this will most likely burn its cost for no gain.</p>
          )}
          {askedAt === state && (
            <div class="notice bad" role="alert">
              <p>
                {chance === 0 ? "This can't succeed." : "This will almost surely fail."} It still
                burns its cost, and lays out a new hoard. Train anyway?
              </p>
              <div class="buttons">
                <button onClick={() => setAskedAt(undefined)}>No</button>
                <button onClick={train}>Train anyway</button>
              </div>
            </div>
          )}
        </>
      )}
    </li>
  );
}

function describe(slot: number, { digit, gain }: HoardPiece): string {
  const reforging = gain?.isReforged
    ? `, reforges into ${pieceName({ slot, digit: gain.digit })}`
    : "";
  return `${pieceName({ slot, digit })}${reforging}${gain ? `: +${gain.power} power` : ""}`;
}

function HoardSlot({ slot, digit, gain }: HoardPiece & { slot: number }): VNode {
  const label = describe(slot, { digit, gain });
  return (
    <li class={gain ? (gain.isReforged ? "reforges" : "gains") : ""} title={label}>
      <PieceIcon slot={slot} digit={digit} />
      <span class="unseen">{label}</span>
      {gain && <small aria-hidden="true">+{gain.power}</small>}
    </li>
  );
}
