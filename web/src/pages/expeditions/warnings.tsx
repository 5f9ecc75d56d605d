// What a crew's owner should know before sending it out.

import type { VNode } from "preact";
import type { Plan } from "@dungeon-miners/sdk/internal/calls/plan";
import { count, dayAndTime, hours } from "../../format";
import { tables } from "../../rules";

const { cooldownSeconds, tasksPerCooldown } = tables.expeditions;
const MOST_NAMED = 5;

/** As `Miners #3, #8, and 12 more`. */
function named(miners: { id: number }[]): string {
  const names = miners.slice(0, MOST_NAMED).map(({ id }) => `#${id}`);
  if (miners.length > MOST_NAMED) names.push(`${count(miners.length - MOST_NAMED)} more`);
  return `Miner${miners.length > 1 ? "s" : ""} ${new Intl.ListFormat("en").format(names)}`;
}

export function Warnings({ plan, now }: { plan: Plan; now: number }): VNode | null {
  const tiring = plan.rests.filter(({ until }) => until === null);
  const resting = plan.rests.filter(({ until }) => until !== null);
  const cooledAt = Math.max(...resting.map(({ until }) => until ?? 0));
  const lines = [
    tiring.length > 0 &&
      `${named(tiring)} will need a rest after the next task: tools cool for ` +
        `${hours(cooldownSeconds)} after every ${tasksPerCooldown} tasks.`,
    resting.length > 0 &&
      `${named(resting)} can't go out again before the tools have cooled, by ` +
        `${dayAndTime(cooledAt - now)}. This browser remembers each Miner's task until then.`,
    plan.leftOut.length > 0 &&
      `${named(plan.leftOut)} can't be collected yet, as no relay gives the beacon's round that ` +
        "decides the haul. Nothing is lost by waiting.",
  ].filter((line) => line !== false);
  return lines.length === 0 ? null : (
    <ul class="notice" aria-label="Before you send them">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
