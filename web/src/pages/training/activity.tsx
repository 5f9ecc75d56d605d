// The open training, and what the last one changed.

import type { VNode } from "preact";
import { LOST } from "@dungeon-miners/sdk/internal/earlier/block-hashes";
import type { TrainingContract } from "@dungeon-miners/sdk/internal/expansions/contracts";
import type { TrainingState } from "@dungeon-miners/sdk/internal/expansions/training";
import { wasLost } from "../../chain/earlier/lost-results";
import { SealResult } from "../../chain/earlier/notices";
import type { Game } from "../../chain/game";
import type { Entry, Worn } from "../../chain/sending/entry";
import { reportOf } from "../../chain/sending/report";
import { count } from "../../format";
import { entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { Undecided } from "../expansion/round";
import { ActionButton, type Transactions, useCollected } from "../expansion/transactions";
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
  const { game, contract, id, transactions, hero, outcome, isLost } = props;
  const label = `Collect Miner #${id}'s training`;
  const { rolls } = contract;
  const { round, dungeon } = hero;
  const last = useCollected(game, transactions);
  const change = last && changeOf(last);
  const before = { pieces: hero.pieces, power: hero.power };
  const purpose = {
    kind: "collect",
    page: "training",
    id,
    before,
    isLost,
    block: String(round),
  } as const;
  return (
    <div class="activity" ref={transactions.activity} tabIndex={-1}>
      {round > 0n ? (
        <Panel
          title={`Training in the ${entry(tables.training.dungeons, dungeon).name}`}
          class="prize"
        >
          {!rolls.beacon && (
            <SealResult
              game={game}
              subject={transactions.subject}
              contract={contract.address}
              block={round}
            />
          )}
          <div class="open-action">
            <Art subject={{ of: "dungeon", id: dungeon }} class="vista" />
            <div class="stack">
              {isLost ? (
                <p>This training was lost. {LOST} Collect it to close it.</p>
              ) : !outcome ? (
                <Undecided
                  {...{ rolls, transactions, round }}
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
                  onPress={() => transactions.order(label, { kind: "collect" }, purpose)}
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
  const [trained] = reportOf(collection).trained;
  if (!trained || intent.kind !== "collect" || !intent.before) return undefined;
  return {
    before: intent.before,
    after: { pieces: trained.pieces, power: trained.after },
    isLost: wasLost(collection),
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
