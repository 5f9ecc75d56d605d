// What has happened to the player's Miners, on every page until it is closed.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../chain/game";
import { mintedId } from "../chain/mint";
import { board } from "../chain/news";
import { isGain, type Item, type News } from "../chain/news/board";
import { isNotifying } from "../chain/news/notifications";
import { byUrgency, isUnclaimed, tell, type Telling } from "../chain/news/words";
import { count } from "../format";
import { route } from "../router";
import { NotifyButton } from "../ui/notify";

const SHOWN_AT_FIRST = 3;

/** A prize or a training stays until it is collected, but would only hide the button that does that. */
const isToldByPage = (news: News): boolean =>
  (isUnclaimed(news) || news.kind === "training") &&
  `#/${route.value.join("/")}` === tell(news).href;

export function NewsBoard(): VNode {
  const items = byUrgency(board.value?.items.value ?? []).filter((item) => !isToldByPage(item));
  return (
    <aside class="news" aria-label="News" aria-live="polite">
      {items.length > 0 && <Notice items={items} />}
    </aside>
  );
}

/** One line for each, but only one for all the tasks. */
function linesOf(items: Item[]): (Telling & { told: Item[] })[] {
  const tasks = items.filter(({ kind }) => kind === "task");
  return items.flatMap((item) => {
    if (item.kind !== "task" || tasks.length === 1) return [{ ...tell(item), told: [item] }];
    const headline = `${count(tasks.length)} Miners are back from their tasks.`;
    const line = { headline, href: "#/expeditions", action: "Collect", told: tasks };
    return item === tasks[0] ? [line] : [];
  });
}

function Notice({ items }: { items: Item[] }): VNode {
  const [isWhole, setWhole] = useState(false);
  const lines = linesOf(items);
  const shown = isWhole ? lines : lines.slice(0, SHOWN_AT_FIRST);
  const isGood = items.some(isGain);
  const follow = (told: Item[]): void =>
    board
      .peek()
      ?.clear(
        (item) =>
          !isUnclaimed(item) && told.some(({ kind, id }) => kind === item.kind && id === item.id),
      );
  return (
    <div class={`notice ${isGood ? "good" : ""}`}>
      {items.some(({ isFromAway }) => isFromAway) && <strong>While you were away</strong>}
      <ul>
        {shown.map(({ headline, href, action, told }, place) => (
          <li key={place}>
            {headline}{" "}
            <a href={href} onClick={() => follow(told)}>
              {action}
            </a>
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button onClick={() => board.peek()?.clear()}>Got it</button>
        {shown.length < lines.length && (
          <button onClick={() => setWhole(true)}>{count(lines.length - shown.length)} more</button>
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
