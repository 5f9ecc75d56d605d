import type { VNode } from "preact";
import type { Beacon } from "@dungeon-miners/sdk/internal/beacon/rounds";
import { LEAD_SECONDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { count } from "../format";
import { useTicking } from "./hooks";
import { Bar } from "./parts";
import { Waiting } from "./trouble";

/** The wait for a round, by the chain's clock. */
export function RoundCountdown({ beacon, round }: { beacon: Beacon; round: bigint }): VNode {
  const due = beacon.timeOf(round);
  const left = due - useTicking(beacon.time.value, due);
  if (left < -LEAD_SECONDS && !beacon.known(round)) {
    return (
      <Waiting>No relay has given round {count(round)} yet. Nothing is lost by waiting</Waiting>
    );
  }
  return (
    <div class="countdown round" aria-live="off">
      <span role="timer">{left > 0 ? left : "Now"}</span>
      <Bar share={Math.max(0, 1 - left / LEAD_SECONDS)} kind="" />
      <small class="dim">Round {count(round)} of the beacon decides it.</small>
    </div>
  );
}
