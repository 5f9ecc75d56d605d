import { expansionAt, sealResult } from "../expansions";
import type { Entry } from "./entry";
import { type Errand, send } from "./send";

/** A draw or a task keeps its result only if its block's hash is stored, so that is done at once. */
export async function sealAction(errand: Errand, { to, outcome }: Entry): Promise<void> {
  const unsealed = await expansionAt(errand.game, to).read("unsealedBlock", []);
  if (String(unsealed) !== outcome?.placed?.block) return;
  errand.say("It has begun. Confirm the seal that keeps its result, for the gas alone");
  await send(errand, sealResult(errand.game, to));
}
