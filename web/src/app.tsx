// The frame around every page, and the choice of page.

import { type ComponentChildren, render, type VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { expansionsOf } from "@dungeon-miners/sdk/internal/expansions";
import { chainName } from "@dungeon-miners/sdk/internal/networks";
import { explain } from "@dungeon-miners/sdk/internal/problems";
import { SealedGameNotice } from "./chain/earlier/notices";
import type { Game } from "./chain/game";
import { entryOf, mint } from "./chain/mint";
import { currentGame, openSession, session } from "./chain/session";
import { discoverWallets } from "./chain/wallet";
import { Connection, ForeignNotice, NotConnected } from "./pages/connection";
import { Expeditions } from "./pages/expeditions";
import { Guide } from "./pages/guide";
import { Home } from "./pages/home";
import { MinerPage } from "./pages/miner";
import { MyMiners } from "./pages/my-miners";
import { NewsBoard, titleNews } from "./pages/news";
import { Play } from "./pages/play";
import { ShutdownNotice } from "./pages/season/shutdown";
import { Stats } from "./pages/stats";
import { Tray } from "./pages/tray";
import { Training } from "./pages/training";
import { restoreScroll, trackScroll } from "./place";
import { EXPANSIONS, route } from "./router";
import { Svg } from "./ui/art";
import { WalletButton } from "./ui/connect";
import { Dock, isCramped } from "./ui/dock";
import { FreshnessNotice } from "./ui/freshness";
import { PICKAXE } from "./ui/sprites";
import { Trouble } from "./ui/trouble";

const menu = (game: Game | undefined): [page: string, label: string][] => [
  ["", "Home"],
  ["play", "Play"],
  ["miners", "My Miners"],
  ...(game ? expansionsOf(game) : []).map((page): [string, string] => [page, EXPANSIONS[page]]),
  ["stats", "Stats"],
  ["guide", "Guide"],
];

function Page({ name, detail }: { name: string; detail: string }): VNode {
  const game = currentGame();
  const needing = (page: (game: Game) => VNode): VNode => (game ? page(game) : <NotConnected />);
  switch (name) {
    case "":
      return <Home game={game} />;
    case "play":
      return needing((ready) => <Play game={ready} />);
    case "miner":
      return needing((ready) => <MinerPage game={ready} typed={detail} />);
    case "miners":
      return needing((ready) => <MyMiners game={ready} typed={detail} />);
    case "expeditions":
      return needing((ready) => <Expeditions game={ready} typed={detail} />);
    case "training":
      return needing((ready) => <Training game={ready} typed={detail} />);
    case "stats":
      return needing((ready) => <Stats game={ready} />);
    case "guide":
      return <Guide game={game} chapter={detail} />;
    case "connection":
      return <Connection />;
    default:
      return (
        <>
          <h1>A dead end</h1>
          <p class="lead">
            There is no such page. <a href="#/">Go back to the door.</a>
          </p>
        </>
      );
  }
}

/** Keeps the frame standing when an endpoint's answer is one that a page can't draw. */
function Boundary({ children }: { children: ComponentChildren }): VNode {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  return error ? <Trouble problem={explain(error)} retry={reset} /> : <>{children}</>;
}

function App(): VNode {
  const [name = "", detail = ""] = route.value;
  const path = `${name}/${detail}`;
  const game = currentGame();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  const bar = useRef<HTMLElement>(null);
  const { step } = session.value;
  const news = titleNews(game);
  useEffect(() => {
    const heading = name && main.current?.querySelector("h1")?.textContent;
    document.title = [news, heading, "Dungeon Miners"].filter(Boolean).join(" · ");
  }, [name, path, step, news]);
  useEffect(() => {
    // The Guide's chapters are tabs, which keep the focus and stay where they are.
    const isTab = name === "guide" && shown.current.startsWith("guide/");
    if (shown.current !== path && !isTab) main.current?.focus({ preventScroll: true });
    shown.current = path;
    restoreScroll(isTab ? scrollY : 0);
  }, [name, path]);
  useEffect(() => {
    // With large text the menu takes more rows, and a phone's page must end above them.
    const size = new ResizeObserver(() =>
      document.documentElement.style.setProperty("--menu", `${bar.current?.offsetHeight}px`),
    );
    if (bar.current) size.observe(bar.current);
    return () => size.disconnect();
  }, []);

  return (
    <>
      <button class="skip gold" onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      <header>
        <a class="brand" href="#/">
          <Svg svg={PICKAXE} />
          Dungeon Miners
        </a>
        <nav aria-label="Pages" ref={bar}>
          {menu(game).map(([page, label]) => (
            <a key={page} href={`#/${page}`} aria-current={page === name ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        {game && <WalletButton game={game} />}
      </header>
      <main ref={main} tabIndex={-1}>
        <ForeignNotice />
        {game && <GameNotices game={game} page={name} />}
        {game && isCramped.value && (
          <Boundary>
            <NewsBoard />
          </Boundary>
        )}
        <Boundary key={name === "guide" ? name : path}>
          <Page name={name} detail={detail} />
        </Boundary>
        {game && (
          <Dock>
            <Boundary>
              {!isCramped.value && <NewsBoard />}
              <Tray game={game} />
            </Boundary>
          </Dock>
        )}
      </main>
      <footer>
        <a href="#/connection">Connection{game && `: ${chainName(game.settings.chainId)}`}</a>
        <a href="#/guide/odds">A game of chance: read the odds</a>
        <a href="licenses.txt">Fonts and licences</a>
      </footer>
    </>
  );
}

function GameNotices({ game, page }: { game: Game; page: string }): VNode {
  const state = mint.value;
  // The tray tells of a mint that has reached the wallet.
  const isUnfinished =
    state.step === "paying" ? !entryOf(game, state.attempt) : state.step === "failed";
  return (
    <>
      <FreshnessNotice game={game} />
      <SealedGameNotice game={game} />
      <ShutdownNotice game={game} />
      {page !== "play" && (isUnfinished || state.step === "mining") && (
        <p class="notice">
          {state.step === "mining" ? "You are mining." : "Your mint is not finished."}{" "}
          <a href="#/play">Go to it.</a>
        </p>
      )}
    </>
  );
}

export function start(root: HTMLElement): void {
  trackScroll();
  discoverWallets();
  void openSession();
  root.replaceChildren();
  render(<App />, root);
}
