// The Play page, from the first hash to the payment.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Problem } from "@dungeon-miners/sdk/internal/problems";
import type { Game } from "../chain/game";
import { wordsOf } from "../chain/words";
import { entryOf, type Mint, pay, resetMint, startMint } from "../chain/mint";
import type { Progress } from "../chain/mint/mining";
import { mintTerms } from "../chain/mint/terms";
import { isAwaited, sentCount } from "../chain/sending/entry";
import { Quote } from "../chain/sending/quote";
import { compact, duration, eth, plural } from "../format";
import type { Choices } from "../rules";
import { Art, Svg } from "../ui/art";
import { withAccount } from "../ui/connect";
import { Figure, Panel } from "../ui/parts";
import { unarmed } from "../ui/samples";
import { ORE, PICKAXE } from "../ui/sprites";
import { QuoteNotice } from "../ui/tray/job";
import { Pending } from "../ui/tray/pending";
import { Trouble, Waiting } from "../ui/trouble";
import { Reveal } from "./reveal";

const INTERRUPTED = new Problem(
  "other",
  "A mint was under way",
  "Your nonce is safe. If your wallet still shows the request, answer it there. Asking again " +
    "may cost gas, but never the price twice: a nonce mints only once.",
);

export function Minting({
  game,
  state,
}: {
  game: Game;
  state: Exclude<Mint, { step: "idle" }>;
}): VNode {
  const panel = useRef<HTMLDivElement>(null);
  // Each step removes the button that had the focus.
  useEffect(() => {
    if (document.activeElement === document.body) panel.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [state.step]);
  return (
    <div ref={panel} tabIndex={-1} aria-live="polite">
      <Step game={game} state={state} />
    </div>
  );
}

function Step({ game, state }: Parameters<typeof Minting>[0]): VNode {
  const reset = (): void => resetMint(game);
  switch (state.step) {
    case "mining":
      return <Mining game={game} choices={state.choices} progress={state.progress} />;
    case "paying":
      return <Paying game={game} {...state} />;
    case "failed":
      return (
        <div class="narrow">
          <Trouble
            problem={state.problem}
            retry={() => withAccount(() => void startMint(game, state.choices))}
            retryLabel={state.problem.kind === "stale" ? "Mine again" : undefined}
          >
            <button onClick={reset}>Back</button>
          </Trouble>
        </div>
      );
    case "minted":
      return state.id <= game.head.value.supply ? (
        <Reveal game={game} id={state.id} />
      ) : (
        <Waiting>Reading the chain</Waiting>
      );
  }
}

const Scene = ({ choices, swinging }: { choices: Choices; swinging: boolean }): VNode => (
  <div class={`scene floor-0 ${swinging ? "swinging" : ""}`}>
    <Art subject={unarmed(choices)} class="sprite" />
    <Svg svg={PICKAXE} class="pickaxe" />
    <Svg svg={ORE} class="ore" />
  </div>
);

function Mining(props: { game: Game; choices: Choices; progress: Progress | undefined }): VNode {
  const { game, choices, progress } = props;
  const rate = progress?.seconds && (progress.hashes - (progress.earlier ?? 0)) / progress.seconds;
  return (
    <Panel title="Mining" class="narrow centred">
      <Scene choices={choices} swinging />
      <dl class="figures small" aria-live="off">
        <Figure label="Hashes a second">{rate ? compact(rate) : "…"}</Figure>
        <Figure label="Expected time">
          {rate ? duration(Number(game.settings.difficulty) / rate) : "…"}
        </Figure>
        <Figure label="Tried">{compact(progress?.hashes ?? 0)}</Figure>
      </dl>
      <p class="dim">
        Every hash has the same chance, so the time varies a lot.
        {progress &&
          (progress.isOnGpu
            ? " Using the GPU."
            : ` Using ${plural(progress.setup.workers, "worker")} ${progress.setup.simd ? "with" : "without"} SIMD.`)}
      </p>
      {!!progress?.restarts && (
        <p>Someone else minted, so mining started afresh ({plural(progress.restarts, "time")}).</p>
      )}
      <button onClick={() => resetMint(game)}>Stop</button>
    </Panel>
  );
}

function Paying(props: { game: Game } & Extract<Mint, { step: "paying" }>): VNode {
  const { game, attempt, isOwn = false, reason } = props;
  const { label, value } = mintTerms(game, attempt);
  const entry = entryOf(game, attempt);
  const { outcome } = entry ?? {};
  const open = isAwaited(entry) ? entry : undefined;
  const ending =
    outcome && outcome.kind !== "landed" && new Problem("other", outcome.headline, outcome.advice);
  const problem =
    !isOwn && !open && outcome?.kind !== "landed" && (props.problem ?? (ending || INTERRUPTED));
  if (problem) {
    const retry = (): void => withAccount(() => void pay(game, attempt, problem instanceof Quote));
    const drop = <button onClick={() => resetMint(game)}>Drop this nonce</button>;
    return (
      <div class="narrow stack">
        <p class="lead">{label}</p>
        {problem instanceof Quote ? (
          <QuoteNotice quote={problem} onAgree={retry}>
            {drop}
          </QuoteNotice>
        ) : (
          <Trouble problem={problem} retry={retry}>
            {drop}
          </Trouble>
        )}
      </div>
    );
  }
  const prompt = `Confirm ${eth(value)} in your wallet`;
  return (
    <Panel title="You struck a nonce!" class="narrow centred">
      <Scene choices={attempt.choices} swinging={false} />
      <p>{label}</p>
      {open ? (
        <Pending
          game={game}
          entry={open}
          isOwn={isOwn}
          prompt={prompt}
          onLeave={() => resetMint(game)}
        />
      ) : (
        <Waiting>{reason ?? "Checking it"}</Waiting>
      )}
      {!(open && (sentCount(open) > 0 || open.doubt || open.futile)) && (
        <p class="dim">{wordsOf(game).nonceAdvice}</p>
      )}
    </Panel>
  );
}
