// What pages show only for a sealed game, or for an action that rolls from a block's hash.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Address } from "viem";
import {
  earlierAt,
  hashState,
  LOST,
  NOTHING_NEW,
  sealResult,
  secondsToSeal,
} from "@dungeon-miners/sdk/internal/earlier/block-hashes";
import { SEALED_GAME, sealNewest } from "@dungeon-miners/sdk/internal/earlier/sealed-game";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { dayAndTime } from "../../format";
import { useElapsed, useLoad, useWatch } from "../../ui/hooks";
import { Panel } from "../../ui/parts";
import { callJob, SendButton } from "../../ui/transaction";
import type { Game } from "../game";
import type { Entry } from "../sending/entry";
import { startJob } from "../sending/jobs";
import { account } from "../wallet";
import { beginsOnBlockHash } from "./lost-results";

/** About an hour on Arbitrum One, of the 27 that a hash can wait. */
const LONG_WAIT_BLOCKS = 14_400n;
/** A chain that has made no block by now makes them only on demand. */
const STALL_MS = 2000;

/** The block whose hash a contract has yet to store, or 0. */
function useUnsealedBlock(game: Game, contract: Address): bigint {
  const { read, view } = earlierAt(game, contract);
  useWatch(game, [view("unsealedBlock", [])]);
  return useLoad(() => read("unsealedBlock", []), [game.head.value]).value ?? 0n;
}

export const SealedGameNotice = ({ game }: { game: Game }): VNode | null =>
  kindOf(game) === SEALED_GAME ? <SealNewest game={game} /> : null;

/** Offers to store the newest token's hash, once waiting will no longer do it or is a risk. */
function SealNewest({ game }: { game: Game }): VNode | null {
  const block = useUnsealedBlock(game, game.source.game);
  const age = game.feed.block.value - block;
  const isStalled = useElapsed(STALL_MS, block) && block > 0n && age === 0n;
  const isOverdue = block > 0n && age > LONG_WAIT_BLOCKS;
  const isPractice = account.value !== undefined && !account.value.wallet;
  useEffect(() => {
    // Play money needs no asking.
    if (isStalled && isPractice) startJob(game, callJob("seal", sealNewest(game)));
  }, [game, isStalled, isPractice]);
  if (!isStalled && !isOverdue) return null;
  return (
    <section class="notice" aria-label="Seal">
      <strong>Miner #{game.head.value.supply} is waiting to be sealed</strong>
      <p>
        {isStalled
          ? "The chain has made no block since its mint, so wallets still show it as arriving. "
          : "Its hash is not stored yet. Unless it is soon, it will be drawn again, with the last " +
            "chamber of every Miner in the dungeon. "}
        Anyone can seal it, for the gas alone.
      </p>
      <SendButton game={game} subject="seal" call={sealNewest(game)}>
        Seal
      </SendButton>
    </section>
  );
}

/** Stands in place of the buttons that would begin an action. */
export const NothingNew = (): VNode => (
  <Panel title={NOTHING_NEW.message}>
    <p>{NOTHING_NEW.advice}</p>
  </Panel>
);

interface SealProps {
  game: Game;
  subject: string;
  contract: Address;
  block: bigint;
}

/** The deadline for an open action's hash and the button that meets it, while both are of use. */
export function SealResult({ game, subject, contract, block }: SealProps): VNode | null {
  const seconds = secondsToSeal(block, game.feed.block.value);
  if (useUnsealedBlock(game, contract) !== block || seconds === 0) return null;
  return (
    <section class="notice aside" aria-label="Seal the result">
      <p>
        <strong>Seal this by {dayAndTime(seconds)}.</strong> After that its result, and what it
        cost, may be lost. Collecting also seals it, as does anyone's next action.
      </p>
      <SendButton game={game} subject={subject} call={sealResult(game, contract)} size="">
        Seal the result
      </SendButton>
    </section>
  );
}

/** What is left to do for, or has become of, the actions that a landed transaction began. */
export function SealReminder({ game, entry }: { game: Game; entry: Entry }): VNode | null {
  const { id, to, subject, intent, outcome } = entry;
  const block = BigInt(outcome?.placed?.block ?? 0);
  const hasBegun = useLoad(() => beginsOnBlockHash(game, entry), [id]).value;
  const state = useLoad(
    async () => hasBegun && hashState(game, to, block),
    [hasBegun, block, game.head.value],
  ).value;
  useEffect(() => {
    // Such a record has nothing else to tell.
    if (state === "stored" && intent.kind === "action") game.journal.dismiss(id);
  }, [game, id, intent.kind, state]);
  if (state === "open") return <SealResult {...{ game, subject, block }} contract={to} />;
  const lost = intent.kind === "batch" ? "The new tasks were lost." : "This was lost.";
  return state === "lost" ? (
    <p>
      {lost} {LOST}
    </p>
  ) : null;
}
