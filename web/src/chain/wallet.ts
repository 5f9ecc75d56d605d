// Wallets, found through EIP-6963, and the account that the player has connected.

import { effect, signal } from "@preact/signals";
import {
  type Address,
  type EIP1193Provider,
  getAddress,
  type Hash,
  isAddress,
  isHash,
  toHex,
} from "viem";
import { chainName, currency, explorer } from "@dungeon-miners/sdk/internal/networks";
import { hasCode, Problem } from "@dungeon-miners/sdk/internal/problems";
import { isRecord, isString, storageSlot } from "../storage";
import type { Account, Sent, Transaction, Wallet } from "./account";
import type { Game } from "./game";

/** What wallets answer to a switch when they don't know the chain. */
const UNKNOWN_CHAIN = 4902;
const PRACTICE = "practice";

export const wallets = signal<Wallet[]>([]);
export const account = signal<Account | undefined>(undefined);

const lastUsed = storageSlot("wallet", isString);
const lastPlayer = storageSlot(
  "player",
  (value): value is { format: 1; address: Address } =>
    isRecord(value) && value.format === 1 && isString(value.address) && isAddress(value.address),
);

/** Whose news is told: the last account that was connected, even while its wallet is locked. */
export const player = signal(lastPlayer.get()?.address);
account.subscribe((connected) => {
  if (!connected) return;
  lastPlayer.set({ format: 1, address: connected.address });
  player.value = connected.address;
});

let stopListening: (() => void) | undefined;

export function discoverWallets(): void {
  addEventListener("eip6963:announceProvider", (event) => {
    const { detail } = event as CustomEvent<unknown>;
    if (!isRecord(detail) || !isRecord(detail.info) || !isRecord(detail.provider)) return;
    const { rdns: id, name, icon } = detail.info;
    if (!isString(id) || !isString(name) || wallets.peek().some((known) => known.id === id)) return;
    const wallet = {
      id,
      name,
      icon: isString(icon) && icon.startsWith("data:image/") ? icon : undefined,
      provider: detail.provider as unknown as EIP1193Provider,
    };
    wallets.value = [...wallets.peek(), wallet];
  });
  dispatchEvent(new Event("eip6963:requestProvider"));
}

/** The wallet is asked directly: a library's retries and fallbacks could send a payment twice. */
async function askToSend(
  game: Game,
  { provider }: Wallet,
  from: Address,
  { to, data, value, gas, isBatch }: Transaction,
): Promise<Sent> {
  const [call, chainId] = [{ to, data, value: toHex(value) }, toHex(game.settings.chainId)];
  if (isBatch) {
    const batch = { version: "2.0.0", from, chainId, atomicRequired: true, calls: [call] };
    const answer: unknown = await provider.request({ method: "wallet_sendCalls", params: [batch] });
    const id = isRecord(answer) ? answer.id : answer;
    if (!isString(id)) throw new Error("the wallet gave no id");
    return { batch: id };
  }
  const request = { ...call, from, chainId, gas: toHex(gas) };
  const hash = await provider.request({ method: "eth_sendTransaction", params: [request] });
  if (!isString(hash) || !isHash(hash)) throw new Error("the wallet gave no hash");
  return { hash: hash.toLowerCase() as Hash };
}

function adopt(game: Game, wallet: Wallet, addresses: readonly string[]): void {
  const { provider } = wallet;
  const select = ([first]: readonly string[]): void => {
    const from = first && isAddress(first, { strict: false }) ? getAddress(first) : undefined;
    account.value = from && {
      address: from,
      wallet,
      send: async (transaction, record) => record(await askToSend(game, wallet, from, transaction)),
    };
  };
  disconnect();
  select(addresses);
  provider.on("accountsChanged", select);
  stopListening = () => provider.removeListener("accountsChanged", select);
  lastUsed.set(wallet.id);
}

export async function connectWallet(game: Game, wallet: Wallet): Promise<void> {
  adopt(game, wallet, await wallet.provider.request({ method: "eth_requestAccounts" }));
}

export async function connectPractice(game: Game): Promise<void> {
  const { practiceAccount } = await import("./practice");
  const practice = await practiceAccount(game);
  disconnect();
  account.value = practice;
  lastUsed.set(PRACTICE);
}

export function signOut(): void {
  disconnect();
  lastPlayer.set(undefined);
  player.value = undefined;
}

function disconnect(): void {
  stopListening?.();
  stopListening = undefined;
  account.value = undefined;
  lastUsed.set(undefined);
}

/** Reconnects what was connected before a reload, with no prompt. On failure, nothing is. */
export function restoreAccount(game: Game): void {
  const id = lastUsed.get();
  if (id === PRACTICE && game.isDev) connectPractice(game).catch(disconnect);
  let asked = false;
  // A wallet may announce itself at any time.
  effect(() => {
    const wallet = wallets.value.find((found) => found.id === id);
    if (!wallet || asked) return;
    asked = true;
    wallet.provider
      .request({ method: "eth_accounts" })
      .then((addresses) => account.peek() ?? adopt(game, wallet, addresses))
      .catch(disconnect);
  });
}

/**
 * Throws unless the wallet is on the game's chain, and its own node sees the game there. ETH sent
 * to the same address on a chain without the game would be lost.
 */
export async function checkWallet(game: Game, { provider }: Wallet): Promise<void> {
  const { chainId, price } = game.settings;
  const current = Number(await provider.request({ method: "eth_chainId" }));
  if (current !== chainId) {
    const advice = `It is on ${chainName(current)}, and this game is on ${chainName(chainId)}.`;
    throw new Problem("chain", "Your wallet is on the wrong chain", advice);
  }
  const { to, data, decode } = game.view("price", []);
  const output = await provider.request({ method: "eth_call", params: [{ to, data }, "latest"] });
  if (output === "0x" || decode(output) !== price) {
    throw new Problem(
      "other",
      "Your wallet does not see this game",
      "Its node and this page's endpoint disagree about the contract, so nothing was sent. " +
        "Check the network's RPC URL in your wallet, and the link that brought you here.",
    );
  }
}

/** Asks the wallet to switch to the game's chain, and to add it if need be. */
export async function switchChain(game: Game, { provider }: Wallet): Promise<void> {
  const { chainId: id } = game.settings;
  const chainId = toHex(id);
  const select = (): Promise<null> =>
    provider.request({ method: "wallet_switchEthereumChain", params: [{ chainId }] });
  try {
    await select();
  } catch (error) {
    if (!hasCode(error, UNKNOWN_CHAIN)) throw error;
    // A wallet would go on trusting that endpoint on every other site too.
    if (game.source.foreign.rpc && !game.isDev) {
      const advice = "Add it there yourself: this site won't give a wallet a link's endpoint.";
      throw new Problem("other", `Your wallet does not know ${chainName(id)}`, advice);
    }
    const [symbol, site] = [currency(), explorer()];
    const nativeCurrency = { name: symbol === "ETH" ? "Ether" : symbol, symbol, decimals: 18 };
    // Wallets take no WebSocket.
    const rpcUrls = [game.source.rpc, ...(game.source.fallbackRpcs ?? [])].filter((url) =>
      url.startsWith("http"),
    );
    const blockExplorerUrls = site ? [site] : undefined;
    const chain = { chainId, chainName: chainName(id), nativeCurrency, rpcUrls, blockExplorerUrls };
    await provider.request({ method: "wallet_addEthereumChain", params: [chain] });
    await select();
  }
}
