// All of a player's finished Miners at once.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { planOf } from "../../chain/calls/plan";
import { NothingNew } from "../../chain/earlier/notices";
import { type Availability, availabilityOf } from "../../chain/expansions";
import { crewJob, MANY_SUBJECT } from "../../chain/expansions/many";
import type { Rolls } from "../../chain/expansions/rolls";
import type { Game } from "../../chain/game";
import { isBusy, startJob } from "../../chain/sending/jobs";
import { account } from "../../chain/wallet";
import { count, plural } from "../../format";
import { tables } from "../../rules";
import { useLoad } from "../../ui/hooks";
import { Figure, Panel } from "../../ui/parts";
import { Await } from "../../ui/trouble";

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

export function AllMiners({ game, ids }: Props): VNode {
  const { expansions, feed } = game;
  const loaded = useLoad(async () => {
    await expansions.readStates(ids);
    return (await expansions.expeditions()).rolls;
  }, [ids.join(), feed.outage.value]);
  return (
    <>
      <Panel title="Your expeditions">
        <Await loaded={loaded}>{(rolls) => <Orders game={game} ids={ids} rolls={rolls} />}</Await>
      </Panel>
      {loaded.value?.canBegin === false && <NothingNew />}
    </>
  );
}

function Orders({ game, ids, rolls }: Props & { rolls: Rolls }): VNode {
  const [chosen, choose] = useState<number>();
  const now = game.feed.time.value;
  const states = ids.flatMap((id) => game.expansions.states.value.get(id) ?? []);
  const next = chosen === undefined ? "same" : { task: chosen };
  const owner = account.value?.address;
  const standing = states.map((state) => availabilityOf(state, now)).join();
  const { steps = [] } =
    useLoad(
      async () => owner && planOf(game, crewJob(game, "", ids, next).wish, owner),
      [owner, chosen, standing, game.head.value],
    ).value ?? {};
  const orders = steps.flatMap(({ call }) => (call.kind === "batch" ? call.orders : []));
  const isSendOnly = orders.length > 0 && orders.every(({ collects }) => !collects);
  const label = isSendOnly
    ? `Send out ${plural(orders.length, "Miner")}`
    : `Collect all${rolls.canBegin ? " and send out again" : ""}`;
  const isOff = steps.length === 0 || isBusy(game, MANY_SUBJECT);
  const go = (): void => startJob(game, crewJob(game, label, ids, next));
  const figures = (
    <dl class="figures small">
      {Object.entries(STATES).map(([availability, name]) => (
        <Figure key={name} label={name}>
          {count(states.filter((state) => availabilityOf(state, now) === availability).length)}
        </Figure>
      ))}
    </dl>
  );
  const prompts = plural(steps.length, "confirmation");
  return (
    <>
      {figures}
      <div class="buttons">
        {rolls.canBegin && <TaskChoice chosen={chosen} choose={choose} />}
        <button class="gold" aria-disabled={isOff} onClick={() => isOff || go()}>
          {label}
        </button>
      </div>
      <small class="dim">
        {steps.length > 0 ? `It takes ${prompts}.` : "No Miner is ready."}
        {rolls.canBegin && chosen === undefined && " Choose a task to send the idle ones too."}
      </small>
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
