// The open training, and what the last one changed.

import type { VNode } from "preact";
import { zeroHash } from "viem";
import { secondsToSeal, type TrainingContract } from "../../chain/expansions";
import type { Game } from "../../chain/game";
import type { TrainingState } from "../../chain/training";
import type { Entry, Worn } from "../../chain/sending/entry";
import { eventsOf } from "../../chain/sending/journal";
import { count } from "../../format";
import { entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { LOST } from "../../ui/tray/unsealed";
import { Undecided } from "../expansion/round";
import { ActionButton, type Transactions, useCollected } from "../expansion/transactions";
import { Unsealed } from "../expansion/parts";
import { Piece, pieceName } from "./hero";

export interface TrainingProps extends TrainingState {
  game: Game;
  contract: TrainingContract;
  id: number;
  transactions: Transactions;
}

interface Change {
  before: Worn;
  after: Worn;
  isLost?: boolean;
}

export function Activity(props: TrainingProps): VNode {
  const { game, contract, id, transactions, hero, outcome, signature, unsealedBlock } = props;
  const label = `Collect Miner #${id}'s training`;
  const collect = signature
    ? contract.call(label, "collectWith", [BigInt(id), signature])
    : contract.call(label, "collect", [BigInt(id)]);
  const { startBlock, dungeon } = hero;
  const last = useCollected(game, transactions);
  const change = last && changeOf(last);
  const isTooLate =
    startBlock === unsealedBlock && secondsToSeal(startBlock, game.feed.block.value) === 0;
  const isLost = props.isLost || (!game.beacon && isTooLate);
  const before = { pieces: hero.pieces, power: hero.power };
  const intent = {
    kind: "collect",
    page: "training",
    id,
    before,
    isLost,
    block: String(startBlock),
  } as const;
  return (
    <div class="activity" ref={transactions.activity} tabIndex={-1}>
      {startBlock > 0n ? (
        <Panel
          title={`Training in the ${entry(tables.training.dungeons, dungeon).name}`}
          class="prize"
        >
          <Unsealed
            {...{ game, transactions, startBlock, unsealedBlock }}
            contract={contract.address}
          />
          <div class="errand">
            <Art subject={{ of: "dungeon", id: dungeon }} class="vista" />
            <div class="stack">
              {isLost ? (
                <p>This training was lost. {LOST} Collect it to train again.</p>
              ) : !outcome ? (
                <Undecided
                  {...{ game, transactions, startBlock }}
                  fixRound={contract.call("Give it a round", "fixRound", [BigInt(id)])}
                />
              ) : transactions.isOwner ? (
                <p>The training is over. Collect it to see how the hero fared.</p>
              ) : (
                <Result before={hero} after={outcome} />
              )}
              <div class="buttons">
                <ActionButton
                  transactions={transactions}
                  class="big"
                  isReady={!!outcome}
                  onPress={() => transactions.send(collect, intent)}
                >
                  Collect
                </ActionButton>
              </div>
            </div>
          </div>
        </Panel>
      ) : (
        change && (
          <Panel
            title="Collected"
            class={`centred ${change.after.power > change.before.power ? "prize" : ""}`}
          >
            <output class="revealed">
              <Result {...change} />
            </output>
          </Panel>
        )
      )}
    </div>
  );
}

function changeOf(collection: Entry): Change | undefined {
  const { intent } = collection;
  const events = eventsOf(collection);
  const trained = events.find((event) => event.eventName === "Trained")?.args;
  if (!trained || intent.kind !== "collect" || !intent.before) return undefined;
  // Its time may have run out while the wallet was open.
  const isLost =
    intent.isLost ||
    events.some(
      ({ eventName, args }) =>
        eventName === "BlockSealed" &&
        args.hash === zeroHash &&
        String(args.blockNumber) === intent.block,
    );
  return {
    before: intent.before,
    after: { pieces: trained.pieces, power: trained.newPower },
    isLost,
  };
}

/** What a collection changed. */
export function Gains({ entry: collection }: { entry: Entry }): VNode | null {
  const change = changeOf(collection);
  return change ? <Result {...change} /> : null;
}

function Result({ before, after, isLost }: Change): VNode {
  if (isLost) return <span>This training was lost. {LOST}</span>;
  if (after.power === before.power) {
    return <span>No gain this time. The hero keeps all that it had.</span>;
  }
  return (
    <span class="result">
      <strong>
        Power rises from {count(before.power)} to {count(after.power)}!
      </strong>
      {after.pieces.map((digit, slot) => {
        const old = { slot, digit: entry(before.pieces, slot) };
        return (
          digit !== old.digit && (
            <span key={slot}>
              <Piece slot={slot} digit={digit} /> <small class="dim">was {pieceName(old)}</small>
            </span>
          )
        );
      })}
    </span>
  );
}
