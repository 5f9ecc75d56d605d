import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../chain/game";
import { paidBefore, pastClaims } from "../chain/history/winners";
import type { ListedMiner } from "../chain/tokens/cache";
import { eth, roughEth } from "../format";
import { minerHref } from "../router";
import { useSearch } from "../ui/hooks";
import { Owner, Panel, Table } from "../ui/parts";
import { Prize } from "../ui/prize";
import { Await } from "../ui/trouble";

const CLAIMS_A_PAGE = 5;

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
            <Table label="Winners" head={["Winner", "Prize", "Second", "Prize"]}>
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
      {oldest && paidBefore(game, oldest) > 0 && (
        <div class="buttons pager">
          <button onClick={() => setPages(pages + 1)}>Show older</button>
        </div>
      )}
    </Panel>
  );
}

const Payee = ({ id, owner, wei }: { id: bigint; owner: string; wei: bigint }): VNode => (
  <>
    <td>
      <a href={minerHref(id)}>#{String(id)}</a>
      <small>
        <Owner address={owner} />
      </small>
    </td>
    <td title={eth(wei)}>{roughEth(wei)}</td>
  </>
);
