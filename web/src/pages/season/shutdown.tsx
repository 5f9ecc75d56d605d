import type { VNode } from "preact";
import { SHUTDOWN_SECONDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { SHUT_DOWN } from "@dungeon-miners/sdk/internal/refusals";
import type { Game } from "../../chain/game";
import { duration } from "../../format";
import { SendButton } from "../../ui/transaction";

/** On every page: that the game has been shut down, or that it can be. */
export function ShutdownNotice({ game }: { game: Game }): VNode | null {
  const { books } = game.head.value.ledger ?? {};
  if (books?.isShutDown) {
    return (
      <p class="notice">
        <strong>{SHUT_DOWN[0]}.</strong> {SHUT_DOWN[1]}{" "}
        <a href="#/miners">See what you can claim.</a>
      </p>
    );
  }
  const { time, missing } = game.feed.view.value.freshness;
  const isDue = !!books?.shutDownAt && time >= books.shutDownAt;
  // While a relay has the oldest round, the game needs only a seal.
  const isStopped = missing?.isUnserved && !missing.problem && game.head.value.known === 0;
  if (!isDue || !isStopped) return null;
  return (
    <div class="notice">
      <strong>The beacon seems to have stopped</strong>
      <p>
        The game has waited over {duration(SHUTDOWN_SECONDS)} for a round that no relay of this site
        gives. Anyone may now end the game for good, for the gas alone. That opens refunds.
      </p>
      <SendButton
        game={game}
        subject="season"
        size=""
        call={game.call("Shut the game down", "shutDown", [])}
      >
        Shut the game down
      </SendButton>
    </div>
  );
}
