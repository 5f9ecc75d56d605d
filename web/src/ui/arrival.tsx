import type { VNode } from "preact";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { isShutDown } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { Game } from "../chain/game";
import { useLoad } from "./hooks";
import { RoundCountdown } from "./round-countdown";
import { JobButton } from "./transaction";
import { Await, Waiting } from "./trouble";

interface Props {
  game: Game;
  id: number;
}

/** What an arriving Miner is waiting for. */
export function Arrival({ game, id }: Props): VNode {
  if (isShutDown(game)) return <p>The game was shut down before it arrived.</p>;
  if (!kindOf(game).hasQueue) return <Waiting>The next block decides who it is</Waiting>;
  return <TokenRound game={game} id={id} />;
}

function TokenRound({ game, id }: Props): VNode {
  const head = game.head.value;
  const loaded = useLoad(async () => {
    const place =
      head.ledger?.queue.findIndex(({ tokenId }) => Number(tokenId) === id) ??
      id - (head.supply - head.unsealed) - 1;
    // The head has only the start of a very long queue.
    return head.rounds[place] ?? game.read("roundOf", [BigInt(id)]);
  }, [id, head]);
  return (
    <Await loaded={loaded}>
      {(round) => <AwaitedRound game={game} round={round} name={`Miner #${id}`} />}
    </Await>
  );
}

/** The wait of a token or a finale for its round, or the way to give it one. */
export function AwaitedRound(props: { game: Game; round: bigint; name: string }): VNode {
  const { game, round, name } = props;
  const loaded = useLoad(game.beacon, []);
  if (round > 0n) {
    return (
      <Await loaded={loaded}>{(beacon) => <RoundCountdown beacon={beacon} round={round} />}</Await>
    );
  }
  const label = `Give ${name} a round`;
  return (
    <>
      <p>
        It came through the delayed inbox, or behind a round that is long overdue, so it has no
        round yet. The next mint gives it one, or anyone can now, for the gas alone.
      </p>
      <JobButton game={game} job={{ subject: "seal", label, wish: { kind: "giveRound" } }}>
        Give it a round
      </JobButton>
    </>
  );
}
