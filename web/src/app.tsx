// The frame around every page, and the choice of page.

import { type ComponentChildren, render, type VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { expansionsOf } from "./chain/expansions";
import type { Game } from "./chain/game";
import { entryOf, mint } from "./chain/mint";
import { chainName } from "./chain/networks";
import { explain } from "./chain/problems";
import { currentGame, openSession, session } from "./chain/session";
import { discoverWallets } from "./chain/wallet";
import { Connection, ForeignNotice, NotConnected } from "./pages/connection";
import { Expeditions } from "./pages/expeditions";
import { Guide } from "./pages/guide";
import { Home } from "./pages/home";
import { MinerPage } from "./pages/miner";
import { MyMiners } from "./pages/my-miners";
import { Play } from "./pages/play";
import { Stats } from "./pages/stats";
import { Tray } from "./pages/tray";
import { Training } from "./pages/training";
import { EXPANSIONS, route } from "./router";
import { Svg } from "./ui/art";
import { WalletButton } from "./ui/connect";
import { PICKAXE } from "./ui/sprites";
import { SealNotice } from "./ui/transaction";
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
  const { step } = session.value;
  useEffect(() => {
    const heading = name && main.current?.querySelector("h1")?.textContent;
    document.title = heading ? `${heading} · Dungeon Miners` : "Dungeon Miners";
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [name, path, step]);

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
        <nav aria-label="Pages">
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
        <Boundary key={path}>
          <Page name={name} detail={detail} />
        </Boundary>
        {game && (
          <Boundary>
            <Tray game={game} />
          </Boundary>
        )}
      </main>
      <footer>
        <a href="#/connection">{game ? chainName(game.settings.chainId) : "Connection"}</a>
        <a href="#/guide/odds">A game of chance: read the odds</a>
        <a href="licenses.txt">Fonts and licences</a>
      </footer>
    </>
  );
}

function GameNotices({ game, page }: { game: Game; page: string }): VNode {
  const outage = game.feed.outage.value;
  const state = mint.value;
  // The tray tells of a mint that has reached the wallet.
  const isUnfinished =
    state.step === "paying" ? !entryOf(game, state.attempt) : state.step === "failed";
  return (
    <>
      {outage && <Trouble problem={outage} retry={() => void game.feed.refresh()} />}
      <SealNotice game={game} />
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
  discoverWallets();
  void openSession();
  root.replaceChildren();
  render(<App />, root);
}
