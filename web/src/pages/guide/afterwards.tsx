import type { VNode } from "preact";
import { expansionsOf } from "@dungeon-miners/sdk/internal/expansions";
import type { Subject } from "@dungeon-miners/sdk/internal/generated/protocol";
import type { Game } from "../../chain/game";
import { hours } from "../../format";
import { EXPANSIONS } from "../../router";
import { tables } from "../../rules";
import { Art } from "../../ui/art";
import { type Step, Steps } from "./steps";

const { tasksPerCooldown, cooldownSeconds } = tables.expeditions;

const icon = (subject: Subject): VNode => <Art subject={subject} class="icon" />;

const STEPS: Step[] = [
  [
    icon({ of: "task", id: 3 }),
    "Go on expeditions",
    "Send a Miner on a task, and collect one resource some hours later, with a lottery ticket if " +
      `you are lucky. After ${tasksPerCooldown} tasks its tools cool for ${hours(cooldownSeconds)}.`,
  ],
  [
    icon({ of: "asset", id: 1, rarity: 2 }),
    "Upgrade",
    "Resources buy better tools and a better mine, which bring more, sooner. A ticket wins a free " +
      "upgrade or a numbered relic. Resources, tickets and relics are tokens in your wallet.",
  ],
  [
    icon({ of: "piece", slot: 0, digit: 23 }),
    "Train",
    "Resources also buy training, in which the Miner may swap a piece of equipment for a " +
      "stronger one from a dungeon. It never loses power. A grade from AA to E tells you the chance before you pay.",
  ],
  [
    icon({ of: "piece", slot: 4, digit: 31 }),
    "Reforge",
    "Take a Rare piece to another dungeon to reforge it as an Epic, and that as a Legendary. " +
      "Eight of one kind, Rare or better, make a Super Hero, whose equipment gains " +
      `${tables.training.superBonusPercent}%.`,
  ],
];

export function Afterwards({ game }: { game: Game | undefined }): VNode {
  const pages = game && expansionsOf(game);
  return (
    <>
      <p class="lead">
        A Miner that has died or escaped has two more games. They cost only gas, and its progress
        follows it if it is sold.
        {pages?.length === 0 && " This game was deployed without them."}
      </p>
      <Steps steps={STEPS} />
      <div class="buttons pager">
        {pages?.map((page) => (
          <a key={page} class="button gold" href={`#/${page}`}>
            Open {EXPANSIONS[page]}
          </a>
        ))}
      </div>
    </>
  );
}
