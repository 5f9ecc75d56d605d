import type { VNode } from "preact";
import { type Contracts, openTraining } from "../../chain/expansions";
import type { Game } from "../../chain/game";
import type { Entry } from "../../chain/ledger";
import { readGrounds } from "../../chain/training";
import { useLoad } from "../../ui/hooks";
import { Await } from "../../ui/trouble";
import { Frame } from "../expansion/frame";
import { Progress, useOrders } from "../expansion/orders";
import { Banner } from "../expansion/parts";
import { Dungeons } from "./dungeons";
import { HeroSheet } from "./hero";
import { Stage } from "./stage";

export const Training = ({ game, typed }: { game: Game; typed: string }): VNode => (
  <Frame game={game} page="training" typed={typed} open={openTraining}>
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
  miner: Entry;
}): VNode {
  const { expeditions, training } = contracts;
  const inputs = [game.block.value, game.outage.value, miner.owner];
  const loaded = useLoad(() => readGrounds(contracts, miner), inputs);
  const orders = useOrders(game, miner);
  const approval = expeditions.call("setApprovalForAll", [training.address, true]);
  return (
    <Await loaded={loaded}>
      {(grounds) => {
        const shared = { ...grounds, contract: training, id: miner.id, orders };
        return (
          <>
            <Banner
              game={game}
              page="training"
              miner={miner}
              purse={grounds.purse}
              orders={orders}
            />
            <Stage {...shared} game={game} />
            <HeroSheet hero={grounds.hero} />
            {orders.isOwner && !grounds.isApproved && (
              <section class="notice aside" aria-label="Approval">
                <p>
                  <strong>Approve training, once.</strong> A training is paid for by burning your
                  resources. Your wallet will ask for access to all your expedition tokens, but the
                  contract can only burn a dungeon's cost, and only when you yourself train.
                </p>
                <button
                  class="gold"
                  aria-disabled={orders.busy}
                  onClick={() => orders.give(approval)}
                >
                  Approve
                </button>
              </section>
            )}
            <Dungeons {...shared} />
            <Progress orders={orders} approval={approval} />
          </>
        );
      }}
    </Await>
  );
}
