// A run, chamber by chamber.

import type { VNode } from "preact";
import type { Battle, Chamber } from "@dungeon-miners/sdk/internal/generated/protocol";
import { entry, tables } from "../rules";
import { EncounterIcon } from "../ui/art";
import { Bar, Panel } from "../ui/parts";

export const Story = ({ chambers }: { chambers: Chamber[] }): VNode => (
  <Panel title="The story">
    {chambers.length === 0 && <p class="dim">It begins with the next mint.</p>}
    <ol class="story">
      {chambers.map(({ encounter, lines, battle, after }) => (
        <li key={after.chamber} class={after.status.toLowerCase()}>
          <EncounterIcon id={encounter} />
          <div>
            <h3>
              {after.chamber}. {entry(tables.encounters, encounter).name}
            </h3>
            <p>{lines.join(" ")}</p>
            {battle && <Turns battle={battle} baseHp={after.baseHp} />}
          </div>
          <small class="after">
            <Bar share={after.hp / after.baseHp} kind="hp" />
            <span class="hp">{after.hp} HP</span> <span class="ap">{after.ap} AP</span>
          </small>
        </li>
      ))}
    </ol>
  </Panel>
);

const Turns = ({
  battle: { monster, strikes },
  baseHp,
}: {
  battle: Battle;
  baseHp: number;
}): VNode => (
  <details>
    <summary>Turn by turn</summary>
    <p class="dim">
      The monster has {monster.hp} HP, {monster.atk} ATK and {monster.spd} SPD.
    </p>
    <ol class="strikes">
      {strikes.map(({ text, byMiner, hp, monsterHp }, index) => (
        <li key={index} class={byMiner ? "" : "hp"}>
          <Bar
            share={byMiner ? monsterHp / monster.hp : hp / baseHp}
            kind={byMiner ? "foe" : "hp"}
          />
          {text}
        </li>
      ))}
    </ol>
  </details>
);
