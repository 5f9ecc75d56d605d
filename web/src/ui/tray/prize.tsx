// What happens to a prize while its claim is on the way, and who was paid.

import type { VNode } from "preact";
import { getAddress } from "viem";
import type { JobPayout } from "@dungeon-miners/sdk/internal/generated/protocol";
import type { Payout } from "@dungeon-miners/sdk/internal/history/claims";
import { paidBefore, pastClaims } from "@dungeon-miners/sdk/internal/history/winners";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import { prizeAfter } from "@dungeon-miners/sdk/internal/prizes/in-order";
import { PRIZE_GONE } from "@dungeon-miners/sdk/internal/refusals";
import type { Game } from "../../chain/game";
import type { Entry } from "../../chain/sending/entry";
import { eventsOf, reportOf } from "../../chain/sending/report";
import { eth } from "../../format";
import { minerHref } from "../../router";
import { useSearch } from "../hooks";
import { Owner } from "../parts";

interface Props {
  game: Game;
  id: number;
  /** The wei that the player was shown. */
  expected: bigint;
  /** What has been said of how the claim ended, if it has. */
  ending?: string;
}

const MinerLink = ({ id }: { id: number | bigint }): VNode => (
  <a href={minerHref(id)}>Miner #{String(id)}</a>
);

/** For a claim that has not landed. It says nothing while the prize stands as it was. */
export function PrizeNews({ game, id, expected, ending }: Props): VNode | null {
  const { lastClaimed } = game.head.value;
  const { isRace } = kindOf(game);
  const mayBeTaken = isRace && lastClaimed > id;
  const claims = useSearch(
    async (searching) =>
      mayBeTaken ? pastClaims(game, (claim) => paidBefore(game, claim) < id, searching) : [],
    [lastClaimed],
  );
  const taker = claims.value?.at(-1);
  // This Miner's own claim may be the player's.
  if (mayBeTaken && (taker ? taker.tokenId > id : claims.problem)) {
    return (
      <p role="alert">
        {ending !== PRIZE_GONE && <span class="hp">{PRIZE_GONE}. </span>}
        {taker ? <Taker claim={taker} /> : "A Miner that escaped later has claimed it."}
      </p>
    );
  }
  const prize = isRace && lastClaimed < id ? prizeAfter(game, id).first : expected;
  if (prize >= expected) return null;
  return (
    <p role="alert">
      <span class="hp">The prize has shrunk.</span> <MinerLink id={lastClaimed} /> escaped earlier
      and has just claimed, so this now pays {eth(prize)}, not {eth(expected)}.
    </p>
  );
}

const Taker = ({ claim }: { claim: Payout }): VNode => (
  <>
    <MinerLink id={claim.tokenId} />, owned by <Owner address={claim.winner} />, escaped later and
    claimed first.
  </>
);

/** Who was paid what by a claim or a withdrawal. */
export function Payouts({ game, entry }: { game: Game; entry: Entry }): VNode {
  const { intent, outcome } = entry;
  const { claims, paid, owed } = reportOf(entry);
  const isByOther = outcome?.kind === "landed" && outcome.isByOther;
  const own = claims.filter(({ id }) => intent.kind === "claim" && id === intent.id);
  // If its own claim failed in a bundle, another's there may have paid it.
  const isPaidOut = (isByOther || own.length === 0) && intent.kind === "claim";
  const withdrawn = eventsOf(entry).flatMap(({ eventName, args }) =>
    eventName === "Withdrawn" && args.account === entry.from ? [args] : [],
  );
  return (
    <>
      {isPaidOut && BigInt(paid) > 0n ? (
        <p>
          <strong>You were paid {eth(BigInt(paid))}!</strong> Another transaction paid your Miner
          out first.
        </p>
      ) : (
        own.map((claim) => <Paid key={claim.id} game={game} entry={entry} claim={claim} />)
      )}
      {BigInt(owed) > 0n && (
        <p>
          Your account could not be sent {eth(BigInt(owed))}, so the game owes it. It can be
          withdrawn to another address under <a href="#/miners">My Miners</a>.
        </p>
      )}
      {withdrawn.map(({ amount, to }) => (
        <p key={to}>{`${eth(amount)} went to ${to}.`}</p>
      ))}
    </>
  );
}

function Paid({ game, entry, claim }: { game: Game; entry: Entry; claim: JobPayout }): VNode {
  const { from, intent } = entry;
  const [first, second] = [BigInt(claim.first), BigInt(claim.second)];
  const [secondPrizes, refund] = [BigInt(claim.second_prizes), BigInt(claim.refund)];
  const winner = getAddress(claim.winner);
  if (winner !== from) {
    return (
      <p>
        <MinerLink id={claim.id} /> had changed hands, so its {eth(first + secondPrizes + refund)}{" "}
        went to its new owner, <Owner address={winner} />.
      </p>
    );
  }
  const expected = intent.kind === "claim" ? BigInt(intent.expected) : 0n;
  const payout = { tokenId: BigInt(claim.id), first, second };
  return (
    <>
      {claim.second_id > 0 && (
        <p>
          <strong>
            {claim.is_first_owed ? `You are owed ${eth(first)}.` : `You claimed ${eth(first)}!`}
          </strong>{" "}
          {first < expected && (
            <>
              It was {eth(expected)} when you asked, but <MinerLink id={paidBefore(game, payout)} />{" "}
              escaped earlier and claimed first.{" "}
            </>
          )}
          {second > 0n
            ? `The second prize, ${eth(second)}, ${claim.is_second_owed ? "is owed" : "went"} to the owner of `
            : "The second prize was drawn by "}
          <MinerLink id={claim.second_id} />.
        </p>
      )}
      {secondPrizes > 0n && (
        <p>
          <strong>You collected {eth(secondPrizes)} in second prizes.</strong>
        </p>
      )}
      {refund > 0n && (
        <p>
          <strong>You were refunded {eth(refund)}.</strong>
        </p>
      )}
    </>
  );
}
