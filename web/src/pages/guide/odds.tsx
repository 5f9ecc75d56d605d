import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../chain/game";
import { wordsOf } from "../../chain/words";
import { count, eth, oneIn, percent } from "../../format";
import { ask, entry, askWorker, tables } from "../../rules";
import { SurvivalChart } from "../../ui/chart";
import { useLoad } from "../../ui/hooks";
import { Panel, Table } from "../../ui/parts";
import { Trouble, Waiting } from "../../ui/trouble";
import { plainChance } from "./stakes";

const CHART_RUNS = 5000;

export function Odds({ game }: { game: Game | undefined }): VNode {
  const [supposed, suppose] = useState<number>();
  if (game) return <OddsOn game={game} curve={game.settings.curve} />;
  return (
    <>
      <Panel title="Which game?">
        <p>
          The odds depend on a game's curve, which is how fast its monsters grow. That is not known
          here.
        </p>
        <div class="buttons">
          {tables.curves.map((name, curve) => (
            <button key={name} aria-pressed={curve === supposed} onClick={() => suppose(curve)}>
              Show the {name} curve
            </button>
          ))}
        </div>
      </Panel>
      {supposed !== undefined && <OddsOn game={undefined} curve={supposed} />}
    </>
  );
}

function OddsOn({ game, curve }: { game: Game | undefined; curve: number }): VNode {
  const odds = ask("startingOdds", { curve });
  const plain = plainChance(curve);
  const curves = useLoad(
    () =>
      Promise.all(
        odds.map((_, classId) => askWorker("survival", { curve, classId, runs: CHART_RUNS })),
      ),
    [curve],
  );
  return (
    <>
      <Panel title="Expect to lose">
        <ul class="truths">
          <li>
            With no item, about <strong>{oneIn(plain)}</strong> Miners escapes. Skill plays no part.
          </li>
          <li>
            Players as a whole get back at most <strong>three quarters</strong> of the base price
            {game && `: ${eth(game.share)} of each ${eth(game.mintPrice(0))}`}. The rest goes to
            whoever launched the game, as does all that items cost.
          </li>
          <li>An item raises your chance at other players' cost. It adds nothing to the pot.</li>
          <li>An escape soon after another wins little: only what came in between the two.</li>
          <li>{wordsOf(game).ending}</li>
          {wordsOf(game).assumptions.map((text) => (
            <li key={text}>{text}</li>
          ))}
          <li>Pay only what you can afford to lose, and only where such games are legal.</li>
        </ul>
      </Panel>
      <div class="columns">
        <Panel title="Chance of escape">
          <Table
            label="Chance of escape"
            head={["Item", ...tables.classes.map(({ name }) => name)]}
          >
            {tables.items.map(({ name }, item) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {odds.map((byItem, classId) => (
                  <td key={classId}>{percent(entry(byItem, item))}</td>
                ))}
              </tr>
            ))}
          </Table>
          <p class="dim">
            From a million simulated runs each, on the {entry(tables.curves, curve)} curve.
          </p>
        </Panel>
        <Panel title="How far Miners get">
          {curves.value && <SurvivalChart curves={curves.value} />}
          {curves.problem && <Trouble problem={curves.problem} retry={curves.retry} />}
          {!curves.value && !curves.problem && <Waiting>Simulating</Waiting>}
          <p class="dim">
            Your browser played {count(CHART_RUNS)} runs for each class, with no item.
          </p>
        </Panel>
      </div>
    </>
  );
}
