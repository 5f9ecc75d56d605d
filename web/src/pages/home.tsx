import type { VNode } from "preact";
import { ENCOUNTER_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { currency } from "@dungeon-miners/sdk/internal/networks";
import { closedSeasons, finaleOf, isShutDown } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../chain/game";
import { account } from "../chain/wallet";
import { count, eth, plural, roughEth } from "../format";
import { tables } from "../rules";
import { Art, EncounterIcon } from "../ui/art";
import { useLoad, useWatch } from "../ui/hooks";
import { MinerCards } from "../ui/miner-cards";
import { Panel, Torch } from "../ui/parts";
import { Await } from "../ui/trouble";
import { isConnectionBlocked, NotConnected } from "./connection";
import { Dungeon } from "./dungeon";
import { Seasons } from "./season";
import { Finale } from "./season/finale";
import { recentDeaths } from "./statistics";

const { lastChamber } = tables;

export const Home = ({ game }: { game: Game | undefined }): VNode => (
  <>
    {isConnectionBlocked() && <NotConnected />}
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
          {lastChamber} wins nine tenths of the pot.
          {kindOf(game).hasSeasons && " If the mints stop, those that get furthest share it."}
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
        <small class="dim">
          Watching is free. To mint you need a wallet, with {currency()} for the price and for gas.
        </small>
      </div>
    </section>
    {game ? <Live game={game} /> : !isConnectionBlocked() && <NotConnected />}
  </>
);

function Pot({ game }: { game: Game }): VNode {
  const head = game.head.value;
  const { toWin, unclaimed } = head.stakes;
  return (
    <div class="pot">
      <EncounterIcon id={ENCOUNTER_IDS.Treasure} />
      <p>
        <span class="dim">Still to win</span> <strong>{roughEth(toWin)}</strong>{" "}
        {unclaimed > 0n && (
          <span class="dim">
            {roughEth(unclaimed)} more{" "}
            {isShutDown(game) ? "waits to be claimed" : "is won, and unclaimed"}.{" "}
          </span>
        )}
        <span class="dim">
          {plural(head.supply, "Miner")} so far. One costs{" "}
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
  const recent = useLoad(async () => {
    const finale = closedSeasons(game).findLast(({ isDecided }) => isDecided);
    return { finale, miners: await game.tokenCache.entries(first, head.supply) };
  }, [head]);
  return (
    <Await loaded={recent}>
      {({ finale, miners }) => {
        const newest = miners.at(-1)?.id ?? 0;
        // A finale leads the page until the next season begins, and stays while that is young.
        const isYoung = finale && newest - finale.lastId <= lastChamber;
        const event = isYoung && (
          <Finale key={finale.number} game={game} season={finale} miners={miners} />
        );
        const isLeading = finale?.lastId === newest;
        const fallen = recentDeaths(miners, 6);
        return (
          <>
            {isLeading && event}
            <Seasons game={game} />
            {!isLeading && <Inside game={game} miners={miners} />}
            {!isLeading && event}
            {!isLeading && fallen.length > 0 && (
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

function Inside({ game, miners }: { game: Game; miners: ListedMiner[] }): VNode {
  const living = miners.filter(({ status }) => status === "Exploring");
  const arriving = miners.filter(({ status }) => status === "Arriving").length;
  const isMoving = !isShutDown(game) && !finaleOf(game, living[0]?.id ?? 0);
  const sentences = [
    living.length > 0 && `${count(living.length)} alive.`,
    living.length > 0 && isMoving && "The next mint moves every one of them on.",
    living.length + arriving === 0 && "Nobody.",
    living.length + arriving === 0 && isMoving && "The next Miner has the dungeon to itself.",
    arriving > 0 && `${count(arriving)} arriving.`,
    game.feed.missing.value?.isUnserved &&
      "That may be out of date, as the beacon's newest rounds can't be read.",
  ];
  return (
    <Panel title="In the dungeon now">
      <p class="dim">{sentences.filter(Boolean).join(" ")}</p>
      <Dungeon game={game} miners={miners} />
    </Panel>
  );
}
