// The Guide. It works without a chain, and then leaves out what depends on the game.

import type { VNode } from "preact";
import type { Game } from "../../chain/game";
import { session } from "../../chain/session";
import { route } from "../../router";
import { Afterwards } from "./afterwards";
import { Decoder } from "./decoder";
import { HashLab } from "./hash-lab";
import { HowToPlay } from "./how-to-play";
import { Odds } from "./odds";
import { SeasonsChapter } from "./seasons";
import { Classes, Encounters, GearList, StartingItems } from "./tables";

type Chapter = (props: { game: Game | undefined }) => VNode;

const CHAPTERS: [path: string, title: string, Chapter][] = [
  ["", "How to play", HowToPlay],
  ["seasons", "Seasons", SeasonsChapter],
  ["classes", "Classes", Classes],
  ["items", "Starting items", StartingItems],
  ["encounters", "Encounters", Encounters],
  ["gear", "Gear", GearList],
  ["afterwards", "After the run", Afterwards],
  ["mining", "Mining", HashLab],
  ["decoder", "Decoder", Decoder],
  ["odds", "The odds", Odds],
];

export function Guide({ game, chapter }: { game: Game | undefined; chapter: string }): VNode {
  const Body = CHAPTERS.find(([path]) => path === chapter)?.[2] ?? HowToPlay;
  return (
    <>
      <h1>Guide</h1>
      <nav class="tabs" aria-label="Chapters">
        {CHAPTERS.map(([path, title, Page]) => (
          <a
            key={path}
            class="button"
            href={`#/guide/${path}`}
            aria-current={Page === Body ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      {!game && session.value.step !== "connecting" && (
        <p class="notice">
          This page can't reach the game, so it doesn't know its odds or its prices.{" "}
          <a href="#/">See why.</a> It describes the usual kind of game.
        </p>
      )}
      <Body key={route.value.join()} game={game} />
    </>
  );
}
