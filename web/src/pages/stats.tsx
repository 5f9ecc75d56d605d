import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { allWins, finaleOf, giftsSoFar } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../chain/game";
import { count, percent, plural, roughEth } from "../format";
import { minerHref } from "../router";
import { className, tables } from "../rules";
import { SurvivalChart } from "../ui/chart";
import { useLoad } from "../ui/hooks";
import { MinerCards, MinerPicture } from "../ui/miner-cards";
import { Bar, Figure, floorOf, Panel, Table } from "../ui/parts";
import { Await } from "../ui/trouble";
import { deathsByChamber, recentDeaths, survival } from "./statistics";
import { Winners, Wins } from "./winners";

export function Stats({ game }: { game: Game }): VNode {
  const head = game.head.value;
  const all = useLoad(() => game.tokenCache.entries(1, head.supply), [head]);
  const { toWin, unclaimed } = head.stakes;
  const having = (status: string): ListedMiner[] =>
    all.value?.filter((miner) => miner.status === status) ?? [];
  const tally = (status: string): string => (all.value ? count(having(status).length) : "…");
  return (
    <>
      <h1>Stats</h1>
      <dl class="figures panel">
        <Figure label="Still to win">{roughEth(toWin)}</Figure>
        <Figure label="Unclaimed">{roughEth(unclaimed)}</Figure>
        <Figure label="Minted">{count(all.value?.length ?? head.supply)}</Figure>
        <Figure label="Arriving">{tally("Arriving")}</Figure>
        <Figure label="Exploring">{tally("Exploring")}</Figure>
        <Figure label="Dead">{tally("Dead")}</Figure>
        <Figure label="Escaped">{tally("Escaped")}</Figure>
        {head.ledger && (
          <>
            <Figure label="Finale winners">
              {count(allWins(game).filter(({ id }) => finaleOf(game, id)).length)}
            </Figure>
            <Figure label="Gifts">{roughEth(giftsSoFar(game))}</Figure>
          </>
        )}
      </dl>
      <Await loaded={all}>
        {(miners) => (
          <>
            <div class="columns">
              <Leaders game={game} living={having("Exploring")} />
              {head.ledger ? <Wins game={game} /> : <Winners game={game} />}
            </div>
            <Panel title="Recent deaths">
              {having("Dead").length === 0 && <p class="dim">Nobody has died yet.</p>}
              <MinerCards game={game} miners={recentDeaths(miners, 6)} />
            </Panel>
            {miners.length > 0 && <Charts miners={miners} />}
          </>
        )}
      </Await>
    </>
  );
}

const Leaders = ({ game, living }: { game: Game; living: ListedMiner[] }): VNode => (
  <Panel title="Nearest the exit">
    {living.length === 0 && <p class="dim">The dungeon is empty.</p>}
    <ol class="leaders">
      {living.slice(0, 5).map((miner) => (
        <li key={miner.id}>
          <MinerPicture game={game} miner={miner} of="sprite" />
          <a href={minerHref(miner.id)}>
            #{miner.id} {className(miner.classId)}
          </a>
          <span>
            <span class="hp">{miner.hp} HP</span> · {tables.lastChamber - miner.chamber} to go
          </span>
          <Bar share={miner.chamber / tables.lastChamber} kind="gold" />
        </li>
      ))}
    </ol>
  </Panel>
);

function Charts({ miners }: { miners: ListedMiner[] }): VNode {
  const { classes, curves, deaths } = useMemo(() => {
    const groups = tables.classes.map((_, id) => miners.filter(({ classId }) => classId === id));
    return { classes: groups, curves: groups.map(survival), deaths: deathsByChamber(miners) };
  }, [miners]);
  const worst = Math.max(...deaths, 1);
  return (
    <div class="columns">
      <Panel title="Survival by class">
        <SurvivalChart curves={curves} />
        <Table label="Escapes by class" head={["Class", "Finished", "Escaped", "Rate"]}>
          {classes.map((group, classId) => {
            const escapes = group.filter(({ status }) => status === "Escaped").length;
            const finished = escapes + group.filter(({ status }) => status === "Dead").length;
            return (
              <tr key={classId}>
                <th scope="row">{className(classId)}</th>
                <td>{count(finished)}</td>
                <td>{count(escapes)}</td>
                <td>{finished > 0 ? percent(escapes / finished) : "–"}</td>
              </tr>
            );
          })}
        </Table>
      </Panel>
      <Panel title="Deaths by depth">
        <ol class="histogram">
          {deaths.slice(1).map((dead, index) => (
            <li
              key={index}
              class={`floor-${floorOf(index + 1)}`}
              title={`Chamber ${index + 1}: ${plural(dead, "death")}`}
            >
              <span style={{ height: `${(100 * dead) / worst}%` }} />
              {floorOf(index + 1) > floorOf(index) && <small aria-hidden="true">{index + 1}</small>}
            </li>
          ))}
        </ol>
        <p class="dim">
          {deaths.includes(worst)
            ? `Chamber ${deaths.indexOf(worst)} is the deadliest, with ${plural(worst, "death")}.`
            : "Nobody has died yet."}
        </p>
        <details>
          <summary>Every chamber's count</summary>
          <ol class="counts">
            {deaths.slice(1).map((dead, index) => (
              <li key={index}>
                <span class="dim">{index + 1}:</span> {count(dead)}
              </li>
            ))}
          </ol>
        </details>
      </Panel>
    </div>
  );
}
