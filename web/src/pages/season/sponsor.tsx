// A gift to the pot.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { parseEther } from "viem";
import { currency } from "@dungeon-miners/sdk/internal/networks";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import type { Game } from "../../chain/game";
import type { Entry } from "../../chain/sending/entry";
import { isBusy, runJob, startTask } from "../../chain/sending/jobs";
import { eth, excerpt } from "../../format";
import { withAccount } from "../../ui/connect";
import { callJob } from "../../ui/transaction";
import { Trouble } from "../../ui/trouble";

const SUBJECT = "gift";

/** Accepts a decimal comma and the coin's name. In `1,000` the comma could mean two things. */
function parseGift(typed: string): bigint | Problem {
  const number = typed.toUpperCase().replace(currency().toUpperCase(), "").trim();
  const refuse = (advice: string): Problem => new Problem("other", "That is not an amount", advice);
  if (/^[1-9]\d{0,2},\d{3}$/.test(number)) {
    return refuse(`Write ${number.replace(",", "")} or ${number.replace(",", ".")}.`);
  }
  const wei = /^(?=.*\d)\d*([.,]\d{0,18})?$/.test(number) && parseEther(number.replace(",", "."));
  return (
    wei || refuse(`An amount is above zero, with at most 18 decimals, unlike “${excerpt(typed)}”.`)
  );
}

function give(game: Game, value: bigint): void {
  const label = `Give ${eth(value)} to the pot`;
  startTask(game, { subject: SUBJECT, label }, async (operation) => {
    // Nobody could win it fairly from a game whose beacon is not sound.
    await (await game.beacon()).checkAlive();
    const job = callJob(SUBJECT, { ...game.call(label, "sponsor", []), value });
    await runJob(operation, { ...job, purpose: { kind: "gift" } });
  });
}

export function Sponsor({ game }: { game: Game }): VNode {
  const [isOpen, setOpen] = useState(false);
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState<Problem>();
  const gift = parseGift(typed);
  const submit = (event: Event): void => {
    event.preventDefault();
    setProblem(gift instanceof Problem ? gift : undefined);
    if (!(gift instanceof Problem)) withAccount(() => give(game, gift));
  };
  return (
    <div class="sponsor">
      <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Sponsor this season
      </button>
      {isOpen && (
        <form class="stack" onSubmit={submit}>
          <p>
            <strong>A gift is not returned, and buys you nothing.</strong> It joins the pot with the
            next mint, or in the finale if the season closes first, and goes to whoever wins that.
            {game.head.value.ledger?.books.lastMintAt === 0n &&
              " This season has no Miner yet. If none ever comes, the gift stays locked for good."}{" "}
            <a href="#/guide/seasons">How gifts work</a>
          </p>
          <div class="buttons">
            <label>
              Your gift, in {currency()}
              <input
                required
                inputMode="decimal"
                value={typed}
                onInput={(event) => setTyped(event.currentTarget.value)}
              />
            </label>
            <button class="gold" aria-disabled={isBusy(game, SUBJECT)}>
              {gift instanceof Problem ? "Give" : `Give ${eth(gift)}`}
            </button>
          </div>
          {problem && gift instanceof Problem && <Trouble problem={problem} />}
        </form>
      )}
    </div>
  );
}

/** A gift has landed only if its receipt shows this very amount. */
export function Given({ entry }: { entry: Entry }): VNode {
  return <p>You gave {eth(BigInt(entry.value))} to the pot. Thank you.</p>;
}
