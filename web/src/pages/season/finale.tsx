// A finale as an event: all its finalists run at once, and then its winners stand.

import type { RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ENCOUNTER_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { allWins, firstFinalist, type Season } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../../chain/game";
import { account } from "../../chain/wallet";
import { count, eth, plural, roughEth } from "../../format";
import { minerHref } from "../../router";
import { className, tables } from "../../rules";
import { EncounterIcon, reducedMotion } from "../../ui/art";
import { useOwners } from "../../ui/holdings";
import { MinerPicture } from "../../ui/miner-cards";
import { floorOf, Owner, Panel, statusText } from "../../ui/parts";

const { lastChamber } = tables;
const STEP_MS = 450;
/** How many steps pass before the start, and after the last fall. */
const PAUSE = 3;
/** Finalists start a chamber apart, so those that share a lane never meet alive. */
const LANES = 6;
const FLOORS = Array.from({ length: floorOf(lastChamber) + 1 }, (_, floor) => floor);

/** The seasons whose finales this visit has played. */
const watched = new Set<number>();

function useInView(element: RefObject<Element | null>): boolean {
  const [isInView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((all) => setInView(!!all.at(-1)?.isIntersecting), {
      threshold: 0.4,
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isInView;
}

/** Counts up to `last` while somebody can see it, and gives a way to start again. */
function useSteps(
  season: number,
  last: number,
  isInView: boolean,
): [step: number, replay: () => void] {
  const [step, setStep] = useState(watched.has(season) ? Infinity : -PAUSE);
  const shown = reducedMotion.value ? Infinity : step;
  useEffect(() => {
    if (shown >= last) return void watched.add(season);
    const timer = isInView ? setTimeout(() => setStep(shown + 1), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [season, shown, last, isInView]);
  return [shown, () => setStep(-PAUSE)];
}

interface Props {
  game: Game;
  season: Season;
  /** Any Miners, among them all the finalists. */
  miners: ListedMiner[];
}

export function Finale({ game, season, miners }: Props): VNode {
  const { number, lastId } = season;
  const listed = miners.filter(({ id }) => firstFinalist(season) <= id && id <= lastId);
  const prizes = new Map(allWins(game).map(({ id, prize }) => [id, prize.first]));
  const owners = useOwners(
    game,
    listed.map(({ id }) => id).filter((id) => prizes.has(id)),
  );
  const finalists = listed.map((miner) => ({
    ...miner,
    owner: owners?.get(miner.id) ?? miner.owner,
  }));
  const lastStep = Math.max(0, ...finalists.map(({ id, chamber }) => id + chamber - lastId));
  const course = useRef<HTMLDivElement>(null);
  const [step, replay] = useSteps(number, lastStep + PAUSE, useInView(course));
  const isOver = step >= lastStep + PAUSE;
  const winners = finalists.filter(({ id }) => prizes.has(id));
  const depthOf = ({ id }: ListedMiner): number => lastId - id + Math.max(0, step);
  const running = finalists.filter((miner) => depthOf(miner) < miner.chamber).length;
  return (
    <Panel title={`Season ${number}'s finale`} class="finale prize">
      <p aria-live="off">
        {isOver
          ? `Of ${plural(finalists.length, "finalist")}, ${count(winners.length)} got furthest, and ${winners.length === 1 ? "takes" : "share"} the pot.`
          : `${count(running)} of ${plural(finalists.length, "finalist")} still running. The furthest share the pot.`}
      </p>
      <div
        ref={course}
        class="course"
        aria-hidden="true"
        style={{ "--lanes": Math.min(LANES, finalists.length) }}
      >
        {FLOORS.map((floor) => (
          <small key={floor} class={`floor-${floor}`}>
            {8 * floor || "Door"}
          </small>
        ))}
        <span class="exit">
          <EncounterIcon id={ENCOUNTER_IDS.Treasure} />
        </span>
        {finalists.map((miner, index) => (
          <Runner
            lane={index % LANES}
            key={miner.id}
            game={game}
            miner={miner}
            depth={depthOf(miner)}
            hasWon={isOver && prizes.has(miner.id)}
          />
        ))}
      </div>
      {isOver && (
        <ul class="podium">
          {winners.map((miner) => (
            <Winner key={miner.id} game={game} miner={miner} wei={prizes.get(miner.id) ?? 0n} />
          ))}
        </ul>
      )}
      {isOver && !reducedMotion.value && (
        <div class="buttons pager">
          <button onClick={replay}>Watch it again</button>
        </div>
      )}
    </Panel>
  );
}

interface RunnerProps {
  game: Game;
  miner: ListedMiner;
  lane: number;
  /** The chamber that it would be in, had it lived. */
  depth: number;
  hasWon: boolean;
}

function Runner({ game, miner, lane, depth, hasWon }: RunnerProps): VNode {
  const { id, chamber, status, owner } = miner;
  const state = depth > chamber ? `is-${status.toLowerCase()}` : "running";
  const place = state === "is-escaped" ? lastChamber + 3 : Math.min(depth, chamber);
  const isMine = owner === account.value?.address;
  return (
    <span
      class={`runner ${state} ${hasWon ? "winner" : ""} ${isMine ? "mine" : ""}`}
      style={{ "--place": place, "--lane": lane }}
    >
      <b>{isMine ? "You" : `#${id}`}</b>
      <MinerPicture game={game} miner={miner} of="sprite" />
    </span>
  );
}

const Winner = ({ game, miner, wei }: { game: Game; miner: ListedMiner; wei: bigint }): VNode => (
  <li>
    <a class="card" href={minerHref(miner.id)}>
      <MinerPicture game={game} miner={miner} of="token" />
      <strong>
        #{miner.id} {className(miner.classId)}
      </strong>
    </a>
    <strong class="amount" title={eth(wei)}>
      {roughEth(wei)}
    </strong>
    <small class="dim">{statusText(miner)}</small>
    <small class="dim">
      Owned by <Owner address={miner.owner} />
    </small>
  </li>
);
