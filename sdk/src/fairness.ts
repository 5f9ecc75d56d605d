// Whether a game's outcomes can be steered or foreseen.

import type { Answers } from "./generated/protocol.js";
import { kindOf } from "./kinds.js";
import type { GameReader } from "./reader.js";
import { ask } from "./rules.js";

export async function fairnessOf(game: GameReader): Promise<Answers["fairness"]> {
  const { chainId, entropy } = game.settings;
  const beaconKey = kindOf(game).hasQueue ? (await game.beacon()).key : null;
  return ask("fairness", { chainId, entropy, beaconKey });
}
