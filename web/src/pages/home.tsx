import type { VNode } from "preact";
import type { Game } from "../chain/game";
import type { ListedMiner } from "../chain/tokens/cache";
import { account } from "../chain/wallet";
import { count, eth, plural, roughEth } from "../format";
import { minerHref } from "../router";
import { ENCOUNTER_IDS } from "../generated/constants";
import { className, tables } from "../rules";
import { Art, EncounterIcon } from "../ui/art";
import { useLoad, useWatch } from "../ui/hooks";
import { MinerCards, MinerPicture } from "../ui/miner-cards";
import { Bar, floorOf, Panel, Torch } from "../ui/parts";
import { Await } from "../ui/trouble";
import { NotConnected } from "./connection";
import { recentDeaths } from "./statistics";

const { lastChamber } = tables;

export const Home = ({ game }: { game: Game | undefined }): VNode => (
  <>
    <section class="hero">
      <div class="gate">
        <Torch />
        <Art subject={{ of: "collection" }} class="framed" alt="A door in a mountain" />
        <Torch />
      </div>
      <div class="premise">
        <h1>Few come back</h1>
        <p>
          A door has opened in the mountain. Mine a Miner in your browser and send it in. Each mint
          after yours drives it one chamber deeper. Nearly all die. One that lives through all{" "}
          {lastChamber} claims the pot.
        </p>
        {game && <Pot game={game} />}
        <div class="buttons">
          <a class="button gold big" href="#/play">
            Mine a Miner
          </a>
          <a class="button big" href="#/guide">
            How it works
          </a>
        </div>
      </div>
    </section>
    {game ? <Live game={game} /> : <NotConnected />}
  </>
);

function Pot({ game }: { game: Game }): VNode {
  const { pot, supply } = game.head.value;
  return (
    <div class="pot">
      <EncounterIcon id={ENCOUNTER_IDS.Treasure} />
      <p>
        <span class="dim">The pot holds</span> <strong title={eth(pot)}>{roughEth(pot)}</strong>{" "}
        <span class="dim">
          {plural(supply, "Miner")} so far. One costs{" "}
          {eth(game.mintPrice(0)).replace(" ", "\u00A0")}.
        </span>
      </p>
    </div>
  );
}

function Live({ game }: { game: Game }): VNode {
  const head = game.head.value;
  const me = account.value?.address;
  useWatch(game, me ? [game.view("balanceOf", [me])] : []);
  const first = head.supply - head.unsealed - 2 * lastChamber;
  const recent = useLoad(() => game.tokenCache.entries(first, head.supply), [head]);
  return (
    <Await loaded={recent}>
      {(miners) => {
        const living = miners.filter(({ status }) => status === "Exploring");
        const arriving = game.beacon
          ? miners.filter(({ status }) => status === "Arriving").length
          : 0;
        const fallen = recentDeaths(miners, 6);
        return (
          <>
            <Panel title="In the dungeon now">
              <p class="dim">
                {living.length === 0
                  ? "Nobody. The next Miner has the dungeon to itself."
                  : `${count(living.length)} alive. The next mint moves every one of them on.`}
                {arriving > 0 && ` ${count(arriving)} arriving.`}
              </p>
              <Dungeon game={game} living={living} />
            </Panel>
            {fallen.length > 0 && (
              <Panel title="Lately fallen">
                <MinerCards game={game} miners={fallen} />
              </Panel>
            )}
          </>
        );
      }}
    </Await>
  );
}

/** No two living Miners share a chamber, since each is as deep as the mints that followed it. */
function Dungeon({ game, living }: { game: Game; living: ListedMiner[] }): VNode {
  const rooms = Array.from({ length: lastChamber + 2 }, (_, chamber) => {
    const miner = living.find((candidate) => candidate.chamber === chamber);
    const isExit = chamber > lastChamber;
    return (
      <li
        key={chamber}
        class={`room floor-${floorOf(chamber)} ${isExit ? "exit" : ""}`}
        aria-hidden={!miner}
      >
        <small>{isExit ? "Exit" : chamber || "Door"}</small>
        {isExit && <EncounterIcon id={ENCOUNTER_IDS.Treasure} />}
        {miner && <Occupant key={miner.id} game={game} miner={miner} />}
      </li>
    );
  });
  return <ol class="dungeon">{rooms}</ol>;
}

function Occupant({ game, miner }: { game: Game; miner: ListedMiner }): VNode {
  const { id, classId, chamber, hp, baseHp, owner } = miner;
  const isMine = owner === account.value?.address;
  const name = `${isMine ? "Your " : ""}Miner #${id}, ${className(classId)}`;
  const label = `${name}, chamber ${chamber}, ${hp} of ${baseHp} HP`;
  return (
    <a href={minerHref(id)} class={isMine ? "mine" : ""} title={label} aria-label={label}>
      <MinerPicture game={game} miner={miner} of="sprite" />
      {miner.encounter !== null && <EncounterIcon id={miner.encounter} />}
      <b>{isMine ? "You" : `#${id}`}</b>
      <Bar share={hp / baseHp} kind="hp" />
    </a>
  );
}
