// One deployed game, with what this browser keeps of it.

import { Game as DeployedGame } from "@dungeon-miners/sdk/internal/game";
import { Journal } from "./sending/journal";
import type { Source } from "./source";

export class Game extends DeployedGame {
  declare readonly source: Source;
  readonly journal = new Journal(this.key);
}
