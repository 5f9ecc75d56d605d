// Takes the chain's state as far as the published rounds do, and knows which of them it lacks.

import type { Hex } from "viem";
import { ask } from "./rules.js";
import type { Beacon } from "./beacon/rounds.js";
import type { Game } from "./game.js";
import { explain, type Problem } from "./problems.js";
import type { Stakes } from "./stakes.js";
import type { ChainState, Foreseen, Foresight, Head, Missing } from "./view.js";

/** How one kind of game looks ahead. */
export interface Lookahead {
  /** The round of each entry of its queue, if it has one. */
  rounds?: (game: Game, state: ChainState) => Promise<readonly bigint[]>;
  /** `randomness` is that of each entry from the head of the queue on, as far as it is known. */
  foresee: (
    game: Game,
    state: ChainState,
    randomness: Hex[],
  ) => Promise<Foreseen & { stakes: Stakes }>;
}

export async function foresightOf(game: Game, lookahead: Lookahead): Promise<Foresight> {
  const beacon = lookahead.rounds && (await game.beacon());
  /** The round at which the relays were last asked in vain. */
  let failure: { round: number | null | undefined; problem?: Problem } | undefined;

  const complete = async (state: ChainState, rounds: readonly bigint[]): Promise<Head> => {
    const randomness = knownRandomness(beacon, rounds);
    const foreseen = await lookahead.foresee(game, state, randomness);
    return { ...state, ...foreseen, rounds, known: randomness.length };
  };

  const missing = (head: Head, now: number): Missing | undefined => {
    const unknown = head.rounds.slice(head.known).map((round) => ({
      round: Number(round),
      publishedAt: round && beacon ? beacon.timeOf(round) : 0,
    }));
    const gap = ask("gap", { unknown, unread: unreadEntries(head), now });
    if (!gap) return undefined;
    const isUnserved = gap.round !== null && gap.round === failure?.round;
    return { ...gap, isUnserved, problem: isUnserved ? failure?.problem : undefined };
  };

  return {
    missing,
    async headOf(state) {
      game.tokenCache.follow(state);
      return complete(state, (await lookahead.rounds?.(game, state)) ?? []);
    },
    furthered: async (head) =>
      knownRandomness(beacon, head.rounds).length > head.known ? complete(head, head.rounds) : head,
    async askRelays(head, time) {
      const problem = await beacon?.signedPrefix(head.rounds).then(() => undefined, explain);
      const known = knownRandomness(beacon, head.rounds).length;
      failure = { round: missing({ ...head, known }, time)?.round, problem };
    },
  };
}

function knownRandomness(beacon: Beacon | undefined, rounds: readonly bigint[]): Hex[] {
  const randomness: Hex[] = [];
  for (const round of rounds) {
    const signed = beacon?.known(round);
    if (!signed) break;
    randomness.push(signed.randomness);
  }
  return randomness;
}

/** How many entries are too far back in the queue to be read. */
function unreadEntries({ unsealed, ledger, rounds }: Head): number {
  const { closedSeasons = 0n, finales = 0n, isShutDown = false } = ledger?.books ?? {};
  return isShutDown ? 0 : Math.max(0, unsealed + Number(closedSeasons - finales) - rounds.length);
}
