// The dungeon in cross-section. At each mint, its Miners step forward and meet what lies there.

import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ENCOUNTER_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../chain/game";
import { account } from "../chain/wallet";
import { minerHref } from "../router";
import { className, tables } from "../rules";
import { EncounterIcon, reducedMotion } from "../ui/art";
import { useElapsed } from "../ui/hooks";
import { MinerPicture } from "../ui/miner-cards";
import { Bar, floorOf } from "../ui/parts";

const { lastChamber, encounters } = tables;
/** As long as the animations in `dungeon.css`. */
const STEP_MS = 3200;

/** No two Miners share a chamber, since each is as deep as the mints that followed it. */
export function Dungeon({ game, miners }: { game: Game; miners: ListedMiner[] }): VNode {
  const newest = miners.findLast(({ status }) => status !== "Arriving")?.id ?? 0;
  const [newestAtFirst] = useState(newest);
  const isOver = useElapsed(STEP_MS, newest);
  const isStepping = newest !== newestAtFirst && !isOver && !reducedMotion.value;
  // Those whose run has just ended stay for its end.
  const present = miners.filter(
    ({ id, status, chamber }) =>
      status === "Exploring" || (isStepping && status !== "Arriving" && id + chamber === newest),
  );
  const rooms = Array.from({ length: lastChamber + 2 }, (_, chamber) => {
    const miner = present.find((candidate) => candidate.chamber === chamber);
    const isExit = chamber > lastChamber;
    // A room's element goes deeper with its Miner, which so keeps the focus.
    return (
      <li
        key={newest - chamber}
        class={`room floor-${floorOf(chamber)} ${isExit ? "exit" : ""}`}
        aria-hidden={!miner}
      >
        <small>{isExit ? "Exit" : chamber || "Door"}</small>
        {isExit && <EncounterIcon id={ENCOUNTER_IDS.Treasure} />}
        {miner && <Occupant key={miner.id} game={game} miner={miner} isStepping={isStepping} />}
      </li>
    );
  });
  return (
    <ol class="dungeon" tabIndex={-1}>
      {rooms}
    </ol>
  );
}

function Occupant(props: { game: Game; miner: ListedMiner; isStepping: boolean }): VNode {
  const { game, miner, isStepping } = props;
  const { id, classId, chamber, hp, hpBefore, baseHp, owner, encounter, status } = miner;
  const isMine = owner === account.value?.address;
  const name = `${isMine ? "Your " : ""}Miner #${id}, ${className(classId)}`;
  const label = `${name}, chamber ${chamber}, ${hp} of ${baseHp} HP`;
  const isFight = encounter !== null && !!encounters[encounter]?.monster && !miner.diedOfCurse;
  const step = isStepping ? `stepping ${isFight ? "fighting" : ""} is-${status.toLowerCase()}` : "";
  const change = hp - hpBefore;
  const link = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => {
    const element = link.current;
    // When its run ends, the focus stays in the dungeon.
    return () => {
      if (element === document.activeElement)
        element?.closest("ol")?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <a
      ref={link}
      href={minerHref(id)}
      class={`${isMine ? "mine" : ""} ${step}`}
      style={{ "--before": `${Math.min(100, (100 * hpBefore) / baseHp)}%` }}
      aria-label={label}
    >
      {/* Each chamber has new elements, so that its animations start again. */}
      <Fragment key={chamber}>
        <MinerPicture game={game} miner={miner} of="sprite" />
        {encounter !== null && <EncounterIcon id={encounter} />}
        <b>{isMine ? "You" : `#${id}`}</b>
        <small class="life">{hp} HP</small>
        {isStepping && change !== 0 && (
          <em class={change > 0 ? "buff" : "hp"}>{change > 0 ? `+${change}` : change}</em>
        )}
        <Bar share={hp / baseHp} kind="hp" />
      </Fragment>
    </a>
  );
}
