// The calls of a game with seasons.

import type { GameCalls } from "../calls/game-calls.js";
import { QUEUE_PAGE } from "./ledger.js";

export const SEASON_CALLS: GameCalls = {
  async facts({ head, settings }) {
    const { ledger } = head.peek();
    if (!ledger) throw new Error("the game's books have not been read");
    const { books, queue, seasons } = ledger;
    return {
      kind: "seasons",
      queue: queue.map(({ round, tokenId }) => ({ round: Number(round), id: Number(tokenId) })),
      isQueueLonger: queue.length === Number(QUEUE_PAGE),
      sealed: Number(books.sealedSupply),
      seasonEnds: seasons.map(({ lastId }) => lastId),
      closesAt: books.lastMintAt ? Number(books.lastMintAt) + settings.lull : null,
      isShutDown: books.isShutDown,
    };
  },

  seal: ({ call }, seals) => call("Seal", "sealRounds", [...seals]),
  mint({ call }, seals, { turn = 0, nonce, choices: { classId, gender, item } }) {
    const args = [...seals, BigInt(turn), BigInt(nonce), classId, gender, item] as const;
    return call("Mint", "sealAndMineAt", args);
  },
  claim: ({ call }, seals, id, isAlone) =>
    call("Claim", "sealAndClaim", [...seals, BigInt(id), !isAlone]),
};
