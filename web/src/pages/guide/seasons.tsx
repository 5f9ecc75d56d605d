import type { VNode } from "preact";
import {
  DEFAULT_LULL,
  LEAD_SECONDS,
  SHUTDOWN_SECONDS,
} from "@dungeon-miners/sdk/internal/generated/constants";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import type { Game } from "../../chain/game";
import { wordsOf } from "../../chain/words";
import { duration } from "../../format";
import { tables } from "../../rules";
import { Panel } from "../../ui/parts";

const { lastChamber } = tables;

export function SeasonsChapter({ game }: { game: Game | undefined }): VNode {
  const [{ hasSeasons }, words] = [kindOf(game), wordsOf(game)];
  if (!hasSeasons) {
    return (
      <Panel title="This game has no seasons" class="narrow">
        <p>{words.ending}</p>
      </Panel>
    );
  }
  const lull = game
    ? duration(game.settings.lull)
    : `a lull, usually of ${duration(DEFAULT_LULL)},`;
  return (
    <>
      <div class="columns">
        <Panel title="Seasons">
          <p>
            A Miner needs {lastChamber} more mints to escape, and they may never come. So after{" "}
            {lull} with no mint, anyone may close the season, from a button on Home. Until somebody
            does, a mint carries it on.
          </p>
          <p>The next mint opens a new season, with a new pot. It moves no Miner of the old one.</p>
        </Panel>
        <Panel title="The finale">
          <p>
            About {LEAD_SECONDS} seconds after the close, a public random number runs every living
            Miner to its end. The season's newest {lastChamber} Miners are its finalists, even those
            that had died.
          </p>
          <p>
            <strong>Those that clear the most chambers share all that is left,</strong> whether or
            not they escape. As with any prize, a tenth goes to a Miner drawn from all.
          </p>
        </Panel>
      </div>
      <div class="columns">
        <Panel title="Gifts and claims">
          <p>
            Anyone may give to the pot, from a button on Home. A gift goes in with the next mint, or
            to the finale if the season closes first. It is never returned.
          </p>
          <p>
            Money stays with its Miner until it is claimed, and goes with it if the Miner is sold.
            One claim collects all that a Miner holds. Anyone may send it for you, so it may simply
            arrive.
          </p>
        </Panel>
        <Panel title="Refunds">
          <p>
            If the game has waited {duration(SHUTDOWN_SECONDS)} for a random number, because the
            beacon that gives them has stopped or nobody has stored it on the chain, anyone may shut
            the game down for good.
          </p>
          <p>
            Prizes stay with their winners. A Miner whose share of the pot nobody won gets that
            share back, and one that never arrived gets its whole payment. Gifts that nobody won go
            to whoever launched the game.
          </p>
        </Panel>
      </div>
    </>
  );
}
