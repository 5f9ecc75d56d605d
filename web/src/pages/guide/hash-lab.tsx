// Mining by hand: type, and see where the hash falls.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Hex, zeroAddress } from "viem";
import type { Game } from "../../chain/game";
import { account } from "../../chain/wallet";
import { count } from "../../format";
import { ask } from "../../rules";
import { useLoad } from "../../ui/hooks";
import { Figure, Panel } from "../../ui/parts";
import { sampleHash } from "../../ui/samples";

/** Wide enough to hit by typing. */
const PRACTICE_DIFFICULTY = 8n;

/** How far along the line of all hashes one lies, in percent. */
const place = (hash: Hex): number => (100 * Number(BigInt(hash) >> 224n)) / 2 ** 32;

/** Replaces half of a surrogate pair, which is not text to Rust. */
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\uFFFD");

/** What the next mint's work builds on. In a beacon game, each sender has its own. */
async function readPrev({ beacon, read }: Game): Promise<Hex> {
  if (!beacon) return (await read("challenge", []))[0];
  return (await beacon.readGame("challengeOf", [account.peek()?.address ?? zeroAddress]))[1];
}

export function HashLab({ game }: { game: Game | undefined }): VNode {
  const [text, setText] = useState("I love Dungeon Miners");
  const [isReal, setReal] = useState(false);
  const challenge = useLoad(
    async () => game && readPrev(game),
    [game?.head.value, account.value],
  ).value;
  const real = isReal && game && challenge;
  const prev = real ? challenge : sampleHash(0);
  const difficulty = real ? game.settings.difficulty : PRACTICE_DIFFICULTY;
  const { hash, low, high, inside } = ask("hashText", {
    text: wellFormed(text),
    prev,
    difficulty: String(difficulty),
  });

  return (
    <Panel title="Mine by hand">
      <p>
        Keccak turns any text into a 256-bit number that nobody can foresee. To mint, you need one
        that falls inside a narrow window. The only way is to keep trying, so try.
      </p>
      <label>
        Type anything
        <input value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <div class="number-line" aria-hidden="true">
        <span
          class="window"
          style={{ left: `${place(low)}%`, width: `${place(high) - place(low)}%` }}
        />
        <span class="marker" style={{ left: `${place(hash)}%` }} />
      </div>
      <output class={inside ? "verdict escaped" : "verdict"}>
        {inside ? "Inside the window: a strike!" : hash < low ? "Too low." : "Too high."}{" "}
        <span class="dim">1 hash in {count(difficulty)} lands inside.</span>
      </output>
      <dl class="worn">
        <Figure label="Your hash">
          <code>{hash}</code>
        </Figure>
        <Figure label="From">
          <code>{low}</code>
        </Figure>
        <Figure label="Up to">
          <code>{high}</code>
        </Figure>
      </dl>
      {challenge && (
        <label class="check">
          <input type="checkbox" checked={isReal} onChange={() => setReal(!isReal)} />
          Use this game's real window
        </label>
      )}
      <p class="dim">
        {game?.beacon
          ? "A real miner hashes your address, a number that changes with each of your own mints, and a nonce. So your nonce is no use to anyone else, and nobody else can spoil it."
          : "A real miner hashes your address, the newest Miner's hash and a nonce. So your nonce is no use to anyone else, and no use to you after the next mint, which also moves the window."}
      </p>
    </Panel>
  );
}
