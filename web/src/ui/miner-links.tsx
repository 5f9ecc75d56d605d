// Addresses that name a Miner.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { expansionsOf } from "@dungeon-miners/sdk/internal/expansions";
import type { Game } from "../chain/game";
import { shareHref } from "../chain/source";
import { excerpt, plural } from "../format";
import { type Expansion, expansionHref, EXPANSIONS } from "../router";
import type { Action } from "./hooks";

interface WithMinerIdProps {
  game: Game;
  typed: string;
  children: (id: number) => VNode;
}

/** The page of the Miner whose number was typed, if there is one. */
export function WithMinerId({ game, typed, children }: WithMinerIdProps): VNode {
  const id = /^#?\d+$/.test(typed) ? Number(typed.replace("#", "")) : 0;
  const { supply } = game.head.value;
  if (id >= 1 && id <= supply) return children(id);
  return (
    <>
      <h1>No such Miner</h1>
      <p class="lead">
        There is no Miner “{excerpt(typed)}”. This game has {plural(supply, "Miner")}, numbered from
        1. <a href="#/">See who is in the dungeon.</a>
      </p>
    </>
  );
}

export const CopyLink = (props: { game: Game; fragment: string; run: Action["run"] }): VNode => (
  <CopyButton link={shareHref(props.game.source, props.fragment)} run={props.run} />
);

export function CopyButton({ link, run }: { link: string; run: Action["run"] }): VNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    // A page served over plain HTTP has no clipboard.
    if (!isSecureContext) return void prompt("Copy this link", link);
    await navigator.clipboard.writeText(link);
    setCopied(true);
  };
  return <button onClick={() => run(copy)}>{copied ? "Link copied" : "Copy link"}</button>;
}

interface LinksProps {
  game: Game;
  id: number;
  current?: Expansion;
}

/** To a finished Miner's expeditions and training, if the game has them. */
export const ExpansionLinks = ({ game, id, current }: LinksProps): VNode => (
  <div class="buttons onward">
    {expansionsOf(game).map((page) => (
      <a
        key={page}
        class="button"
        href={expansionHref(page, id)}
        aria-label={`${EXPANSIONS[page]} of #${id}`}
        aria-current={page === current ? "page" : undefined}
      >
        {EXPANSIONS[page]}
      </a>
    ))}
  </div>
);
