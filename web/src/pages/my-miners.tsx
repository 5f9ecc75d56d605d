import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Address, zeroAddress } from "viem";
import { parseAddress } from "@dungeon-miners/sdk/internal/deployment";
import { expansionsOf } from "@dungeon-miners/sdk/internal/expansions";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { explain } from "@dungeon-miners/sdk/internal/problems";
import { claimable, winOf } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../chain/game";
import { wordsOf } from "../chain/words";
import { account } from "../chain/wallet";
import { eth, plural, shortAddress } from "../format";
import { minerHref, ownerHref } from "../router";
import { isOver } from "../rules";
import { withAccount } from "../ui/connect";
import { readyFirst } from "../ui/expedition-state";
import { useMinersOf } from "../ui/holdings";
import { useAction, useLoad, useWatch } from "../ui/hooks";
import { CARDS_A_PAGE, MinerCards, MinerPicture } from "../ui/miner-cards";
import { ExpansionLinks } from "../ui/miner-links";
import { usePages } from "../ui/pages";
import { Panel } from "../ui/parts";
import { reasonFor } from "../ui/purse";
import { ClaimButton, Withdraw } from "../ui/transaction";
import { Await, Trouble } from "../ui/trouble";
import { AllMiners } from "./expeditions/all";

/** The connected account's Miners, or those of the address in the link. */
export function MyMiners({ game, typed }: { game: Game; typed: string }): VNode {
  const me = account.value?.address;
  let owner: Address | undefined;
  try {
    owner = typed ? parseAddress(typed) : me;
  } catch (error) {
    return <Trouble problem={explain(error)} />;
  }
  return (
    <>
      <h1>
        {owner && owner !== me ? (
          <>
            Miners of <span>{shortAddress(owner)}</span>
          </>
        ) : (
          "My Miners"
        )}
      </h1>
      {owner === zeroAddress ? (
        <p class="lead">That is the zero address, which can never hold a Miner.</p>
      ) : owner ? (
        <Holdings key={owner} game={game} owner={owner} />
      ) : (
        <NoAccount />
      )}
    </>
  );
}

function NoAccount(): VNode {
  const [typed, setTyped] = useState("");
  const { problem, run } = useAction();
  const lookUp = (event: Event): void => {
    event.preventDefault();
    run(async () => (location.hash = ownerHref(parseAddress(typed))));
  };
  return (
    <Panel title="Whose Miners?" class="narrow">
      <button class="gold" onClick={() => withAccount()}>
        Connect a wallet
      </button>
      <form class="stack" onSubmit={lookUp}>
        <label>
          Or look up any address
          <input
            required
            placeholder="0x…"
            value={typed}
            onInput={(e) => setTyped(e.currentTarget.value)}
          />
        </label>
        {problem && <Trouble problem={problem} />}
        <button>Look up</button>
      </form>
    </Panel>
  );
}

function Holdings({ game, owner }: { game: Game; owner: Address }): VNode {
  const head = game.head.value;
  const isMine = owner === account.value?.address;
  const owed = useLoad(() => game.read("owed", [owner]), [head]);
  useWatch(game, [game.view("owed", [owner])]);
  const [{ hasSeasons }, words] = [kindOf(game), wordsOf(game)];
  const hasPrize = ({ id }: ListedMiner): number => Number(winOf(game, id)?.isClaimed === false);
  const byOwnPrize = (a: ListedMiner, b: ListedMiner): number => hasPrize(b) - hasPrize(a);
  const held = useMinersOf(game, owner);

  return (
    <>
      {owed.problem && !held.problem && <Trouble problem={owed.problem} retry={owed.retry} />}
      {!!owed.value && (
        <Panel title={`Owed: ${eth(owed.value)}`} class="prize">
          <p>A prize could not be sent to this account, so the game is keeping it.</p>
          {isMine && <Withdraw game={game} owner={owner} />}
        </Panel>
      )}
      <Await loaded={held}>
        {(miners) => {
          const winners = miners.filter(({ id }) => claimable(game, id) > 0n).sort(byOwnPrize);
          const living = miners.filter((miner) => !isOver(miner));
          const finished = miners.filter(isOver);
          return (
            <>
              {winners.map((miner) => (
                <Panel
                  key={miner.id}
                  title={`Miner #${miner.id} ${hasSeasons ? reasonFor(game, miner.id) : "has escaped"}`}
                  class="prize"
                >
                  <div class="beside">
                    <a href={minerHref(miner.id)} aria-label={`Miner #${miner.id}`}>
                      <MinerPicture game={game} miner={miner} of="token" />
                    </a>
                    <div class="stack">
                      <p>
                        It can claim <strong>{eth(claimable(game, miner.id))}</strong>.{" "}
                        {words.prizeWaiting}
                      </p>
                      {isMine && <ClaimButton game={game} id={miner.id} />}
                    </div>
                  </div>
                </Panel>
              ))}
              {miners.length === 0 && (
                <p class="lead">
                  No Miners yet. <a href="#/play">Mine one.</a>
                </p>
              )}
              <MinerList game={game} title="In the dungeon" miners={living} />
              {isMine && finished.length > 0 && expansionsOf(game).length > 0 && (
                <AllMiners game={game} ids={finished.map(({ id }) => id)} />
              )}
              <MinerList game={game} title="Run over" miners={readyFirst(game, finished)} />
            </>
          );
        }}
      </Await>
    </>
  );
}

function MinerList(props: { game: Game; title: string; miners: ListedMiner[] }): VNode | null {
  const { game, title, miners } = props;
  const [shown, pager] = usePages(miners, CARDS_A_PAGE, title);
  return miners.length === 0 ? null : (
    <Panel title={`${title}: ${plural(miners.length, "Miner")}`}>
      <MinerCards game={game} miners={shown} about="both">
        {(miner) => isOver(miner) && <ExpansionLinks game={game} id={miner.id} />}
      </MinerCards>
      {pager}
    </Panel>
  );
}
