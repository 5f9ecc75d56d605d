// The one place where a game's settings choose its rules.

import { ENTROPY_IDS } from "./generated/constants.js";
import { ORDERED_GAME } from "./earlier/ordered-game.js";
import { SEALED_GAME } from "./earlier/sealed-game.js";
import type { Settings } from "./reader.js";
import { BEACON_GAME } from "./kinds/beacon.js";
import { INSTANT_GAME } from "./kinds/instant.js";
import type { GameKind } from "./kinds/kind.js";

const KINDS: Record<number, GameKind> = {
  [ENTROPY_IDS.Beacon]: BEACON_GAME,
  [ENTROPY_IDS.Instant]: INSTANT_GAME,
  [ENTROPY_IDS.Sealed]: SEALED_GAME,
};

/** A page that has no game describes the beacon game. */
export function kindOf(game: { settings: Settings } | undefined): GameKind {
  const entropy = game?.settings.entropy ?? ENTROPY_IDS.Beacon;
  const kind = KINDS[entropy];
  if (!kind) throw new Error(`the game has an unknown entropy, ${entropy}`);
  return kind.hasSeasons && game?.settings.lull === 0 ? ORDERED_GAME : kind;
}
