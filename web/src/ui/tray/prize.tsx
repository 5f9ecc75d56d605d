// What happens to a prize while its claim is on the way, and who was paid.

import type { VNode } from "preact";
import type { Events } from "../../chain/abi";
import type { Game } from "../../chain/game";
import type { Payout } from "../../chain/history/claims";
import { paidBefore, pastClaims } from "../../chain/history/winners";
import { kindOf } from "../../chain/kinds";
import { prizeAfter } from "../../chain/prizes/in-order";
import { PRIZE_GONE } from "../../chain/refusals";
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
        {!ending && " If your wallet still shows the request, reject it."}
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

const PAYOUTS = ["Claimed", "SecondPrizesPaid", "Refunded", "PaymentDeferred", "Withdrawn"];

/** Who was paid what by a claim or a withdrawal. */
export const Payouts = (props: { game: Game; events: Events; expected?: bigint }): VNode => (
  <>
    {props.events
      .filter(({ eventName }) => PAYOUTS.includes(eventName))
      .map(({ eventName, args }, index) => (
        <p key={index}>
          {eventName === "Claimed" && <Claimed {...props} claim={args} />}
          {eventName === "SecondPrizesPaid" && (
            <strong>You collected {eth(args.amount)} in second prizes.</strong>
          )}
          {eventName === "Refunded" && <strong>You were refunded {eth(args.amount)}.</strong>}
          {eventName === "PaymentDeferred" && (
            <>
              <Owner address={args.account} /> could not be sent {eth(args.amount)}, so the game
              owes it. It can be withdrawn to another address under <a href="#/miners">My Miners</a>
              .
            </>
          )}
          {eventName === "Withdrawn" && `${eth(args.amount)} went to ${args.to}.`}
        </p>
      ))}
  </>
);

function Claimed(props: { game: Game; events: Events; expected?: bigint; claim: Payout }): VNode {
  const { game, events, expected = 0n, claim } = props;
  const isOwed = events.some(
    ({ eventName, args }) =>
      eventName === "PaymentDeferred" &&
      args.account === claim.winner &&
      args.amount >= claim.first,
  );
  return (
    <>
      <strong>
        {isOwed ? `You are owed ${eth(claim.first)}.` : `You claimed ${eth(claim.first)}!`}
      </strong>{" "}
      {claim.first < expected && (
        <>
          It was {eth(expected)} when you asked, but <MinerLink id={paidBefore(game, claim)} />{" "}
          escaped earlier and claimed first.{" "}
        </>
      )}
      {claim.second > 0n
        ? `The second prize, ${eth(claim.second)}, went to the owner of `
        : "The second prize was drawn by "}
      <MinerLink id={claim.secondTokenId} />.
    </>
  );
}
