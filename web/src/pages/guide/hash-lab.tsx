// Mining by hand: type, and see where the hash falls.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Hex, zeroAddress } from "viem";
import { kindOf } from "@dungeon-miners/sdk/internal/kinds";
import type { Game } from "../../chain/game";
import { wordsOf } from "../../chain/words";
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

export function HashLab({ game }: { game: Game | undefined }): VNode {
  const [text, setText] = useState("I love Dungeon Miners");
  const [isReal, setReal] = useState(false);
  const kind = kindOf(game);
  const sender = account.value?.address ?? zeroAddress;
  const challenge = useLoad(
    async () => game && kind.challenge(game, sender),
    [game?.head.value, sender],
  ).value;
  const real = isReal && game && challenge;
  const prev = real ? challenge.prev : sampleHash(0);
  const difficulty = real ? game.settings.difficulty : PRACTICE_DIFFICULTY;
  const { hash, low, high, inside } = ask("hashText", {
    text: wellFormed(text),
    prev,
    difficulty: String(difficulty),
  });

  return (
    <Panel title="Mine by hand">
      <p>
        A hash function turns any text into a huge number, its hash, that nobody can foresee. To
        mint, you need a hash that falls inside a narrow window. The only way is to keep trying, so
        try.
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
      <p class="dim">{wordsOf(game).mining}</p>
    </Panel>
  );
}
