// The way on from a browser that has no wallet.

import type { VNode } from "preact";
import { useAction } from "./hooks";
import { CopyButton } from "./miner-links";
import { Trouble } from "./trouble";

/** Each wallet's link that opens a page in its own browser. */
const OPENERS: Record<string, (page: string) => string> = {
  MetaMask: (page) => `https://link.metamask.io/dapp/${page.replace(/^https?:\/\//, "")}`,
  Coinbase: (page) => `https://go.cb-w.com/dapp?cb_url=${encodeURIComponent(page)}`,
  Trust: (page) =>
    `https://link.trustwallet.com/open_url?coin_id=60&url=${encodeURIComponent(page)}`,
};

export function NoWallet({ page }: { page: string }): VNode {
  const { problem, run } = useAction();
  if (!matchMedia("(pointer: coarse)").matches) {
    return <p>This browser has no wallet. Install a wallet's extension, then reload this page.</p>;
  }
  return (
    <>
      <p>This browser has no wallet. On a phone, play in the browser inside a wallet's app.</p>
      {Object.entries(OPENERS).map(([name, linkTo]) => (
        <a key={name} class="button gold" href={linkTo(page)} rel="noreferrer">
          Open in {name}
        </a>
      ))}
      <p class="dim">For any other wallet, copy the link and paste it into the app's browser.</p>
      <CopyButton link={page} run={run} />
      {problem && <Trouble problem={problem} />}
    </>
  );
}
