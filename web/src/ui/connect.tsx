// Choosing a wallet.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { chainName } from "@dungeon-miners/sdk/internal/networks";
import type { Account } from "../chain/account";
import type { Game } from "../chain/game";
import { shareHref } from "../chain/source";
import { account, connectPractice, connectWallet, signOut, wallets } from "../chain/wallet";
import { excerpt, roughEth, shortAddress } from "../format";
import { useAction, useLoad } from "./hooks";
import { NoWallet } from "./no-wallet";
import { NotifyButton } from "./notify";
import { Trouble, Waiting } from "./trouble";

/** While the dialog is open: what to do once an account is connected. */
const request = signal<{ onConnected?: () => void } | undefined>(undefined);

/** Runs `task` now, or as soon as the player has connected an account. */
export function withAccount(task?: () => void): void {
  if (account.peek()) task?.();
  else request.value = { onConnected: task };
}

export function WalletButton({ game }: { game: Game }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [current, isOpen] = [account.value, request.value !== undefined];
  useEffect(() => (isOpen ? dialog.current?.showModal() : dialog.current?.close()), [isOpen]);
  const close = (): void => void (request.value = undefined);
  return (
    <>
      <button class="wallet" onClick={() => (request.value = {})}>
        {current ? (current.wallet ? shortAddress(current.address) : "Practice") : "Connect"}
      </button>
      <dialog ref={dialog} class="panel" aria-labelledby="wallet-title" onClose={close}>
        <h2 id="wallet-title">{current ? "Your account" : "Connect a wallet"}</h2>
        {isOpen && (current ? <Details game={game} current={current} /> : <Choice game={game} />)}
        <button onClick={close}>Close</button>
      </dialog>
    </>
  );
}

function Choice({ game }: { game: Game }): VNode {
  const { busy, problem, run } = useAction();
  const choose = (connect: () => Promise<void>): void =>
    run(async () => {
      const asked = request.peek();
      await connect();
      // Closing the dialog meanwhile has cancelled what it was opened for.
      if (request.peek() !== asked) return;
      request.value = undefined;
      if (account.peek()) asked?.onConnected?.();
    });
  return (
    <div class="stack">
      {wallets.value.map((wallet) => (
        <button
          key={wallet.id}
          class="gold"
          onClick={() => choose(() => connectWallet(game, wallet))}
        >
          {wallet.icon && <img class="logo" src={wallet.icon} alt="" />}
          {excerpt(wallet.name)}
        </button>
      ))}
      {wallets.value.length === 0 && <NoWallet page={shareHref(game.source, location.hash)} />}
      {game.isDev && (
        <>
          <button class="gold" onClick={() => choose(() => connectPractice(game))}>
            Use a practice account
          </button>
          <p class="dim">This is a dev chain, so the account comes with play money.</p>
        </>
      )}
      {busy && <Waiting>Connecting</Waiting>}
      {problem && <Trouble problem={problem} />}
    </div>
  );
}

function Details({ game, current }: { game: Game; current: Account }): VNode {
  const { address, wallet } = current;
  const balance = useLoad(() => game.node.balance(address), [address, game.head.value]).value;
  return (
    <div class="stack">
      <code>{address}</code>
      <p>
        {balance === undefined ? "…" : roughEth(balance)} on {chainName(game.settings.chainId)}
      </p>
      {!wallet && <p class="dim">A practice account. Never send it real ETH.</p>}
      <NotifyButton />
      <button onClick={signOut}>Disconnect</button>
    </div>
  );
}
