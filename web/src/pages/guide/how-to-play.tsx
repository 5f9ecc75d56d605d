import type { VNode } from "preact";
import type { Game } from "../../chain/game";
import { LEAD_SECONDS, STALL_SECONDS } from "../../generated/constants";
import { tables } from "../../rules";
import { EncounterIcon, Svg } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { PICKAXE } from "../../ui/sprites";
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
    "Send the nonce, the price and gas from a wallet, and the Miner is yours: an NFT whose stats, " +
      "gear and looks are rolled from its hash. Three quarters of the base price go into the pot.",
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
    `A Miner that is alive after chamber ${tables.lastChamber} can claim all that had come into ` +
      "the pot by then. You get nine tenths. The rest goes to one Miner drawn from all, dead or alive.",
  ],
];

const BeaconRules = (): VNode => (
  <Panel title="Worth knowing">
    <p>
      <strong>The beacon.</strong> A Miner's hash comes from a round of drand, a public random
      beacon, about {LEAD_SECONDS} seconds after its mint. Nobody knows it before. Each mint stores
      the rounds that are due, so you have nothing to seal.
    </p>
    <p>
      <strong>No race.</strong> Nobody else's mint can spoil your nonce. Every Miner that escapes is
      paid, in order, however late its owner returns.
    </p>
    <p>
      <strong>If the beacon stops,</strong> mints stop {STALL_SECONDS / 60} minutes later. Miners
      that have escaped can still be paid, and the rest of the pot stays locked.
    </p>
  </Panel>
);

export const HowToPlay = ({ game }: { game: Game | undefined }): VNode => (
  <>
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
      {game?.beacon && <BeaconRules />}
      {game && !game.beacon && (
        <Panel title="Worth knowing">
          <p>
            <strong>Claim at once.</strong> If a later Miner escapes and claims before you, it takes
            your prize with its own.
          </p>
          <p>
            <strong>Sealing.</strong> In a game for real money, a Miner's hash comes from the block
            of its mint, so no contract can peek at it and back out. The next mint stores it. If
            none comes, this site shows a Seal button, which anyone may press.
          </p>
        </Panel>
      )}
    </div>
  </>
);
