// What a Miner costs and how likely it is to win, before anything else is said.

import type { VNode } from "preact";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import type { Game } from "../../chain/game";
import { eth, oneIn } from "../../format";
import { ask, entry } from "../../rules";
import { Figure, Panel } from "../../ui/parts";

/** The chance of escape with no starting item, over all classes. */
export function plainChance(curve: number): number {
  const odds = ask("startingOdds", { curve });
  return odds.reduce((sum, byItem) => sum + entry(byItem, 0), 0) / odds.length;
}

export const Stakes = ({ game }: { game: Game }): VNode => (
  <Panel title="The price and the odds">
    <dl class="figures small">
      <Figure label="A Miner costs, plus gas">{eth(game.mintPrice(0))}</Figure>
      <Figure label="Of that, into the pot">{eth(game.share)}</Figure>
      <Figure label="Miners that escape">{oneIn(plainChance(game.settings.curve))}</Figure>
    </dl>
    <p>
      It is a game of chance, and most players lose what they pay.
      {kindOf(game).hasSeasons &&
        " If minting stops, the Miners that get furthest win instead."}{" "}
      <a href="#/guide/odds">Read all the odds.</a>
    </p>
  </Panel>
);
