import type { VNode } from "preact";
import type { Game } from "../../chain/game";
import { wordsOf } from "../../chain/words";
import { tables } from "../../rules";
import { EncounterIcon, Svg } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { PICKAXE } from "../../ui/sprites";
import { Stakes } from "./stakes";
import { type Step, Steps } from "./steps";

const icon = (name: string): VNode => (
  <EncounterIcon id={tables.encounters.findIndex((encounter) => encounter.name === name)} />
);

const STEPS: Step[] = [
  [
    <Svg key="pickaxe" svg={PICKAXE} class="icon" />,
    "Mine",
    "Pick a class and, if you like, a starting item. Your browser then hunts for a lucky number, " +
      "the nonce. That costs only time.",
  ],
  [
    icon("Gold"),
    "Mint",
    "Pay the price and gas, the network's fee, from a wallet. The Miner is yours: an NFT with " +
      "random stats, gear and looks. Three quarters of the base price go into the pot.",
  ],
  [
    icon("Skeleton"),
    "Watch",
    "Whenever anyone mints, every living Miner enters its next chamber, and fights or loots by " +
      "itself. You have nothing to decide. A Miner that dies leaves you its portrait.",
  ],
  [
    icon("Treasure"),
    "Claim",
    `A Miner that is alive after chamber ${tables.lastChamber} escapes, and wins all that nobody ` +
      "had won by then. You get nine tenths. The rest goes to one Miner drawn from all, dead or alive.",
  ],
];

export const HowToPlay = ({ game }: { game: Game | undefined }): VNode => (
  <>
    {game && <Stakes game={game} />}
    <Steps steps={STEPS} />
    <div class="columns">
      <Panel title="Staying alive">
        <p>
          <span class="hp">HP</span> is life. <span class="ap">AP</span> is armor: while it lasts,
          it takes part of each hit. <span class="atk">ATK</span> is the force of a blow, and{" "}
          <span class="spd">SPD</span> decides who is likelier to strike first.
        </p>
        <p>
          Every item that a Miner finds adds its stats, even one that is never worn. Gold is good
          only with the Merchant. Monsters grow stronger on the lower floors.
        </p>
      </Panel>
      <Panel title="Worth knowing">
        {wordsOf(game).worthKnowing.map(([title, text]) => (
          <p key={title}>
            <strong>{title}</strong> {text}
          </p>
        ))}
      </Panel>
    </div>
  </>
);
