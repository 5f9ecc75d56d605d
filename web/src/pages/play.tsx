import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { fairnessOf } from "@dungeon-miners/sdk/internal/fairness";
import { currency } from "@dungeon-miners/sdk/internal/networks";
import { isShutDown } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { Game } from "../chain/game";
import { mint, startMint } from "../chain/mint";
import { compact, eth, oneIn, percent } from "../format";
import { ask, type Choices, className, entry, isChoices, tables } from "../rules";
import { storageSlot } from "../storage";
import { Svg } from "../ui/art";
import { withAccount } from "../ui/connect";
import { useLoad } from "../ui/hooks";
import { Bonuses, Figure, Panel, STAT_NAMES } from "../ui/parts";
import { Sample } from "../ui/samples";
import { ITEM_ICONS } from "../ui/sprites";
import { Minting } from "./minting";
import { Seasons, SeasonWarning } from "./season";

const lastChoices = storageSlot("choices", isChoices);

export const Play = ({ game }: { game: Game }): VNode => (
  <>
    <h1>Mine a Miner</h1>
    {mint.value.step !== "idle" ? (
      <Minting game={game} state={mint.value} />
    ) : isShutDown(game) ? (
      <p class="lead">The door is shut for good.</p>
    ) : (
      <>
        <Seasons game={game} />
        <ChoiceForm game={game} />
      </>
    )}
  </>
);

function ChoiceForm({ game }: { game: Game }): VNode {
  const [choices, setChoices] = useState(lastChoices.get() ?? { classId: 0, gender: 0, item: 0 });
  const { classId, gender, item } = choices;
  const { curve } = game.settings;
  const odds = useMemo(() => ask("startingOdds", { curve }), [curve]);
  const chance = (change: Partial<Choices>): number =>
    entry(entry(odds, change.classId ?? classId), change.item ?? item);

  const option = (field: keyof Choices, id: number, children: ComponentChildren): VNode => (
    <label key={id} class="option">
      <input
        type="radio"
        name={field}
        checked={choices[field] === id}
        onChange={() => {
          const next = { ...choices, [field]: id };
          lastChoices.set(next);
          setChoices(next);
        }}
      />
      {children}
    </label>
  );

  return (
    <div class="outfitter">
      <div>
        <fieldset class="panel classes">
          <legend>Class</legend>
          {tables.classes.map(({ name }, id) =>
            option(
              "classId",
              id,
              <>
                <Sample classId={id} gender={gender} />
                <strong>{name}</strong> <small>{percent(chance({ classId: id }))} escape</small>
              </>,
            ),
          )}
        </fieldset>
        <fieldset class="panel genders">
          <legend>Gender</legend>
          {tables.genders.map((name, id) =>
            option(
              "gender",
              id,
              <>
                <Sample classId={classId} gender={id} />
                <strong>{name}</strong> <small>Cosmetic</small>
              </>,
            ),
          )}
        </fieldset>
        <fieldset class="panel items">
          <legend>Starting item</legend>
          {tables.items.map(({ name, stats }, id) =>
            option(
              "item",
              id,
              <>
                <Svg svg={entry(ITEM_ICONS, id)} />
                <strong>{name}</strong> <Bonuses stats={stats} />{" "}
                <small>
                  {id === 0 ? "Free" : `+${eth(game.mintPrice(id) - game.mintPrice(0))}`} ·{" "}
                  {percent(chance({ item: id }))} escape
                </small>
              </>,
            ),
          )}
        </fieldset>
      </div>
      <Checkout game={game} choices={choices} chance={chance({})} />
    </div>
  );
}

/** Where real money would be paid into a game whose outcomes can be steered or foreseen. */
function FairnessWarning({ game }: { game: Game }): VNode | null {
  const fairness = useLoad(() => fairnessOf(game), [game]).value;
  return fairness?.warning ? (
    <p class="notice bad">
      {fairness.warning}
      {fairness.refusesPayment && " This site takes no payment for it."}
    </p>
  ) : null;
}

function Checkout(props: { game: Game; choices: Choices; chance: number }): VNode {
  const { game, choices, chance } = props;
  const { classId, gender, item } = choices;
  const [{ stats, skills }, bonus] = [
    entry(tables.classes, classId),
    entry(tables.items, item).stats,
  ];
  return (
    <Panel title={`Your ${className(classId)}`} class="order">
      <Sample classId={classId} gender={gender} class="portrait" />

      <dl class="figures small">
        {STAT_NAMES.map((stat) => (
          <Figure key={stat} label={stat.toUpperCase()}>
            <span class={stat}>{stats[stat] + bonus[stat]}</span>
          </Figure>
        ))}
      </dl>
      {skills.map(({ name, rule }) => (
        <small key={name}>
          <strong>{name}.</strong> {rule}
        </small>
      ))}
      <dl class="figures small">
        <Figure label="Chance of escape">{oneIn(chance)}</Figure>
        <Figure label="Price, plus gas">{eth(game.mintPrice(item))}</Figure>
      </dl>
      <FairnessWarning game={game} />
      <SeasonWarning game={game} />
      <button class="gold big" onClick={() => withAccount(() => void startMint(game, choices))}>
        Start mining
      </button>
      <small class="dim">
        It takes about {compact(Number(game.settings.difficulty))} hashes, and you pay only when you
        then confirm: from a wallet, with {currency()} for the price and for gas. The picture is an
        example: looks, gear and extra stats are rolled at the mint.
      </small>
    </Panel>
  );
}
