import type { ComponentChildren, VNode } from "preact";
import type { Address } from "viem";
import { player } from "../../chain/wallet";
import { shortAddress } from "../../format";

interface Props {
  label: string;
  /** Whose transaction it tells of. */
  from?: Address;
  tone?: string;
  children: ComponentChildren;
}

export const Notice = ({ label, from, tone = "", children }: Props): VNode => (
  <section class={`notice ${tone}`} aria-label={label}>
    <strong>{label}</strong>
    {from && player.value && from !== player.value && (
      <small class="dim">This is for your other account, {shortAddress(from)}.</small>
    )}
    {children}
  </section>
);
