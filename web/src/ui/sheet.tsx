// A Miner's stats and gear.

import type { VNode } from "preact";
import type { Miner } from "@dungeon-miners/sdk/internal/generated/protocol";
import { plural } from "../format";
import { entry, tables } from "../rules";
import { Bar, Bonuses, Figure } from "./parts";

export function Vitals({ miner }: { miner: Miner }): VNode {
  const gauges = [
    ["hp", miner.hp, miner.baseHp],
    ["ap", miner.ap, miner.baseAp],
  ] as const;
  const effects = [
    ["curse", "Cursed", miner.curse],
    ["buff", "Buffed", miner.buff],
    ["debuff", "Debuffed", miner.debuff],
  ] as const;
  return (
    <>
      {gauges.map(([kind, now, base]) => (
        <p key={kind} class="gauge">
          <span class={kind}>{kind.toUpperCase()}</span> <Bar share={now / base} kind={kind} />
          <span>
            {now}/{base}
          </span>
        </p>
      ))}
      <dl class="figures small">
        <Figure label="ATK">{miner.atk}</Figure>
        <Figure label="SPD">{miner.spd}</Figure>
        <Figure label="Gold">{miner.gold}</Figure>
        <Figure label="Revives">{miner.revives}</Figure>
      </dl>
      {effects
        .filter(([, , chambers]) => chambers > 0 && miner.status === "Exploring")
        .map(([kind, name, chambers]) => (
          <p key={kind} class={kind}>
            {name} for {plural(chambers, "more chamber")}
          </p>
        ))}
    </>
  );
}

export const WornGear = ({ miner }: { miner: Miner }): VNode => (
  <dl class="worn">
    {miner.gear.map((id) => {
      const { name, slot, rarity, stats } = entry(tables.gear, id);
      return (
        <Figure key={id} label={entry(tables.slots, slot)}>
          <span class={rarity.toLowerCase()}>{name}</span>{" "}
          {rarity !== "Common" && <small class="dim">{rarity}: </small>}
          <Bonuses stats={stats} />
        </Figure>
      );
    })}
  </dl>
);
