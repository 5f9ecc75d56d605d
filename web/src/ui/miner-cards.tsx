import type { ComponentChildren, VNode } from "preact";
import type { Game } from "../chain/game";
import type { Entry } from "../chain/ledger";
import { minerHref } from "../router";
import { className } from "../rules";
import { Art } from "./art";
import { useLoad } from "./hooks";
import { fate } from "./parts";

export const CARDS_A_PAGE = 24;

interface PictureProps {
  game: Game;
  miner: Entry;
  of: "token" | "sprite";
}

/** Drawn from tokens that the ledger already holds, so a list costs the endpoint nothing more. */
export function MinerPicture({ game, miner, of }: PictureProps): VNode {
  const { id, hash, chamber } = miner;
  const run = useLoad(() => game.ledger.run(id, id + chamber), [id, hash, chamber]).value;
  return run ? <Art subject={{ of, run }} class={of} /> : <span class={`art ${of}`} />;
}

interface CardsProps {
  game: Game;
  miners: Entry[];
  href?: (id: number) => string;
  /** What goes under a card. */
  children?: (miner: Entry) => ComponentChildren;
}

export const MinerCards = ({ game, miners, href = minerHref, children }: CardsProps): VNode => (
  <ul class="cards">
    {miners.map((miner) => (
      <li key={miner.id}>
        <a class="card" href={href(miner.id)}>
          <MinerPicture game={game} miner={miner} of="token" />
          <strong>
            #{miner.id} {className(miner.classId)}
          </strong>
          <small class={miner.status.toLowerCase()}>{fate(miner)}</small>
        </a>
        {children?.(miner)}
      </li>
    ))}
  </ul>
);
