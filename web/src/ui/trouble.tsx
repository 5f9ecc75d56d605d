// A problem in plain words, with a way on.

import type { ComponentChildren, VNode } from "preact";
import { chainName } from "@dungeon-miners/sdk/internal/networks";
import type { Problem } from "@dungeon-miners/sdk/internal/problems";
import { currentGame } from "../chain/session";
import { account, switchChain } from "../chain/wallet";
import { plural } from "../format";
import { type Loaded, useAction, useElapsed } from "./hooks";

interface TroubleProps {
  problem: Problem;
  retry?: () => void;
  retryLabel?: string;
  /** More buttons. */
  children?: ComponentChildren;
}

export function Trouble({ problem, retry, retryLabel, children }: TroubleProps): VNode {
  const switching = useAction();
  const [game, wallet] = [currentGame(), account.value?.wallet];
  const canSwitch = problem.kind === "chain" && game && wallet;
  return (
    <div class="notice bad" role="alert">
      <strong>{problem.message}</strong>
      <p>{problem.advice}</p>
      {canSwitch && switching.problem && (
        <p>
          {switching.problem.message}. {switching.problem.advice}
        </p>
      )}
      <div class="buttons">
        {canSwitch ? (
          <button
            class="gold"
            onClick={() => switching.run(() => switchChain(game, wallet).then(retry))}
          >
            Switch to {chainName(game.settings.chainId)}
          </button>
        ) : (
          retry && (
            <button class="gold" onClick={retry}>
              {retryLabel ?? "Try again"}
            </button>
          )
        )}
        {problem.kind === "endpoint" && (
          <a class="button" href="#/connection">
            Use another endpoint
          </a>
        )}
        {children}
      </div>
    </div>
  );
}

export const Waiting = ({ children }: { children: ComponentChildren }): VNode => (
  <output class="waiting">{children}</output>
);

const SLOW_MS = 3000;

const Reading = (): VNode => (
  <div class="stack centred">
    <Waiting>Reading the chain</Waiting>
    {useElapsed(SLOW_MS, null) && <a href="#/connection">Slow? Use another endpoint</a>}
  </div>
);

/** Shows what was loaded, or why it wasn't. During an outage the page's banner says why. */
export function Await<T>(props: {
  loaded: Loaded<T>;
  children: (value: T) => ComponentChildren;
}): VNode {
  const { value, problem, retry, blocksLeft } = props.loaded;
  return (
    <>
      {problem && !currentGame()?.feed.outage.value && <Trouble problem={problem} retry={retry} />}
      {value !== undefined && props.children(value)}
      {blocksLeft ? (
        <Waiting>Searching the chain: {plural(blocksLeft, "block")} to go</Waiting>
      ) : (
        value === undefined && !problem && <Reading />
      )}
    </>
  );
}
