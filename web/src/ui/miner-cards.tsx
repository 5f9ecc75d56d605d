import type { ComponentChildren, VNode } from "preact";
import type { Game } from "../chain/game";
import type { ListedMiner } from "../chain/tokens/cache";
import { minerHref } from "../router";
import { className } from "../rules";
import { Art } from "./art";
import { StateLine, useExpeditionStates } from "./expedition-state";
import { useLoad } from "./hooks";
import { statusText } from "./parts";

export const CARDS_A_PAGE = 24;

interface PictureProps {
  game: Game;
  miner: ListedMiner;
  of: "token" | "sprite";
}

/** Drawn from tokens that are already cached, so a list costs the endpoint nothing more. */
export function MinerPicture({ game, miner, of }: PictureProps): VNode {
  const { id, hash, chamber } = miner;
  const run = useLoad(() => game.tokenCache.run(id, id + chamber), [id, hash, chamber]).value;
  return run ? <Art subject={{ of, run }} class={of} /> : <span class={`art ${of}`} />;
}

interface CardsProps {
  game: Game;
  miners: ListedMiner[];
  href?: (id: number) => string;
  /** What goes under a card. */
  children?: (miner: ListedMiner) => ComponentChildren;
}

export function MinerCards({ game, miners, href = minerHref, children }: CardsProps): VNode {
  const powers = useExpeditionStates(game, miners);
  return (
    <ul class="cards">
      {miners.map((miner) => (
        <li key={miner.id}>
          <a class="card" href={href(miner.id)}>
            <MinerPicture game={game} miner={miner} of="token" />
            <strong>
              #{miner.id} {className(miner.classId)}
            </strong>
            <small class={miner.status.toLowerCase()}>{statusText(miner)}</small>
            <StateLine game={game} id={miner.id} power={powers?.get(miner.id)} />
          </a>
          {children?.(miner)}
        </li>
      ))}
    </ul>
  );
}
