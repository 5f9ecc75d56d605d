import type { VNode } from "preact";
import { IDLE } from "@dungeon-miners/sdk/internal/generated/constants";
import { lackOf } from "@dungeon-miners/sdk/internal/rules/items";
import { entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { ActionButton } from "../expansion/transactions";
import { Cost } from "../expansion/parts";
import type { ExpeditionProps } from "./props";

export const Outfit = (props: ExpeditionProps): VNode => (
  <Panel title="Tools and mine">
    <ul class="tiles assets">
      {props.state.rarities.map((rarity, asset) => (
        <Asset key={asset} {...props} asset={asset} rarity={rarity} />
      ))}
    </ul>
    <small class="dim">
      The tools' power, {props.odds.power} in all, multiplies what a task brings. Resource luck
      makes the rarer resources likelier. You can upgrade only while the Miner is not on a task.
    </small>
  </Panel>
);

function Asset({
  id,
  state,
  transactions,
  asset,
  rarity,
}: ExpeditionProps & { asset: number; rarity: number }): VNode {
  const { name, boosts, levels } = entry(tables.expeditions.assets, asset);
  const [level, next] = [entry(levels, rarity), levels[rarity + 1]];
  const tone = level.rarity.toLowerCase();
  // Its button would now buy the next tier, so the result stands in its place for a while.
  const isJustBought = transactions.results.some(
    ({ intent }) => intent.kind === "upgrade" && intent.asset === asset,
  );
  const lacking = lackOf(state.purse, next?.cost ?? []);
  const upgrade = (): void => {
    const label = `Upgrade Miner #${id}'s ${name} to ${next?.rarity}`;
    transactions.order(
      label,
      { kind: "upgrade", asset, rarity: rarity + 1 },
      { kind: "upgrade", asset },
    );
  };
  return (
    <li>
      <div class={`socket ${tone}`}>
        <Art subject={{ of: "asset", id: asset, rarity }} />
      </div>
      <h3>
        <span class={tone}>{level.rarity}</span> {name}
      </h3>
      <p>
        {level.boost}% {boosts}
        {level.power > 0 && <small class="dim">Power {level.power}</small>}
      </p>
      {next ? (
        <div class="next">
          <small class={next.rarity.toLowerCase()}>
            {next.rarity}: {next.boost}%{next.power > 0 && `, power ${next.power}`}
          </small>
          <Cost cost={next.cost} purse={state.purse} />
          {isJustBought ? (
            <strong class="bought">Upgraded!</strong>
          ) : (
            <ActionButton
              transactions={transactions}
              label={`Upgrade ${name}`}
              isReady={state.action === IDLE && lacking.length === 0}
              onPress={upgrade}
            >
              Upgrade
            </ActionButton>
          )}
        </div>
      ) : (
        <p class="next dim">There is none better.</p>
      )}
    </li>
  );
}
