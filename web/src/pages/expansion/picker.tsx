import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Address } from "viem";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../../chain/game";
import { adoptMiner } from "../../chain/dev-chain";
import { account } from "../../chain/wallet";
import { type Expansion, expansionHref } from "../../router";
import { isOver } from "../../rules";
import { withAccount } from "../../ui/connect";
import { readyFirst } from "../../ui/expedition-state";
import { trainedFirst } from "../../ui/hero-state";
import { useMinersOf } from "../../ui/holdings";
import { useAction } from "../../ui/hooks";
import { CARDS_A_PAGE, MinerCards } from "../../ui/miner-cards";
import { usePages } from "../../ui/pages";
import { Panel } from "../../ui/parts";
import { Await, Trouble } from "../../ui/trouble";
import { AllMiners } from "../expeditions/all";

interface Props {
  game: Game;
  page: Expansion;
}

const PITCH: Record<Expansion, string> = {
  expeditions: "A Miner whose run is over can dig for resources, tickets and relics.",
  training: "A Miner whose run is over can become a hero, and win ever better equipment.",
};

/** The connected account's finished Miners, and a way to any other. */
export function Picker({ game, page }: Props): VNode {
  const me = account.value?.address;
  return (
    <>
      <p class="lead">
        {PITCH[page]} <a href="#/guide/afterwards">How it works.</a>
      </p>
      {me ? (
        <Own key={me} game={game} page={page} me={me} />
      ) : (
        <Panel title="Choose a Miner" class="narrow">
          <button class="gold" onClick={() => withAccount()}>
            Connect a wallet
          </button>
          <LookUp page={page} />
        </Panel>
      )}
    </>
  );
}

function Own({ me, ...props }: Props & { me: Address }): VNode {
  const held = useMinersOf(props.game, me);
  const finished = held.value?.filter(isOver) ?? [];
  return (
    <>
      {props.page === "expeditions" && finished.length > 0 && (
        <AllMiners game={props.game} ids={finished.map(({ id }) => id)} />
      )}
      <Panel title="Choose a Miner">
        <Await loaded={held}>
          {() =>
            finished.length > 0 ? (
              <Cards {...props} miners={finished} />
            ) : (
              <None {...props} me={me} />
            )
          }
        </Await>
        <LookUp page={props.page} />
      </Panel>
    </>
  );
}

function Cards({ game, page, miners }: Props & { miners: ListedMiner[] }): VNode {
  const inOrder = (page === "training" ? trainedFirst : readyFirst)(game, miners);
  const [shown, pager] = usePages(inOrder, CARDS_A_PAGE, page);
  return (
    <>
      <MinerCards game={game} miners={shown} about={page} />
      {pager}
    </>
  );
}

function None({ game, page, me }: Props & { me: Address }): VNode {
  const { busy, problem, run } = useAction();
  const adopt = async (): Promise<void> => {
    const id = await adoptMiner(game, me);
    await game.feed.refresh();
    location.hash = expansionHref(page, id);
  };
  return (
    <>
      <p>
        You have no Miner whose run is over. <a href="#/play">Mine one</a>, and come back when it
        has died or escaped.
      </p>
      {game.isDev && (
        <div class="buttons">
          <button class="gold" aria-disabled={busy} onClick={() => run(adopt)}>
            Adopt a dead Miner (dev chain)
          </button>
        </div>
      )}
      {problem && <Trouble problem={problem} />}
    </>
  );
}

function LookUp({ page }: { page: Expansion }): VNode {
  const [typed, setTyped] = useState("");
  const lookUp = (event: Event): void => {
    event.preventDefault();
    location.hash = `#/${page}/${typed.replace(/[\s#,]/g, "")}`;
  };
  return (
    <form class="buttons" onSubmit={lookUp}>
      <label>
        Or look at any Miner
        <input
          required
          inputMode="numeric"
          placeholder="Its number"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button>Look up</button>
    </form>
  );
}
