import type { VNode } from "preact";
import type { Beacon } from "../chain/beacon/rounds";
import type { Game } from "../chain/game";
import { SEAL } from "../chain/sending/send";
import { useLoad } from "./hooks";
import { RoundCountdown } from "./round-countdown";
import { SendButton } from "./transaction";
import { Await } from "./trouble";

/** What a beacon game's arriving Miner is waiting for. */
export function Arrival({ game, beacon, id }: { game: Game; beacon: Beacon; id: number }): VNode {
  const loaded = useLoad(() => beacon.readGame("roundOf", [BigInt(id)]), [id, game.head.value]);
  return (
    <Await loaded={loaded}>
      {(round) =>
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
              call={{ ...SEAL, label: `Give Miner #${id} a round` }}
            >
              Give it a round
            </SendButton>
          </>
        )
      }
    </Await>
  );
}
