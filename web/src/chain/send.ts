// Sends a transaction other than a mint, and waits for its block.

import { encodeFunctionData } from "viem";
import { gameAbi } from "../generated/abi";
import { SEAL_GAS_MARGIN } from "../generated/constants";
import { type Game, POLL_MS } from "./game";
import { Problem } from "./problems";
import { type Call, type Events, outcome, pause, prepare, REVERTED } from "./transact";
import { account } from "./wallet";

export const SEAL: Call = {
  data: encodeFunctionData({ abi: gameAbi, functionName: "seal" }),
  gasMargin: SEAL_GAS_MARGIN,
};

/** Polls of a receipt, which come to two minutes, before the player gets the button back. */
const MAX_RECEIPT_POLLS = 240;

const SLOW = new Problem(
  "other",
  "The transaction is not in a block yet",
  "Look it up in your wallet. Sending it again can cost gas, but nothing else.",
);

export async function send(game: Game, call: Call): Promise<Events> {
  const payer = account.peek();
  if (!payer) throw new Problem("other", "No account is connected", "Connect one first.");
  const hash = await payer.send(await prepare(game, payer, call));
  for (let polls = 0; polls < MAX_RECEIPT_POLLS; polls += 1) {
    const events = await outcome(game, hash, call.to).catch(() => undefined);
    if (events === "reverted") {
      // A receipt gives no reason. A new estimate throws it, if it still holds.
      await prepare(game, payer, call);
      throw REVERTED;
    }
    if (events) return events;
    await pause(POLL_MS / 3);
  }
  throw SLOW;
}
