import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../chain/game";
import { paidBefore, pastClaims } from "../chain/history/winners";
import { allWins, finaleOf } from "../chain/seasons/standing";
import type { ListedMiner } from "../chain/tokens/cache";
import { ownersOf } from "../chain/tokens/holdings";
import { eth, roughEth } from "../format";
import { minerHref } from "../router";
import { useLoad, useSearch } from "../ui/hooks";
import { Owner, Panel, Table } from "../ui/parts";
import { Prize } from "../ui/prize";
import { Await } from "../ui/trouble";

const CLAIMS_A_PAGE = 5;

const HEAD = ["Winner", "Prize", "Second", "Prize"];

/** The prizes of a game with seasons, with their Miners' owners of now. */
export function Wins({ game }: { game: Game }): VNode {
  const [pages, setPages] = useState(1);
  const wins = allWins(game);
  const rows = wins.slice(-pages * CLAIMS_A_PAGE).reverse();
  const ids = rows.flatMap(({ id, secondId }) => [id, secondId]);
  const owners = useLoad(() => ownersOf(game, ids), [ids.join(), game.head.value]).value;
  return (
    <Panel title="Winners">
      {rows.length === 0 ? (
        <p class="dim">No prize has been won yet.</p>
      ) : (
        <Table label="Winners" head={HEAD}>
          {rows.map(({ id, secondId, prize, isClaimed }) => {
            const notes = [finaleOf(game, id) && "Finale", !isClaimed && "Unclaimed"];
            return (
              <tr key={id}>
                <Payee
                  id={id}
                  owner={owners?.get(id)}
                  wei={prize.first}
                  note={notes.filter(Boolean).join(" · ")}
                />
                <Payee id={secondId} owner={owners?.get(secondId)} wei={prize.second} />
              </tr>
            );
          })}
        </Table>
      )}
      {rows.length < wins.length && <Older onPress={() => setPages(pages + 1)} />}
    </Panel>
  );
}

/** The claims of any other game. */
export function Winners({ game, escaped }: { game: Game; escaped: ListedMiner[] }): VNode {
  const { lastClaimed } = game.head.value;
  const [pages, setPages] = useState(1);
  const claims = useSearch(
    (searching) => pastClaims(game, (_, count) => count === pages * CLAIMS_A_PAGE, searching),
    [lastClaimed, pages, game.feed.outage.value],
  );
  const oldest = claims.value?.at(-1);
  return (
    <Panel title="Winners">
      {escaped
        .filter(({ id }) => id > lastClaimed)
        .slice(-3)
        .map(({ id }) => (
          <p key={id} class="escaped">
            <a href={minerHref(id)}>Miner #{id}</a> has escaped, and can claim{" "}
            <Prize game={game} id={id} format={roughEth} />.
          </p>
        ))}
      <Await loaded={claims}>
        {(rows) =>
          rows.length === 0 ? (
            <p class="dim">No prize has been claimed yet.</p>
          ) : (
            <Table label="Winners" head={HEAD}>
              {rows.map(({ tokenId, winner, first, secondTokenId, secondWinner, second }) => (
                <tr key={tokenId}>
                  <Payee id={tokenId} owner={winner} wei={first} />
                  <Payee id={secondTokenId} owner={secondWinner} wei={second} />
                </tr>
              ))}
            </Table>
          )
        }
      </Await>
      {oldest && paidBefore(game, oldest) > 0 && <Older onPress={() => setPages(pages + 1)} />}
    </Panel>
  );
}

const Older = ({ onPress }: { onPress: () => void }): VNode => (
  <div class="buttons pager">
    <button onClick={onPress}>Show older</button>
  </div>
);

interface PayeeProps {
  id: number | bigint;
  owner: string | undefined;
  wei: bigint;
  note?: string;
}

const Payee = ({ id, owner, wei, note }: PayeeProps): VNode => (
  <>
    <td>
      <a href={minerHref(id)}>#{String(id)}</a>
      <small>{owner && <Owner address={owner} />}</small>
    </td>
    <td title={eth(wei)}>
      {roughEth(wei)}
      {note && <small class="dim">{note}</small>}
    </td>
  </>
);
