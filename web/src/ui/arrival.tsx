import type { VNode } from "preact";
import type { Game } from "../chain/game";
import { kindOf } from "../chain/kinds";
import { sealCall } from "../chain/sending/send";
import { useLoad } from "./hooks";
import { RoundCountdown } from "./round-countdown";
import { SendButton } from "./transaction";
import { Await, Waiting } from "./trouble";

interface Props {
  game: Game;
  id: number;
}

/** What an arriving Miner is waiting for. */
export const Arrival = (props: Props): VNode =>
  kindOf(props.game).hasQueue ? (
    <Round {...props} />
  ) : (
    <Waiting>The next block decides who it is</Waiting>
  );

function Round({ game, id }: Props): VNode {
  const loaded = useLoad(
    () => Promise.all([game.beacon(), game.read("roundOf", [BigInt(id)])]),
    [id, game.head.value],
  );
  return (
    <Await loaded={loaded}>
      {([beacon, round]) =>
        round > 0n ? (
          <RoundCountdown beacon={beacon} round={round} />
        ) : (
          <>
            <p>
              It came through the delayed inbox, so it has no round yet. The next mint gives it one,
              or anyone can now, for the gas alone.
            </p>
            <SendButton
              game={game}
              subject="seal"
              call={sealCall(game, `Give Miner #${id} a round`)}
            >
              Give it a round
            </SendButton>
          </>
        )
      }
    </Await>
  );
}
