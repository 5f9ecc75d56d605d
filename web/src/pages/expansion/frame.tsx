// The way from an address to a finished Miner, which Expeditions and Training share.

import type { VNode } from "preact";
import { expansionsOf } from "@dungeon-miners/sdk/internal/expansions";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../../chain/game";
import { type Expansion, EXPANSIONS, minerHref } from "../../router";
import { ask, entry, isOver } from "../../rules";
import { useRun } from "../../ui/holdings";
import { useLoad } from "../../ui/hooks";
import { WithMinerId } from "../../ui/miner-links";
import { Panel } from "../../ui/parts";
import { Await } from "../../ui/trouble";
import { Picker } from "./picker";

interface Props<C> {
  game: Game;
  page: Expansion;
  /** Finds the page's contracts, or refuses them. */
  open: () => Promise<C>;
  children: (contracts: C, miner: ListedMiner) => VNode;
}

export function Frame<C>({ typed, ...props }: Props<C> & { typed: string }): VNode {
  const { game, page } = props;
  const title = <h1>{EXPANSIONS[page]}</h1>;
  if (!expansionsOf(game).includes(page)) {
    return (
      <>
        {title}
        <p class="lead">
          {game.source.foreign.game
            ? `This site knows of no ${page} for the link's game.`
            : `This game was deployed without ${page}.`}{" "}
          <a href="#/">Go back to the door.</a>
        </p>
      </>
    );
  }
  const body = (id?: number): VNode => (
    <>
      {title}
      <Opened {...props} id={id} />
    </>
  );
  return typed ? (
    <WithMinerId game={game} typed={typed}>
      {body}
    </WithMinerId>
  ) : (
    body()
  );
}

function Opened<C>({ open, id, children, ...props }: Props<C> & { id?: number }): VNode {
  const contracts = useLoad(open, [props.game.feed.outage.value]);
  return (
    <Await loaded={contracts}>
      {(opened) =>
        id ? (
          <Finished {...props} id={id}>
            {(miner) => children(opened, miner)}
          </Finished>
        ) : (
          <Picker {...props} />
        )
      }
    </Await>
  );
}

function Finished(props: {
  game: Game;
  page: Expansion;
  id: number;
  children: (miner: ListedMiner) => VNode;
}): VNode {
  const { game, page, id, children } = props;
  return (
    <Await loaded={useRun(game, id)}>
      {(run) => {
        const miner = {
          id,
          ...entry(run.tokens, 0),
          ...entry(ask("standings", { run, places: [0] }), 0),
        };
        return isOver(miner) ? children(miner) : <Exploring page={page} id={id} />;
      }}
    </Await>
  );
}

const Exploring = ({ page, id }: { page: Expansion; id: number }): VNode => (
  <Panel title={`Miner #${id} is still in the dungeon`} class="narrow">
    <p>This page opens for it when it has died or escaped.</p>
    <div class="buttons">
      <a class="button gold" href={minerHref(id)}>
        Go to its page
      </a>
      <a class="button" href={`#/${page}`}>
        Choose another
      </a>
    </div>
  </Panel>
);
