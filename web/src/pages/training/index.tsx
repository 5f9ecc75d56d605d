import type { VNode } from "preact";
import type { Contracts } from "@dungeon-miners/sdk/internal/expansions/contracts";
import { trainingOf } from "@dungeon-miners/sdk/internal/expansions/training";
import { lackOf } from "@dungeon-miners/sdk/internal/rules/items";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import { NothingNew } from "../../chain/earlier/notices";
import type { Game } from "../../chain/game";
import { tables } from "../../rules";
import { Await } from "../../ui/trouble";
import { Frame } from "../expansion/frame";
import { useReading } from "../expansion/round";
import { useTransactions } from "../expansion/transactions";
import { Banner } from "../expansion/parts";
import { Dungeons } from "./dungeons";
import { HeroSheet } from "./hero";
import { Activity } from "./activity";

export const Training = ({ game, typed }: { game: Game; typed: string }): VNode => (
  <Frame game={game} page="training" typed={typed} open={game.expansions.training}>
    {(contracts, miner) => <Page game={game} contracts={contracts} miner={miner} />}
  </Frame>
);

function Page({
  game,
  contracts,
  miner,
}: {
  game: Game;
  contracts: Contracts;
  miner: ListedMiner;
}): VNode {
  const { expeditions, training } = contracts;
  const loaded = useReading(game, trainingOf(game, contracts, miner));
  const approval = expeditions.call("Approve training", "setApprovalForAll", [
    training.address,
    true,
  ]);
  const transactions = useTransactions(game, "training", miner);
  return (
    <Await loaded={loaded}>
      {(state) => {
        const shared = { ...state, game, contract: training, id: miner.id, transactions };
        const { dungeons } = tables.training;
        const canTrain =
          training.rolls.canBegin &&
          dungeons.some(({ cost }) => lackOf(state.purse, cost).length === 0);
        return (
          <>
            <Banner
              game={game}
              page="training"
              miner={miner}
              purse={state.purse}
              transactions={transactions}
            />
            <Activity {...shared} />
            <HeroSheet hero={state.hero} />
            {transactions.isOwner && !state.isApproved && canTrain && (
              <section class="notice aside" aria-label="Approval">
                <p>
                  <strong>Approve training, once.</strong> A training is paid for by burning your
                  resources. Your wallet will ask for access to all your expedition tokens, but the
                  contract can only burn a dungeon's cost, and only when you yourself train.
                </p>
                <button
                  class="gold"
                  aria-disabled={transactions.busy}
                  onClick={() => transactions.send(approval)}
                >
                  Approve
                </button>
              </section>
            )}
            {training.rolls.canBegin ? <Dungeons {...shared} /> : <NothingNew />}
          </>
        );
      }}
    </Await>
  );
}
