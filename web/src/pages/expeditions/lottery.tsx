import type { VNode } from "preact";
import { readRelics } from "@dungeon-miners/sdk/internal/expansions/expeditions";
import { IDLE } from "@dungeon-miners/sdk/internal/generated/constants";
import { holds, itemName } from "@dungeon-miners/sdk/internal/rules/items";
import { percent } from "../../format";
import { ask, entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { useSearch } from "../../ui/hooks";
import { Panel } from "../../ui/parts";
import { Await } from "../../ui/trouble";
import { ActionButton } from "../expansion/transactions";
import { ItemIcon } from "../expansion/parts";
import type { ExpeditionProps } from "./props";

const { assets, ticket } = tables.expeditions;

export function Lottery({ id, state, odds, transactions }: ExpeditionProps): VNode {
  const { upgrade, relics } = odds.lottery;
  return (
    <Panel title="Lottery">
      <p class="dim">
        A draw uses up one ticket, and wins one of these. Tasks sometimes bring tickets.
      </p>
      <ul class="odds">
        {upgrade && (
          <li>
            <Art
              subject={{
                of: "asset",
                id: upgrade.asset,
                rarity: entry(state.rarities, upgrade.asset) + 1,
              }}
              class="item"
            />{" "}
            A free {entry(assets, upgrade.asset).name} upgrade{" "}
            <span>{percent(upgrade.chance, 3)}</span>
          </li>
        )}
        {relics.map((relic) => (
          <li key={relic.id}>
            <ItemIcon id={relic.id} /> {ask("item", { id: relic.id }).name}{" "}
            <span>{percent(relic.chance, 3)}</span>
          </li>
        ))}
      </ul>
      <ActionButton
        transactions={transactions}
        isReady={state.action === IDLE && holds(state.purse, { id: ticket, amount: 1 })}
        onPress={() => transactions.order(`Draw for Miner #${id}`, { kind: "draw" })}
      >
        Spend a ticket
      </ActionButton>
    </Panel>
  );
}

export function Relics({ game, contract, miner, state }: ExpeditionProps): VNode {
  // It may take a search, so it is repeated only when an action begins or ends.
  const inputs = [state.round, game.feed.outage.value];
  const loaded = useSearch(
    (searching) => readRelics(game, contract, miner.owner, searching),
    inputs,
  );
  return (
    <Panel title="Relics">
      <Await loaded={loaded}>
        {(relics) =>
          relics.length === 0 ? (
            <p class="dim">
              Its owner has none yet. Each relic is one of a kind, numbered after the draw that won
              it.
            </p>
          ) : (
            <ul class="cards">
              {relics.map((id) => (
                <li key={id} class="card">
                  <Art subject={{ of: "item", id }} />
                  {itemName(id)}
                </li>
              ))}
            </ul>
          )
        }
      </Await>
    </Panel>
  );
}
