// Everything about which game the page is playing, and through which endpoint.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Address } from "viem";
import { parseAddress, parseEndpoint } from "@dungeon-miners/sdk/internal/deployment";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import { acceptLink, session } from "../chain/session";
import { consent, keepEndpoint, ownSiteHref, reopen, type Source } from "../chain/source";
import { excerpt } from "../format";
import { useAction } from "../ui/hooks";
import { Panel } from "../ui/parts";
import { Trouble, Waiting } from "../ui/trouble";

const GAME_RISK =
  "Anyone can deploy a contract that looks like this game and keeps all that you pay it. " +
  "This site can't tell the difference, and can't get your money back.";

const ENDPOINT_RISK =
  "An endpoint is the server through which this page reads the chain. It sees your IP address " +
  "and your account, and can lie about the pot, the Miners and the odds, to tempt you into paying.";

const NO_FILE = new Problem(
  "other",
  "This site has no deployment.json",
  "That file names the game and its endpoint, and the site's host does not have it. Whoever runs " +
    "this site must publish it beside the page.",
);

/** Whether there is no game because of something that the player must read, or decide. */
export const isConnectionBlocked = (): boolean =>
  !["connecting", "ready"].includes(session.value.step);

/** What a page that needs the game shows until there is one. */
export function NotConnected(): VNode | null {
  const state = session.value;
  switch (state.step) {
    case "connecting":
      return (
        <div class="stack centred">
          <Waiting>Finding the dungeon</Waiting>
          {state.source && <a href="#/connection">Use another endpoint</a>}
        </div>
      );
    case "unset":
      return state.draft.game ? (
        <ConnectionForm />
      ) : (
        <Trouble problem={NO_FILE} retry={() => location.reload()}>
          <a class="button" href="#/connection">
            Name a game yourself
          </a>
        </Trouble>
      );
    case "consent":
      return <LinkWarning source={state.source} />;
    case "failed":
      return (
        <Trouble problem={state.problem} retry={() => location.reload()}>
          {location.search && <OwnSiteLink class="button" />}
        </Trouble>
      );
    case "ready":
      return null;
  }
}

const OwnSiteLink = (props: { class?: string }): VNode => (
  <a {...props} href={ownSiteHref()} onClick={() => reopen(ownSiteHref())}>
    Leave this link
  </a>
);

function LinkWarning({ source }: { source: Source }): VNode {
  const { foreign, game, rpc } = source;
  return (
    <Panel title="Do you trust this link?" class="narrow warning">
      {foreign.game && (
        <>
          <p>
            <strong>It would have you pay a contract that is not this site's game:</strong>
          </p>
          <code>{game}</code>
          <p>{GAME_RISK}</p>
        </>
      )}
      {foreign.rpc && (
        <>
          <p>
            <strong>It would read the chain from an endpoint that this site did not choose:</strong>
          </p>
          <code>{excerpt(new URL(rpc).host)}</code>
          <p>{ENDPOINT_RISK}</p>
        </>
      )}
      <div class="buttons">
        <OwnSiteLink class="button gold" />
        <button onClick={() => acceptLink(source)}>I trust it: go on</button>
      </div>
    </Panel>
  );
}

/** Stays on every page for as long as a link's game or endpoint is in use. */
export function ForeignNotice(): VNode | null {
  const state = session.value;
  if (state.step !== "ready") return null;
  const { foreign, game, rpc } = state.source;
  if (!foreign.game && !foreign.rpc) return null;
  return (
    <aside class="notice bad" aria-label="Link warning">
      <p>
        {foreign.game && (
          <>
            Not this site's game: you would be paying <code>{game}</code>.{" "}
          </>
        )}
        {foreign.rpc && (
          <>
            All that you see here comes from <code>{excerpt(new URL(rpc).host)}</code>.{" "}
          </>
        )}
        <OwnSiteLink />
      </p>
    </aside>
  );
}

export function Connection(): VNode {
  const state = session.value;
  const isEarly = state.step === "consent" || (state.step === "connecting" && !state.source);
  return (
    <>
      <h1>Connection</h1>
      {isEarly ? <NotConnected /> : <ConnectionForm />}
    </>
  );
}

function ConnectionForm(): VNode {
  const state = session.value;
  const known = "source" in state ? state.source : "draft" in state ? state.draft : undefined;
  const [rpc, setRpc] = useState(known?.rpc ?? "");
  const [game, setGame] = useState<string>(known?.game ?? "");
  const { problem, run } = useAction();
  const { site = {} } = known ?? {};
  const page = location.hash === "#/connection" ? "#/" : location.hash;
  const submit = (event: Event): void => {
    event.preventDefault();
    run(async () => {
      const chosen = { rpc: parseEndpoint(rpc), game: parseAddress(game) };
      // A link may have filled in a field. Only the player's own typing counts as consent.
      const isLinked = (field: "rpc" | "game"): boolean =>
        !!known?.foreign[field] && known[field] === chosen[field];
      const own = chosen.rpc === site.rpc ? undefined : chosen.rpc;
      if (chosen.game === site.game && !isLinked("rpc") && keepEndpoint(chosen.game, own)) {
        return reopen(location.pathname + page);
      }
      if (state.step === "ready" || !(isLinked("rpc") || isLinked("game"))) {
        consent(chosen.rpc, chosen.game);
      }
      reopen(`?${new URLSearchParams(chosen)}${page}`);
    });
  };
  const goBack = (ownGame: Address): void => {
    keepEndpoint(ownGame, undefined);
    reopen(location.pathname + page);
  };
  const isOwnEndpoint = known && !known.foreign.rpc && !!site.rpc && known.rpc !== site.rpc;
  return (
    <Panel title="Choose a game" class="narrow">
      <form class="stack" onSubmit={submit}>
        <label>
          RPC endpoint
          <input
            required
            value={rpc}
            placeholder="http://localhost:8547"
            spellcheck={false}
            onInput={(event) => setRpc(event.currentTarget.value)}
          />
        </label>
        <p class="dim">{ENDPOINT_RISK} This browser remembers the one that you name.</p>
        <label>
          Game contract
          <input
            required
            value={game}
            placeholder="0x…"
            spellcheck={false}
            onInput={(event) => setGame(event.currentTarget.value)}
          />
        </label>
        <p class="dim">{GAME_RISK}</p>
        {problem && <Trouble problem={problem} />}
        <button class="gold">Use these</button>
      </form>
      {isOwnEndpoint && (
        <button onClick={() => site.game && goBack(site.game)}>
          Go back to this site's endpoint
        </button>
      )}
    </Panel>
  );
}
