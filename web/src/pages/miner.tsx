import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Miner, Run } from "@dungeon-miners/sdk/internal/generated/protocol";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { finaleOf, isShutDown, winOf } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { OwnedToken } from "@dungeon-miners/sdk/internal/tokens/store";
import type { Game } from "../chain/game";
import { wordsOf } from "../chain/words";
import { eth } from "../format";
import { FILM, minerHref, route } from "../router";
import { ask, className, entry, isOver, tables } from "../rules";
import { Arrival } from "../ui/arrival";
import { downloadPng, Svg } from "../ui/art";
import { Chance } from "../ui/chance";
import { useRun } from "../ui/holdings";
import { useAction } from "../ui/hooks";
import { CopyLink, ExpansionLinks, WithMinerId } from "../ui/miner-links";
import { Figure, headline, Owner, Panel } from "../ui/parts";
import { Prize, upTo } from "../ui/prize";
import { OwnersClaim, Purse } from "../ui/purse";
import { Vitals, WornGear } from "../ui/sheet";
import { Await, Trouble } from "../ui/trouble";
import { NewChambers, Theatre, WatchButton } from "../ui/watch";
import { Story } from "./story";

interface Props {
  game: Game;
  id: number;
}

export const MinerPage = ({ game, typed }: { game: Game; typed: string }): VNode => (
  <WithMinerId game={game} typed={typed}>
    {(id) => <Found game={game} id={id} />}
  </WithMinerId>
);

function Found({ game, id }: Props): VNode {
  const loaded = useRun(game, id);
  return (
    <>
      <h1>
        Miner <span>#{id}</span>
      </h1>
      <Await loaded={loaded}>
        {(run) => run.tokens[0] && <Life game={game} id={id} run={run} token={run.tokens[0]} />}
      </Await>
    </>
  );
}

function Life({ game, id, run, token }: Props & { run: Run; token: OwnedToken }): VNode {
  const { spawn, chambers } = useMemo(() => ask("story", { run }), [run]);
  const last = chambers.at(-1);
  const miner = last?.after ?? spawn;
  const won = winOf(game, id)?.prize.first;
  return (
    <>
      <p class="lead">
        {entry(tables.genders, token.gender)} {className(token.classId)}
        {token.item > 0 && ` with ${entry(tables.items, token.item).name}`}, owned by{" "}
        <Owner address={token.owner} />
      </p>
      {miner.status !== "Arriving" && (
        <div class="buttons pager">
          <WatchButton id={id} run={run} won={won} class="gold big" />
          {route.value[2] === FILM && (
            <Theatre id={id} run={run} won={won} onClosed={() => location.replace(minerHref(id))} />
          )}
        </div>
      )}
      <div class="columns top">
        <Picture game={game} id={id} run={run} miner={miner} />
        <div>
          <Panel title={headline(miner)} class={won || miner.status === "Escaped" ? "prize" : ""}>
            <output>{last?.lines.join(" ")}</output>
            <ChanceOrPrize game={game} id={id} run={run} miner={miner} owner={token.owner} />
            <Purse game={game} id={id} owner={token.owner} />
            {isOver(miner) && <ExpansionLinks game={game} id={id} />}
          </Panel>
          {miner.status !== "Arriving" && (
            <Panel title="Stats and gear">
              <Vitals miner={miner} />
              <WornGear miner={miner} />
              <a href={`#/guide/decoder/${token.hash}/${token.classId}/${token.gender}`}>
                Decode its hash
              </a>
            </Panel>
          )}
        </div>
      </div>
      <Story chambers={chambers} />
    </>
  );
}

function ChanceOrPrize(props: Props & { run: Run; miner: Miner; owner: string }): VNode | null {
  const { game, id, run, miner, owner } = props;
  const [{ hasSeasons }, words] = [kindOf(game), wordsOf(game)];
  if (miner.status === "Arriving") return <Arrival game={game} id={id} />;
  if (isShutDown(game) && !isOver(miner))
    return <p>The game was shut down, so its run ends here.</p>;
  if (miner.status === "Dead") {
    if (winOf(game, id) || isShutDown(game)) return null;
    return <p class="dim">Like every Miner, it is still in the draw for each second prize.</p>;
  }
  if (miner.status !== "Escaped") {
    return (
      <>
        <dl class="figures small">
          <Figure label="Chance of escape">
            <Chance run={run} />
          </Figure>
          <Figure label="Would win">
            <Prize game={game} id={id} format={upTo} />
          </Figure>
          <Figure label="Chambers to go">{tables.lastChamber - miner.chamber}</Figure>
        </dl>
        {finaleOf(game, id) && (
          <p>
            Its season is closed, so it runs to its end in <a href="#/">the finale</a>.
          </p>
        )}
      </>
    );
  }
  if (hasSeasons) return null;
  const prize = game.head.value.stakes.held.get(id);
  if (!prize) return <p class="dim">{words.prizeClaimed}</p>;
  return (
    <>
      <dl class="figures purse">
        <Figure label="Its owner can claim">{eth(prize.first)}</Figure>
      </dl>
      <p class="dim">
        Another {eth(prize.second)} goes to a Miner drawn from all. {words.prizeWaiting}
      </p>
      <OwnersClaim game={game} id={id} owner={owner} />
    </>
  );
}

function Picture({ game, id, miner, run: tokens }: Props & { miner: Miner; run: Run }): VNode {
  // `tokenURI` lags while a hash that the run needs is unsealed, so the same code draws it here.
  const svg = useMemo(() => ask("picture", { subject: { of: "token", run: tokens } }), [tokens]);
  const { problem, run } = useAction();
  return (
    <div class="stack picture">
      <Svg
        svg={svg}
        class={isOver(miner) ? "portrait" : "framed"}
        alt={`Miner #${id}: ${headline(miner)}`}
      />
      <div class="buttons">
        <button onClick={() => run(() => downloadPng(svg, `miner-${id}.png`))}>Download PNG</button>
        <CopyLink game={game} fragment={minerHref(id)} run={run} />
      </div>
      <NewChambers
        won={winOf(game, id)?.prize.first}
        id={id}
        run={tokens}
        chamber={miner.chamber}
      />
      {problem && <Trouble problem={problem} />}
    </div>
  );
}
