// What a token of a game with seasons has won, and what it can collect.

import type { VNode } from "preact";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import {
  claimable,
  finaleOf,
  isShutDown,
  winOf,
} from "@dungeon-miners/sdk/internal/seasons/standing";
import type { Game } from "../chain/game";
import { wordsOf } from "../chain/words";
import { account } from "../chain/wallet";
import { eth } from "../format";
import { minerHref } from "../router";
import { withAccount } from "./connect";
import { Figure } from "./parts";
import { ClaimButton, claimJob, JobButton } from "./transaction";

interface Props {
  game: Game;
  id: number;
}

/** Why a token has money, as words that follow its name. */
export function reasonFor(game: Game, id: number): string {
  const finale = finaleOf(game, id);
  if (winOf(game, id)?.isClaimed === false) {
    return finale ? `won season ${finale.number}'s finale` : "has escaped";
  }
  const cutOff = game.head.value.ledger?.books.cutOff ?? 0n;
  return isShutDown(game) && id > cutOff ? "has a refund" : "drew a second prize";
}

export function OwnersClaim({ game, id, owner }: Props & { owner: string }): VNode | null {
  if (account.value?.address === owner) return <ClaimButton game={game} id={id} />;
  return account.value ? null : (
    <button onClick={() => withAccount()}>Yours? Connect to claim</button>
  );
}

export function Purse({ game, id, owner }: Props & { owner: string }): VNode | null {
  const [win, finale, wei] = [winOf(game, id), finaleOf(game, id), claimable(game, id)];
  const [{ hasSeasons }, words] = [kindOf(game), wordsOf(game)];
  if (!hasSeasons) return null;
  return (
    <>
      {win && finale && (
        <p>
          <strong>It won season {finale.number}'s finale:</strong> no finalist got further.
        </p>
      )}
      {(win || wei > 0n) && (
        <dl class="figures purse">
          {win && wei !== win.prize.first && <Figure label="It won">{eth(win.prize.first)}</Figure>}
          {wei > 0n && <Figure label="Its owner can claim">{eth(wei)}</Figure>}
        </dl>
      )}
      {win && win.prize.first > 0n && (
        <p class="dim">
          <a href={minerHref(win.secondId)}>#{win.secondId}</a> drew the second prize of{" "}
          {eth(win.prize.second)}. {win.isClaimed ? words.prizeClaimed : words.prizeWaiting}
        </p>
      )}
      {wei > 0n && win?.isClaimed !== false && (
        <p class="dim">It {reasonFor(game, id)}, which it keeps until that is claimed.</p>
      )}
      {wei > 0n && <OwnersClaim game={game} id={id} owner={owner} />}
      {win?.isClaimed === false && account.value?.address === owner && (
        <details>
          <summary>If the claim won't go through</summary>
          <p class="dim">
            A claim also sends the second prize to its owner. Claim alone, and that stays with the
            Miner that drew it.
          </p>
          <JobButton game={game} size="" job={claimJob(game, id, true)}>
            Claim alone
          </JobButton>
        </details>
      )}
    </>
  );
}
