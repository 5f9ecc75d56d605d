import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { ExpeditionsContract } from "@dungeon-miners/sdk/internal/expansions/contracts";
import { type Expedition, expeditionOf } from "@dungeon-miners/sdk/internal/expansions/expeditions";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import { NothingNew } from "../../chain/earlier/notices";
import type { Game } from "../../chain/game";
import { ask } from "../../rules";
import { useTicking } from "../../ui/hooks";
import { Await } from "../../ui/trouble";
import { Frame } from "../expansion/frame";
import { useReading } from "../expansion/round";
import { useTransactions } from "../expansion/transactions";
import { Banner } from "../expansion/parts";
import type { ExpeditionProps } from "./props";
import { Lottery, Relics } from "./lottery";
import { Outfit } from "./outfit";
import { Activity } from "./activity";
import { Tasks } from "./tasks";

interface Props {
  game: Game;
  contract: ExpeditionsContract;
  miner: ListedMiner;
}

export const Expeditions = ({ game, typed }: { game: Game; typed: string }): VNode => (
  <Frame game={game} page="expeditions" typed={typed} open={game.expansions.expeditions}>
    {(contract, miner) => <Live game={game} contract={contract} miner={miner} />}
  </Frame>
);

function Live(props: Props): VNode {
  const { game, contract, miner } = props;
  const loaded = useReading(game, expeditionOf(game, contract, miner));
  return <Await loaded={loaded}>{(state) => <Page {...props} state={state} />}</Await>;
}

function Page(props: Props & { state: Expedition }): VNode {
  const { game, miner, state } = props;
  const { canBegin } = props.contract.rolls;
  const transactions = useTransactions(game, "expeditions", miner);
  const now = useTicking(
    game.feed.time.value,
    Math.max(Number(state.endsAt), Number(state.coolsUntil)),
  );
  const odds = useMemo(() => ask("expeditionOdds", { rarities: state.rarities }), [state.rarities]);
  const shared: ExpeditionProps = { ...props, id: BigInt(miner.id), transactions, now, odds };
  return (
    <>
      <Banner
        game={game}
        page="expeditions"
        miner={miner}
        purse={state.purse}
        transactions={transactions}
      />
      <Activity {...shared} />
      {canBegin ? <Tasks {...shared} /> : <NothingNew />}
      <Outfit {...shared} />
      <div class="columns top">
        {canBegin && <Lottery {...shared} />}
        <Relics key={miner.owner} {...shared} />
      </div>
    </>
  );
}
