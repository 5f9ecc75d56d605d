// The way from an address to a finished Miner, which Expeditions and Training share.

import type { VNode } from "preact";
import { expansionsOf } from "../../chain/expansions";
import type { Game } from "../../chain/game";
import type { ListedMiner } from "../../chain/token-cache";
import { type Expansion, EXPANSIONS, minerHref } from "../../router";
import { ask, entry, isOver } from "../../rules";
import { useLoad } from "../../ui/hooks";
import { WithMinerId } from "../../ui/miner-links";
import { Panel } from "../../ui/parts";
import { Await } from "../../ui/trouble";
import { Picker } from "./picker";

interface Props<C> {
  game: Game;
  page: Expansion;
  /** Finds the page's contracts, or refuses them. */
  open: (game: Game) => Promise<C>;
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

async function readMiner(game: Game, id: number): Promise<ListedMiner> {
  const run = await game.tokenCache.run(id, game.head.peek().supply);
  return { id, ...entry(run.tokens, 0), ...entry(ask("standings", { run, places: [0] }), 0) };
}

function Opened<C>({ game, page, open, id, children }: Props<C> & { id?: number }): VNode {
  const contracts = useLoad(() => open(game), [game.outage.value]);
  const miner = useLoad(async () => (id ? readMiner(game, id) : null), [game.head.value]);
  return (
    <Await loaded={contracts}>
      {(opened) => (
        <Await loaded={miner}>
          {(found) => {
            if (!found) return <Picker game={game} page={page} />;
            return isOver(found) ? (
              children(opened, found)
            ) : (
              <Exploring page={page} id={found.id} />
            );
          }}
        </Await>
      )}
    </Await>
  );
}

const Exploring = ({ page, id }: { page: Expansion; id: number }): VNode => (
  <Panel title={`Miner #${id} is still in the dungeon`} class="narrow">
    <p>This page opens for it when it has died or escaped.</p>
    <div class="buttons">
      <a class="button gold" href={minerHref(id)}>
        Watch its run
      </a>
      <a class="button" href={`#/${page}`}>
        Choose another
      </a>
    </div>
  </Panel>
);
