import type { ComponentChildren, VNode } from "preact";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import type { Game } from "../chain/game";
import { type Expansion, expansionHref, minerHref } from "../router";
import { className } from "../rules";
import { Art } from "./art";
import { StateLine, useExpeditionStates } from "./expedition-state";
import { HeroLine, useHeroes } from "./hero-state";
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
  /** Whose states a card tells. With one expansion, it leads to that page. */
  about?: Expansion | "both";
  /** What goes under a card. */
  children?: (miner: ListedMiner) => ComponentChildren;
}

export function MinerCards({ game, miners, about, children }: CardsProps): VNode {
  const tellsTasks = about === "expeditions" || about === "both";
  useExpeditionStates(game, tellsTasks ? miners : []);
  useHeroes(game, about ? miners : []);
  const href = (id: number): string =>
    about && about !== "both" ? expansionHref(about, id) : minerHref(id);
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
            {tellsTasks && <StateLine game={game} id={miner.id} />}
            {about && <HeroLine game={game} id={miner.id} isAboutTraining={about === "training"} />}
          </a>
          {children?.(miner)}
        </li>
      ))}
    </ul>
  );
}
