// The chapters that list the engine's tables.

import type { VNode } from "preact";
import type { Game } from "../../chain/game";
import { eth, oneIn, percent } from "../../format";
import { ask, className, entry, tables } from "../../rules";
import { Art, EncounterIcon, Svg } from "../../ui/art";
import { Bonuses, Figure, Panel, STAT_NAMES } from "../../ui/parts";
import { Sample } from "../../ui/samples";
import { ITEM_ICONS } from "../../ui/sprites";

export function Classes({ game }: { game: Game | undefined }): VNode {
  const odds = game && ask("startingOdds", { curve: game.settings.curve });
  return (
    <div class="columns">
      {tables.classes.map(({ name, stats, skills }, classId) => (
        <Panel key={name} title={name}>
          <div class="pair">
            {tables.genders.map((_, gender) => (
              <Sample key={gender} classId={classId} gender={gender} />
            ))}
          </div>
          <dl class="figures small">
            {STAT_NAMES.map((stat) => (
              <Figure key={stat} label={stat.toUpperCase()}>
                <span class={stat}>{stats[stat]}</span>
              </Figure>
            ))}
            {odds && <Figure label="Escapes">{oneIn(entry(entry(odds, classId), 0))}</Figure>}
          </dl>
          {skills.map((skill) => (
            <p key={skill.name}>
              <strong>{skill.name}.</strong> {skill.rule}
            </p>
          ))}
        </Panel>
      ))}
    </div>
  );
}

export const StartingItems = ({ game }: { game: Game | undefined }): VNode => (
  <Panel title="Starting items">
    <p class="dim">
      A Miner may take one in, for a higher price. It adds to its stats for the whole run, and
      nothing to the pot. <a href="#/guide/odds">See what each does to the odds.</a>
    </p>
    <ul class="entries">
      {tables.items.map(
        ({ name, stats }, id) =>
          id > 0 && (
            <li key={name}>
              <Svg svg={entry(ITEM_ICONS, id)} class="icon" />
              <div>
                <h3>{name}</h3>
                <Bonuses stats={stats} />
                {game && <small>+{eth(game.mintPrice(id) - game.mintPrice(0))}</small>}
              </div>
            </li>
          ),
      )}
    </ul>
  </Panel>
);

export const Encounters = (): VNode => (
  <Panel title={`The ${tables.encounters.length} kinds of chamber`}>
    <p class="dim">
      Each with its chance in any one chamber. A monster's stats are its least: chance and depth add
      to them.
    </p>
    <ul class="entries">
      {tables.encounters.map(({ name, rule, chance, monster }, id) => (
        <li key={name}>
          <EncounterIcon id={id} />
          <div>
            <h3>
              {name} <span class="dim">{percent(chance)}</span>
            </h3>
            <small>{rule}</small>
            {monster && (
              <small>
                {monster.hp} HP, {monster.atk} ATK, {monster.spd} SPD
              </small>
            )}
          </div>
        </li>
      ))}
    </ul>
  </Panel>
);

export const GearList = (): VNode => (
  <>
    <p class="lead">
      All {tables.gear.length} items, each with the chance that a Miner starts with it. The best are
      made for one class.
    </p>
    {tables.slots.map((slotName, slotId) => (
      <Panel key={slotName} title={slotName}>
        <ul class="entries gear">
          {tables.gear.map(
            ({ name, slot, rarity, classId, stats, spawnChance }, id) =>
              slot === slotId && (
                <li key={id}>
                  <Art subject={{ of: "gear", id }} />
                  <div>
                    <h3 class={rarity.toLowerCase()}>{name}</h3>
                    <small>
                      {rarity}
                      {classId !== null && ` ${className(classId)}`} · {percent(spawnChance)}
                    </small>
                    <Bonuses stats={stats} />
                  </div>
                </li>
              ),
          )}
        </ul>
      </Panel>
    ))}
  </>
);
