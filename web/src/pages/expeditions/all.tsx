// All of a player's finished Miners at once.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Address } from "viem";
import { planOf } from "@dungeon-miners/sdk/internal/calls/plan";
import { type Availability, availabilityOf } from "@dungeon-miners/sdk/internal/expansions";
import type { ExpeditionsContract } from "@dungeon-miners/sdk/internal/expansions/contracts";
import { purseOf } from "@dungeon-miners/sdk/internal/expansions/expeditions";
import { NothingNew } from "../../chain/earlier/notices";
import { crewJob, MANY_SUBJECT, rememberTasks } from "../../chain/expansions/many";
import type { Game } from "../../chain/game";
import { isBusy, startJob } from "../../chain/sending/jobs";
import { account } from "../../chain/wallet";
import { count, plural } from "../../format";
import { tables } from "../../rules";
import { useLoad, useWatch } from "../../ui/hooks";
import { Figure, Panel } from "../../ui/parts";
import { Await } from "../../ui/trouble";
import { Wealth } from "../expansion/parts";
import { Warnings } from "./warnings";

const STATES: Record<Availability, string> = {
  ready: "Ready",
  out: "Out",
  cooling: "Cooling",
  idle: "Idle",
};

interface Props {
  game: Game;
  ids: number[];
}

type CrewProps = Props & { contract: ExpeditionsContract; owner: Address };

export function AllMiners({ game, ids }: Props): VNode {
  const { expansions, feed } = game;
  const owner = account.value?.address;
  // After this, the news keeps the states of all the player's Miners fresh.
  const loaded = useLoad(async () => {
    await expansions.readStates(ids);
    return expansions.expeditions();
  }, [ids.join(), feed.outage.value]);
  return (
    <>
      <Panel title="Your expeditions">
        <Await loaded={loaded}>
          {(contract) => owner && <Crew key={owner} {...{ game, ids, contract, owner }} />}
        </Await>
      </Panel>
      {loaded.value?.rolls.canBegin === false && <NothingNew />}
    </>
  );
}

function Crew(props: CrewProps): VNode {
  const { game, ids } = props;
  const standing = ids.flatMap((id) => {
    const state = game.expansions.states.value.get(id);
    return state ? [availabilityOf(state, game.feed.time.value)] : [];
  });
  return (
    <>
      <dl class="figures small">
        {Object.entries(STATES).map(([availability, name]) => (
          <Figure key={name} label={name}>
            {count(standing.filter((each) => each === availability).length)}
          </Figure>
        ))}
      </dl>
      <Orders {...props} standing={standing} />
      <Balances {...props} />
    </>
  );
}

function Orders(props: CrewProps & { standing: Availability[] }): VNode {
  const { game, ids, owner, standing } = props;
  const { canBegin } = props.contract.rolls;
  const [chosen, choose] = useState<number>();
  const next = chosen === undefined ? "same" : { task: chosen };
  const isWorking = isBusy(game, MANY_SUBJECT);
  const { value: lastPlan, problem } = useLoad(
    () => planOf(game, crewJob(game, "", ids, next).wish, owner),
    [ids.join(), chosen, standing.join(), game.head.value],
  );
  const plan = problem ? undefined : lastPlan;
  const steps = plan?.steps ?? [];
  const orders = steps.flatMap(({ call }) => (call.kind === "batch" ? call.orders : []));
  const isSendOnly = orders.length > 0 && orders.every(({ collects }) => !collects);
  const label = isSendOnly
    ? `Send out ${plural(orders.length, "Miner")}`
    : `Collect all${canBegin ? " and send out again" : ""}`;
  const button = (
    name: string,
    kind: string,
    isOff: boolean,
    then: typeof next | "stay",
  ): VNode => (
    <button
      class={kind}
      aria-disabled={isOff || isWorking}
      onClick={() => {
        if (isOff) return;
        rememberTasks(game, ids);
        startJob(game, crewJob(game, name, ids, then));
      }}
    >
      {name}
    </button>
  );
  const isAnyReady = standing.includes("ready");
  const atHome = standing.filter((each) => each !== "out" && each !== "cooling").length;
  return (
    <>
      {plan && <Warnings plan={plan} now={game.feed.time.value} />}
      <div class="buttons">
        {canBegin && <TaskChoice chosen={chosen} choose={choose} />}
        {button(label, "gold", steps.length === 0 && !isAnyReady, next)}
        {canBegin && isAnyReady && button("Only collect", "", false, "stay")}
      </div>
      <small class="dim">
        {problem && `${problem.message}. ${problem.advice}`}
        {plan &&
          (steps.length > 0
            ? `It takes ${plural(steps.length, "confirmation")}.`
            : "No Miner is ready.")}
        {plan &&
          canBegin &&
          chosen === undefined &&
          atHome > orders.length &&
          " Choose a task to send the idle ones too."}
      </small>
    </>
  );
}

function Balances({ game, contract, owner }: CrewProps): VNode {
  const view = purseOf(contract, owner);
  useWatch(game, [view]);
  const loaded = useLoad(
    async () => (await game.readViews([view])).require(view),
    [game.head.value],
  );
  return (
    <>
      <h3 class="holder dim">You hold</h3>
      <Await loaded={loaded}>{(purse) => <Wealth purse={purse} />}</Await>
    </>
  );
}

const TaskChoice = (props: { chosen?: number; choose: (task?: number) => void }): VNode => (
  <label>
    Send them on
    <select
      value={props.chosen ?? -1}
      onChange={({ currentTarget: { selectedIndex } }) =>
        props.choose(selectedIndex > 0 ? selectedIndex - 1 : undefined)
      }
    >
      <option value={-1}>The same task again</option>
      {tables.expeditions.tasks.map((name, task) => (
        <option key={name} value={task}>
          {name}
        </option>
      ))}
    </select>
  </label>
);
