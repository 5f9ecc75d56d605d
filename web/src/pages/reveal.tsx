// A mint that has landed: the wait for its hash, and then the Miner, for as long as it is looked at.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Run } from "@dungeon-miners/sdk/internal/generated/protocol";
import { winOf } from "@dungeon-miners/sdk/internal/seasons/standing";
import type { OwnedToken } from "@dungeon-miners/sdk/internal/tokens/store";
import type { Game } from "../chain/game";
import { resetMint } from "../chain/mint";
import { player } from "../chain/wallet";
import { minerHref } from "../router";
import { ask, className, isOver } from "../rules";
import { Arrival } from "../ui/arrival";
import { Art } from "../ui/art";
import { Chance } from "../ui/chance";
import { useRun } from "../ui/holdings";
import { Figure, headline, Owner, Panel, Torch } from "../ui/parts";
import { Prize, upTo } from "../ui/prize";
import { unarmed } from "../ui/samples";
import { Vitals, WornGear } from "../ui/sheet";
import { Await } from "../ui/trouble";
import { WatchButton } from "../ui/watch";

interface Props {
  game: Game;
  id: number;
}

export function Reveal({ game, id }: Props): VNode {
  const loaded = useRun(game, id);
  return (
    <Await loaded={loaded}>
      {(run) => run.tokens[0] && <Revealed game={game} id={id} run={run} token={run.tokens[0]} />}
    </Await>
  );
}

function Revealed({ game, id, run, token }: Props & { run: Run; token: OwnedToken }): VNode {
  const { spawn, chambers } = useMemo(() => ask("story", { run }), [run]);
  const last = chambers.at(-1);
  const miner = last?.after ?? spawn;
  if (miner.status === "Arriving") return <Arriving game={game} id={id} token={token} />;
  const isOwn = token.owner === player.value;
  return (
    <Panel
      title={`Miner #${id} the ${className(token.classId)}${isOwn ? " is yours!" : ""}`}
      class="prize"
    >
      <div class="columns">
        <Art
          subject={isOver(miner) ? { of: "token", run } : { of: "sample", token }}
          class="portrait revealed"
          alt={isOwn ? "Your new Miner" : `Miner #${id}`}
        />
        <div class="stack">
          {!isOwn && <BelongsTo token={token} />}
          {last && (
            <p>
              <strong>{headline(miner)}.</strong> {last.lines.join(" ")}
            </p>
          )}
          <Vitals miner={miner} />
          <WornGear miner={miner} />
          {(miner.status !== "Dead" || winOf(game, id)) && (
            <dl class="figures small">
              {!isOver(miner) && (
                <Figure label="Chance of escape">
                  <Chance run={run} />
                </Figure>
              )}
              <Figure label={isOver(miner) ? "It has won" : "Would win"}>
                <Prize game={game} id={id} format={isOver(miner) ? undefined : upTo} />
              </Figure>
            </dl>
          )}
          <div class="buttons">
            <WatchButton won={winOf(game, id)?.prize.first} id={id} run={run} class="gold" />
            <a class="button" href={minerHref(id)} onClick={() => resetMint(game)}>
              {isOver(miner) ? "Go to its page" : "Follow it in"}
            </a>
            <button onClick={() => resetMint(game)}>Mine another</button>
          </div>
        </div>
      </div>
    </Panel>
  );
}

const BelongsTo = ({ token }: { token: OwnedToken }): VNode => (
  <p>
    It belongs to <Owner address={token.owner} />.
  </p>
);

function Arriving({ token, ...arrival }: Props & { token: OwnedToken }): VNode {
  return (
    <Panel title={`Miner #${arrival.id} is arriving`} class="narrow centred">
      <div class="scene floor-0 arriving">
        <Torch />
        <Torch />
        <Art subject={unarmed(token)} class="sprite" />
      </div>
      <Arrival {...arrival} />
      {token.owner === player.value ? (
        <p>It is yours, and nobody knows yet who it is. You can leave: it comes all the same.</p>
      ) : (
        <BelongsTo token={token} />
      )}
    </Panel>
  );
}
