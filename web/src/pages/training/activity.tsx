// The open training, and what the last one changed.

import type { VNode } from "preact";
import type { TrainingContract } from "../../chain/expansions";
import type { Game } from "../../chain/game";
import type { TrainingState, Hero } from "../../chain/training";
import type { Events } from "../../chain/transact";
import { count } from "../../format";
import { entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { Undecided } from "../expansion/round";
import { ActionButton, type Transactions, useCollected } from "../expansion/transactions";
import { Unsealed } from "../expansion/parts";
import { Piece, pieceName } from "./hero";

export interface TrainingProps extends TrainingState {
  contract: TrainingContract;
  id: number;
  transactions: Transactions;
}

type Worn = Pick<Hero, "pieces" | "power">;

interface Change {
  before: Worn;
  after: Worn;
}

export function Activity(props: TrainingProps & { game: Game }): VNode {
  const { game, contract, id, transactions, hero, outcome, signature, unsealedBlock } = props;
  const collect = signature
    ? contract.call("collectWith", [BigInt(id), signature])
    : contract.call("collect", [BigInt(id)]);
  const { startBlock, dungeon } = hero;
  const [last, setLast] = useCollected<Change>(transactions, startBlock);
  const onCollected = (events: Events): void => {
    const trained = events.find((event) => event.eventName === "Trained")?.args;
    setLast(
      trained && { before: hero, after: { pieces: trained.pieces, power: trained.newPower } },
    );
  };
  return (
    <div class="activity" ref={transactions.activity} tabIndex={-1}>
      {startBlock > 0n ? (
        <Panel
          title={`Training in the ${entry(tables.training.dungeons, dungeon).name}`}
          class="prize"
        >
          <Unsealed
            {...{ game, transactions, startBlock, unsealedBlock }}
            seal={contract.call("seal", [])}
          />
          <div class="errand">
            <Art subject={{ of: "dungeon", id: dungeon }} class="vista" />
            <div class="stack">
              {!outcome ? (
                <Undecided
                  {...{ game, transactions, startBlock }}
                  fixRound={contract.call("fixRound", [BigInt(id)])}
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
                  onPress={() => transactions.send(collect, onCollected)}
                >
                  Collect
                </ActionButton>
              </div>
            </div>
          </div>
        </Panel>
      ) : (
        last && (
          <Panel
            title="Collected"
            class={`centred ${last.after.power > last.before.power ? "prize" : ""}`}
          >
            <output class="revealed">
              <Result {...last} />
            </output>
          </Panel>
        )
      )}
    </div>
  );
}

function Result({ before, after }: Change): VNode {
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
