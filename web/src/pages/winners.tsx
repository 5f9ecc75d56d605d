import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Claim } from "@dungeon-miners/sdk/internal/history/claims";
import { paidBefore, pastClaims } from "@dungeon-miners/sdk/internal/history/winners";
import type { Win } from "@dungeon-miners/sdk/internal/seasons/awards";
import { allWins, finaleOf } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { Game } from "../chain/game";
import { count, eth, plural, roughEth } from "../format";
import { minerHref } from "../router";
import { useOwners } from "../ui/holdings";
import { useSearch } from "../ui/hooks";
import { usePages } from "../ui/pages";
import { Owner, Panel, Table } from "../ui/parts";
import { Await } from "../ui/trouble";

const CLAIMS_A_PAGE = 5;

const HEAD = ["Winner", "Prize", "Second", "Prize"];

/** The prizes of a game with seasons, with their Miners' owners of now. */
export function Wins({ game }: { game: Game }): VNode {
  const [pages, setPages] = useState(1);
  const wins = allWins(game);
  const shown = wins.slice(-pages * CLAIMS_A_PAGE).reverse();
  const unclaimed = wins.filter(({ isClaimed }) => !isClaimed).length;
  return (
    <Panel title="Winners">
      {wins.length === 0 ? (
        <p class="dim">No prize has been won yet.</p>
      ) : (
        <>
          <p class="dim">
            {plural(wins.length, "prize")} so far, {unclaimed > 0 ? count(unclaimed) : "none"}{" "}
            unclaimed.
          </p>
          <Table label="Winners" head={HEAD}>
            {Array.from({ length: pages }, (_, page) => (
              <WinRows
                key={page}
                game={game}
                wins={shown.slice(page * CLAIMS_A_PAGE, (page + 1) * CLAIMS_A_PAGE)}
              />
            ))}
          </Table>
        </>
      )}
      {shown.length < wins.length && <Older onPress={() => setPages(pages + 1)} />}
    </Panel>
  );
}

/** Each page of the table reads its own owners. */
function WinRows({ game, wins }: { game: Game; wins: Win[] }): VNode {
  const owners = useOwners(
    game,
    wins.flatMap(({ id, secondId }) => [id, secondId]),
  );
  return (
    <>
      {wins.map(({ id, secondId, prize, isClaimed }) => {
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
    </>
  );
}

/** Every escapee that has yet to claim, in a game without seasons. */
function Escapees({ game }: { game: Game }): VNode | null {
  const escapees = [...game.head.value.stakes.held].reverse();
  const [shown, pager] = usePages(escapees, CLAIMS_A_PAGE, "escapees");
  return escapees.length === 0 ? null : (
    <section aria-label="Yet to claim">
      <p class="dim">{plural(escapees.length, "escapee")} yet to claim.</p>
      {shown.map(([id, { first }]) => (
        <p key={id} class="escaped">
          <a href={minerHref(id)}>Miner #{id}</a> has escaped, and can claim {roughEth(first)}.
        </p>
      ))}
      {pager}
    </section>
  );
}

/** The claims of a game without seasons. */
export function Winners({ game }: { game: Game }): VNode {
  const { lastClaimed } = game.head.value;
  const [pages, setPages] = useState(1);
  // oxlint-disable-next-line exhaustive-deps -- after a reorg, the same Miners may have other claims
  const known = useMemo(() => new Map<number, Claim>(), [lastClaimed]);
  const claims = useSearch(
    (searching) => pastClaims(game, (_, read) => read === pages * CLAIMS_A_PAGE, searching, known),
    [lastClaimed, pages, game.feed.outage.value],
  );
  const oldest = claims.value?.at(-1);
  return (
    <Panel title="Winners">
      <Escapees game={game} />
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
