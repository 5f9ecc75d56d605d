// What has happened to the player's Miners, on every page until it is closed.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../chain/game";
import { mintedId } from "../chain/mint";
import { board } from "../chain/news";
import type { News } from "../chain/news/board";
import { isNotifying } from "../chain/news/notifications";
import { byUrgency, tell } from "../chain/news/words";
import { count } from "../format";
import { route } from "../router";
import { NotifyButton } from "../ui/notify";

const SHOWN_AT_FIRST = 3;

export function NewsBoard(): VNode {
  const items = byUrgency(board.value?.items.value ?? []);
  return (
    <aside class="news" aria-label="News" aria-live="polite">
      {items.length > 0 && (
        <Notice items={items} isFromAway={items.some((one) => one.isFromAway)} />
      )}
    </aside>
  );
}

function Notice({ items, isFromAway }: { items: News[]; isFromAway: boolean }): VNode {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? items : items.slice(0, SHOWN_AT_FIRST);
  const isGood = items.some(({ kind }) => ["escape", "prize", "second"].includes(kind));
  return (
    <div class={`notice ${isGood ? "good" : ""}`}>
      {isFromAway && <strong>While you were away</strong>}
      <ul>
        {shown.map(tell).map(({ headline, href, action }, place) => (
          <li key={place}>
            {headline} <a href={href}>{action}</a>
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button onClick={() => board.peek()?.clear()}>Got it</button>
        {shown.length < items.length && (
          <button onClick={() => setWhole(true)}>{count(items.length - shown.length)} more</button>
        )}
        {!isNotifying.value && <NotifyButton />}
      </div>
    </div>
  );
}

/** What goes first in the tab's title, with the landed mints that the tray tells of. */
export function titleNews(game: Game | undefined): string | undefined {
  const isRevealed = route.value[0] === "play" && !document.hidden;
  const mints = (isRevealed ? [] : (game?.journal.entries.value ?? [])).flatMap((entry): News[] => {
    const id = mintedId(entry);
    return id ? [{ kind: "mint", id }] : [];
  });
  const news = byUrgency([...(board.value?.items.value ?? []), ...mints]);
  return news[0] && `(${news.length}) ${tell(news[0]).headline}`;
}
