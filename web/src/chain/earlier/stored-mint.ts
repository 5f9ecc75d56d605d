// Release 0.1.0 had no journal, and kept a sent mint's hash in its attempt.

import { INSTANT_CALLS } from "@dungeon-miners/sdk/internal/calls/instant";
import type { Game } from "../game";
import { MINT_SUBJECT, storedAttempt } from "../mint/attempt";
import { mintTerms } from "../mint/terms";
import { FORMAT } from "../sending/entry";

/** Moves such a hash into the journal, which follows it from then on. */
export async function recordOldMint(game: Game): Promise<void> {
  const stored = storedAttempt(game).get();
  if (!stored?.hash) return;
  const { hash, ...attempt } = stored;
  const block = game.node.height.block;
  const nonce = await game.node.nonce(attempt.sender, block);
  const { label, value, purpose } = mintTerms(game, attempt);
  if (storedAttempt(game).get()?.hash !== hash) return;
  game.journal.add({
    format: FORMAT,
    id: hash,
    subject: MINT_SUBJECT,
    label,
    intent: purpose,
    from: attempt.sender,
    to: game.source.game,
    data: INSTANT_CALLS.mint(game, [[], []], attempt).data,
    value: String(value),
    gasMargin: "0",
    askedAt: Date.now(),
    asks: 1,
    hashes: [hash],
    nonce,
    isNonceKnown: false,
    block: String(block),
    attention: "shown",
  });
  storedAttempt(game).set(attempt);
}
