// The sealed game: an instant game whose tokens take their hashes from the blocks of their mints.

import { pause } from "../../time";
import type { Game } from "../game";
import { INSTANT_GAME } from "../kinds/instant";
import type { GameKind } from "../kinds/kind";
import { Problem } from "../problems";
import type { Call } from "../sending/entry";
import { sealCall, send } from "../sending/send";
import { NOT_SEALED } from "./abi";

const CHALLENGE_TRIES = 20;

export const sealNewest = (game: Game): Call => sealCall(game, "Seal the newest Miner");

export const SEALED_GAME: GameKind = {
  ...INSTANT_GAME,
  sealThrough: (operation) => send(operation, sealNewest(operation.game)),

  /** The window follows from the newest block's hash, which only the block to come knows. */
  async challenge(game) {
    const [supply, challenge] = [game.view("totalSupply", []), game.view("challenge", [])];
    for (let tries = 0; tries < CHALLENGE_TRIES; tries += 1) {
      const results = await game.readViews([supply, challenge]);
      if (results.get(challenge)) {
        const [prev, low, high] = results.require(challenge);
        return { prev, low, high, tokenId: Number(results.require(supply)) + 1 };
      }
      await pause(250);
    }
    throw new Problem("other", ...NOT_SEALED);
  },

  words: {
    ...INSTANT_GAME.words,
    warning:
      "This is a sealed game, which is no longer made: a minter who has a block to itself can " +
      "steer what your Miner meets.",
    worthKnowing: [
      ...INSTANT_GAME.words.worthKnowing,
      [
        "Sealing.",
        "In this game, a Miner's hash comes from the block of its mint. The next mint stores it. " +
          "If none comes, this site shows a Seal button, which anyone may press.",
      ],
    ],
  },
};
