// Where the season stands, and the buttons with which any visitor can end it.

import type { VNode } from "preact";
import { zeroAddress } from "viem";
import { planOf } from "@dungeon-miners/sdk/internal/calls/plan";
import type { PlannedWish } from "@dungeon-miners/sdk/internal/calls/wish";
import { LEAD_SECONDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { type Ledger, QUEUE_PAGE } from "@dungeon-miners/sdk/internal/seasons/ledger";
import { closedSeasons, type Season } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { Game } from "../../chain/game";
import { clock, duration, plural } from "../../format";
import { ask } from "../../rules";
import { AwaitedRound } from "../../ui/arrival";
import { useLoad, useTicking } from "../../ui/hooks";
import { Bar, Figure, Panel } from "../../ui/parts";
import { JobButton } from "../../ui/transaction";
import { Sponsor } from "./sponsor";

const DAY = 86_400;

interface Props {
  game: Game;
}

const countdown = (seconds: number): string =>
  `${seconds >= DAY ? `${Math.floor(seconds / DAY)}d ` : ""}${clock(seconds % DAY)}`;

/** How many confirmations anybody's wish takes, in words. */
function useConfirmations(game: Game, wish: PlannedWish): string {
  const inputs = [game.head.value, game.feed.time.value, JSON.stringify(wish)];
  const plan = useLoad(() => planOf(game, wish, zeroAddress), inputs).value;
  return plan && !plan.hasMore ? plural(plan.steps.length, "confirmation") : "a few confirmations";
}

/** The oldest finale that the chain has not played, and the open season. */
export function Seasons({ game }: Props): VNode | null {
  const { ledger } = game.head.value;
  if (!ledger || ledger.books.isShutDown) return null;
  const closed = closedSeasons(game).find(({ isSealed }) => !isSealed);
  const isEmpty = ledger.books.lastMintAt === 0n;
  return (
    <>
      {closed && <Closed game={game} ledger={ledger} season={closed} />}
      {!(closed && isEmpty) && <Open game={game} ledger={ledger} />}
    </>
  );
}

function Open({ game, ledger }: Props & { ledger: Ledger }): VNode {
  const { lull } = game.settings;
  const [number, lastMintAt] = [ledger.seasons.length + 1, Number(ledger.books.lastMintAt)];
  const since = Math.max(0, useTicking(game.feed.time.value, Infinity) - lastMintAt);
  const left = lull - since;
  return (
    <Panel title={`Season ${number}`} class="season">
      {lastMintAt === 0 ? (
        <p>
          The next mint opens it. After {duration(lull)} without one, it can end in a finale.{" "}
          <a href="#/guide/seasons">How seasons work</a>
        </p>
      ) : (
        <>
          <dl class="figures" aria-live="off">
            <Figure label="Miners">
              {Number(ledger.books.supply) - (ledger.seasons.at(-1)?.lastId ?? 0)}
            </Figure>
            <Figure label="Since the last mint">{duration(Math.max(1, since))}</Figure>
            {left > 0 ? (
              <Figure label="Finale in">{countdown(left)}</Figure>
            ) : (
              <Figure label="Finale">Due now</Figure>
            )}
          </dl>
          <Bar share={since / lull} kind="" />
          {left > 0 ? (
            <p class="dim">
              Each mint resets the clock. In the finale, those that get furthest share the pot.{" "}
              <a href="#/guide/seasons">How seasons work</a>
            </p>
          ) : (
            <CloseButton game={game} number={number} />
          )}
        </>
      )}
      <Sponsor game={game} />
    </Panel>
  );
}

function CloseButton({ game, number }: Props & { number: number }): VNode {
  const confirmations = useConfirmations(game, { kind: "close", playsFinale: true });
  const wish = { kind: "close", playsFinale: false } as const;
  const label = `Close season ${number}`;
  return (
    <div class="call">
      <p>
        Anyone may end the season now. It takes {confirmations} in your wallet, for the gas alone:
        the close, and about {LEAD_SECONDS} seconds later the seal of its finale.
      </p>
      <JobButton game={game} job={{ subject: "season", label, wish }}>
        Close the season
      </JobButton>
    </div>
  );
}

function Closed(props: Props & { ledger: Ledger; season: Season }): VNode {
  const { game, ledger, season } = props;
  const { number, round, isDecided } = season;
  const label = `Seal season ${number}'s finale`;
  // Behind a very long queue it can't be foretold, but it can still be sealed.
  const isFarBack =
    round > 0n &&
    ledger.queue.length === Number(QUEUE_PAGE) &&
    ledger.queue.every(({ tokenId }) => tokenId > 0n);
  const wish = { kind: "finale", season: number } as const;
  const confirmations = useConfirmations(game, wish);
  return (
    <Panel title={`Season ${number} is closed`} class="season">
      {isDecided || isFarBack ? (
        <div class="call">
          <p>
            Anyone may now store its finale on the chain, with {confirmations}, for the gas alone. A
            winner's claim does that too.
          </p>
          <JobButton game={game} job={{ subject: "season", label, wish }}>
            Seal the finale
          </JobButton>
        </div>
      ) : (
        <>
          <p>Its finale is next: all its living Miners run to their ends at once.</p>
          <AwaitedRound game={game} round={round} name="the finale" />
        </>
      )}
    </Panel>
  );
}

/** Beside the button that starts a mint: that it may miss the season on show. */
export function SeasonWarning({ game }: Props): VNode | null {
  const { books, seasons = [] } = game.head.value.ledger ?? {};
  if (!books) return null;
  const open = seasons.length + 1;
  if (books.lastMintAt === 0n) {
    return open > 1 ? <p class="notice">Your Miner opens season {open}, with a new pot.</p> : null;
  }
  const { lull } = game.settings;
  const closesAt = Number(books.lastMintAt) + lull;
  if (!ask("mayMissSeason", { closesAt, lull, now: game.feed.time.value })) return null;
  return (
    <p class="notice">
      If this season is closed before your mint lands, your Miner opens season {open + 1} instead,
      with a new pot.
    </p>
  );
}
