// Everything about which game the page is playing, and through which endpoint.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { acceptLink, session } from "../chain/session";
import { consent, ownSiteHref, parseAddress, parseEndpoint, type Source } from "../chain/source";
import { excerpt } from "../format";
import { useAction } from "../ui/hooks";
import { Panel } from "../ui/parts";
import { Trouble, Waiting } from "../ui/trouble";

const GAME_RISK =
  "Anyone can deploy a contract that looks like this game and keeps all that you pay it. " +
  "This site can't tell the difference, and can't get your money back.";

const ENDPOINT_RISK =
  "An endpoint sees your IP address and your account. It can lie about the pot, the Miners and " +
  "the odds, to tempt you into paying.";

/** What a page that needs the game shows until there is one. */
export function NotConnected(): VNode | null {
  const state = session.value;
  switch (state.step) {
    case "connecting":
      return <Waiting>Finding the dungeon</Waiting>;
    case "unset":
      return <ConnectionForm />;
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
  <a {...props} href={ownSiteHref()}>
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

export const Connection = (): VNode => (
  <>
    <h1>Connection</h1>
    {session.value.step === "connecting" || session.value.step === "consent" ? (
      <NotConnected />
    ) : (
      <ConnectionForm />
    )}
  </>
);

function ConnectionForm(): VNode {
  const state = session.value;
  const known = "source" in state ? state.source : "draft" in state ? state.draft : undefined;
  const [rpc, setRpc] = useState(known?.rpc ?? "");
  const [game, setGame] = useState<string>(known?.game ?? "");
  const { problem, run } = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    run(async () => {
      const chosen = { rpc: parseEndpoint(rpc), game: parseAddress(game) };
      // A link may have filled in a field. Only the player's own typing counts as consent.
      const fromLink = (field: "rpc" | "game"): boolean =>
        state.step !== "ready" && !!known?.foreign[field] && known[field] === chosen[field];
      if (!fromLink("rpc") && !fromLink("game")) consent(chosen.rpc, chosen.game);
      const query = `?${new URLSearchParams(chosen)}`;
      history.pushState(
        null,
        "",
        query + (location.hash === "#/connection" ? "#/" : location.hash),
      );
      location.reload();
    });
  };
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
        <p class="dim">{ENDPOINT_RISK}</p>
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
    </Panel>
  );
}
