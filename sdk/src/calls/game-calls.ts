import type { JobFacts } from "../generated/protocol.js";
import type { Game } from "../game.js";
import type { Attempt } from "./attempt.js";
import type { Call, Seals } from "./call.js";

/** What a kind of game tells the rules for a plan, and how it spells each step. */
export interface GameCalls {
  /** The parts that it leaves out are as in an empty game. */
  facts: (game: Game) => Promise<Partial<JobFacts> & Pick<JobFacts, "kind">>;
  seal: (game: Game, seals: Seals) => Call;
  mint: (game: Game, seals: Seals, attempt: Attempt) => Call;
  claim: (game: Game, seals: Seals, id: number, isAlone: boolean) => Call;
}
