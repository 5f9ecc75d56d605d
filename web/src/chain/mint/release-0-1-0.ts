// Release 0.1.0 had no journal, and kept a sent mint's hash in its attempt.

import type { Game } from "../game";
import { FORMAT } from "../sending/entry";
import { MINT_SUBJECT, mintTerms, mineData, storedAttempt } from "./attempt";

/** Moves such a hash into the journal, which follows it from then on. */
export async function recordOldMint(game: Game): Promise<void> {
  const stored = storedAttempt(game).get();
  if (!stored?.hash) return;
  const { hash, ...attempt } = stored;
  const block = game.node.height.block;
  const nonce = await game.node.nonce(attempt.sender, block);
  const { value, ...terms } = mintTerms(game, attempt);
  if (storedAttempt(game).get()?.hash !== hash) return;
  game.journal.put({
    format: FORMAT,
    id: hash,
    subject: MINT_SUBJECT,
    ...terms,
    from: attempt.sender,
    to: game.source.game,
    data: mineData(attempt),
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
