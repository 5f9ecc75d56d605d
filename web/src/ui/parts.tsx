// Small pieces that several pages share.

import type { ComponentChildren, VNode } from "preact";
import { getAddress } from "viem";
import type { Miner, Stats } from "@dungeon-miners/sdk/internal/generated/protocol";
import type { ListedMiner } from "@dungeon-miners/sdk/internal/tokens/cache";
import { account } from "../chain/wallet";
import { shortAddress } from "../format";
import { ownerHref } from "../router";
import { entry, tables } from "../rules";
import { Svg } from "./art";
import { TORCH } from "./sprites";

export const STAT_NAMES = ["hp", "ap", "atk", "spd"] as const;

/** The row of the map that a chamber is drawn in. Each has its colours, as `.floor-N`. */
export const floorOf = (chamber: number): number => Math.floor(chamber / 8);

interface PanelProps {
  title: string;
  class?: string;
  children: ComponentChildren;
}

export const Panel = ({ title, class: kind = "", children }: PanelProps): VNode => (
  <section class={`panel ${kind}`} aria-label={title}>
    <h2>{title}</h2>
    {children}
  </section>
);

/** A gauge beside a figure, which is what assistive technology reads. */
export const Bar = ({ share, kind }: { share: number; kind: string }): VNode => (
  <span class={`bar ${kind}`} aria-hidden="true">
    <span style={{ width: `${Math.min(100, 100 * share || 0)}%` }} />
  </span>
);

export const Torch = (): VNode => (
  <span class="torch">
    <Svg svg={TORCH} />
  </span>
);

/** One term of a `<dl class="figures">`. */
export const Figure = (props: { label: string; children: ComponentChildren }): VNode => (
  <div>
    <dt>{props.label}</dt>
    <dd>{props.children}</dd>
  </div>
);

export const Bonuses = ({ stats }: { stats: Stats }): VNode => (
  <span class="bonuses">
    {STAT_NAMES.filter((stat) => stats[stat] > 0).map((stat) => (
      <span key={stat} class={stat}>
        +{stats[stat]}&nbsp;{stat.toUpperCase()}{" "}
      </span>
    ))}
  </span>
);

export const Owner = ({ address }: { address: string }): VNode => (
  <a href={ownerHref(address)} title={address}>
    {account.value?.address === getAddress(address) ? "you" : shortAddress(address)}
  </a>
);

/** Where a run stands, in a few words. */
export function statusText({ status, chamber, encounter, diedOfCurse }: ListedMiner): string {
  if (status === "Exploring") return chamber === 0 ? "At the door" : `In chamber ${chamber}`;
  if (status !== "Dead" || encounter === null) return status;
  return `${diedOfCurse ? "Curse" : entry(tables.encounters, encounter).name}, chamber ${chamber}`;
}

export function headline({ status, chamber }: Miner): string {
  if (status === "Dead") return `Died in chamber ${chamber}`;
  if (status !== "Exploring") return status;
  return chamber === 0 ? "At the door" : `In chamber ${chamber} of ${tables.lastChamber}`;
}

/** A table that scrolls sideways on a phone, by keyboard too. */
export const Table = (props: {
  label: string;
  head: string[];
  children: ComponentChildren;
}): VNode => (
  // oxlint-disable-next-line no-noninteractive-tabindex -- a scrolling region needs the focus
  <section class="scroller" aria-label={`${props.label}, table`} tabIndex={0}>
    <table>
      <thead>
        <tr>
          {props.head.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{props.children}</tbody>
    </table>
  </section>
);
