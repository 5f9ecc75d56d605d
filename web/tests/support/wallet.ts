// An EIP-1193 wallet that announces itself by EIP-6963. Its state lives in the test, so it outlasts
// a reload as an extension's does. The devnet signs for it.

// oxlint-disable-next-line no-restricted-imports -- the unreliable endpoint's faults go by the clock
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { type Address, decodeFunctionData, type Hash, type Hex, toHex } from "viem";
import { DEV_CHAIN_ID } from "@dungeon-miners/sdk/internal/generated/constants";
import { type Devnet, EVERY_ABI } from "./devnet";
import type { Unreliable } from "./unreliable";

const ICON =
  'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"><circle cx="14" cy="14" r="9"/></svg>';

const REORG_MS = 500;

interface Call {
  method: string;
  params?: Record<string, unknown>[];
}

type Reply = { result: unknown } | { error: { code: number; message: string } };

export interface Prompt {
  transaction: { to: Address; data: Hex; value: Hex; gas: Hex };
  approve: () => Promise<Hash>;
  reject: () => void;
  /** Sends it, or another in its place, and tells the page nothing. */
  send: (changes?: object) => Promise<Hash>;
  /** Answers the page, and sends nothing. */
  answer: (reply: Reply) => void;
}

export class TestWallet {
  address: Address;
  chainId = DEV_CHAIN_ID;
  knownChains = [DEV_CHAIN_ID];
  /** Whether its node has the game on it. */
  seesGame = true;
  /** Whether it approves every request by itself. */
  isEager = false;
  /** What it sends through, if not the devnet itself. */
  endpoint: Unreliable | undefined;
  /** The nonces of the transactions that only it knows of, by hash. */
  readonly unmined = new Map<unknown, number>();
  /** With this, it speaks EIP-5792: what it says of each batch of calls, by id. */
  batches: Map<unknown, object> | undefined;
  readonly calls: Call[] = [];
  /** Every request for a signature, answered or not. */
  readonly prompts: Prompt[] = [];
  readonly #devnet: Devnet;
  #answered = 0;
  #onPrompt: (() => void) | undefined;
  #connected = false;
  #unlocked = Promise.resolve();

  constructor(devnet: Devnet, address: Address) {
    this.#devnet = devnet;
    this.address = address;
  }

  async install(page: Page, name = "Test Wallet", icon = ICON): Promise<void> {
    await page.context().exposeFunction("askWallet", (call: Call) =>
      this.#reply(call).catch((error: unknown) => ({
        error: { code: -32603, message: String(error) },
      })),
    );
    await page.context().addInitScript(announce, { name, icon, rdns: "test.wallet", uuid: "0" });
  }

  /** The functions that it was asked to call. */
  get asked(): string[] {
    return this.prompts.map(
      ({ transaction: { data } }) => decodeFunctionData({ abi: EVERY_ABI, data }).functionName,
    );
  }

  /** From now on it gives no account until it is asked to connect. */
  lock(): void {
    this.#connected = false;
  }

  /** As if it had been connected at an earlier visit. */
  unlock(): void {
    this.#connected = true;
  }

  /** Makes a request to connect wait. Returns how to grant it. */
  holdConnection(): () => void {
    let grant = (): void => undefined;
    this.#unlocked = new Promise((resolve) => (grant = resolve));
    return grant;
  }

  /** Waits for the next request for a signature. */
  async prompt(): Promise<Prompt> {
    for (;;) {
      const prompt = this.prompts[this.#answered];
      if (prompt) {
        this.#answered += 1;
        return prompt;
      }
      await new Promise<void>((resolve) => (this.#onPrompt = resolve));
    }
  }

  async approve(): Promise<Hash> {
    return (await this.prompt()).approve();
  }

  async #reply(call: Call): Promise<Reply> {
    this.calls.push(call);
    const { method, params = [] } = call;
    const chainId = Number(params[0]?.chainId);
    switch (method) {
      case "eth_requestAccounts":
      case "eth_accounts":
        await this.#unlocked;
        this.#connected ||= method === "eth_requestAccounts";
        return { result: this.#connected ? [this.address.toLowerCase()] : [] };
      case "eth_chainId":
        return { result: toHex(this.chainId) };
      case "wallet_addEthereumChain":
        this.knownChains.push(chainId);
        return { result: null };
      case "wallet_switchEthereumChain":
        if (!this.knownChains.includes(chainId)) {
          return { error: { code: 4902, message: "Unrecognized chain" } };
        }
        this.chainId = chainId;
        return { result: null };
      case "eth_sendTransaction":
        return this.#ask(params[0] as Prompt["transaction"]);
      case "wallet_getCapabilities":
        return this.batches
          ? { result: { [toHex(this.chainId)]: { atomic: { status: "supported" } } } }
          : { error: { code: 4200, message: "Unsupported method" } };
      case "wallet_sendCalls":
        return this.#ask((params[0] as { calls: [Prompt["transaction"]] }).calls[0]);
      case "wallet_getCallsStatus":
        return { result: this.batches?.get(params[0]) ?? { status: 100 } };
      case "eth_getTransactionByHash": {
        const nonce = this.unmined.get(params[0]);
        return { result: nonce === undefined ? null : { nonce: toHex(nonce) } };
      }
      default:
        return { result: this.seesGame ? await this.#devnet.request(method, params) : "0x" };
    }
  }

  #ask(transaction: Prompt["transaction"]): Promise<Reply> {
    const send = async (changes = {}): Promise<Hash> =>
      (await this.#devnet.request("eth_sendTransaction", [{ ...transaction, ...changes }])) as Hash;
    return new Promise((resolve) => {
      this.prompts.push({
        transaction,
        approve: async () => {
          if (this.endpoint) return this.#sendThrough(this.endpoint, transaction, resolve);
          const result = await send();
          resolve({ result });
          return result;
        },
        send,
        answer: resolve,
        reject: () => resolve({ error: { code: 4001, message: "User denied" } }),
      });
      if (this.isEager) void this.approve();
      this.#onPrompt?.();
    });
  }

  /** Tries until its nonce is spent. If that try's answer is lost, the page gets an error. */
  async #sendThrough(
    endpoint: Unreliable,
    transaction: object,
    answer: (reply: Reply) => void,
  ): Promise<Hash> {
    const { client } = this.#devnet;
    const count = (): Promise<number> => client.getTransactionCount({ address: this.address });
    const nonce = await count();
    for (let tries = 0; tries < 50; tries += 1) {
      const result = await endpoint.request("eth_sendTransaction", [
        { ...transaction, nonce: toHex(nonce) },
      ]);
      if ((await count()) === nonce && !result) {
        await sleep(100);
        continue;
      }
      answer(result ? { result } : { error: { code: -32603, message: "Internal JSON-RPC error" } });
      // A reorg comes with the first request after it is due, and would undo the test's next step.
      await sleep(REORG_MS);
      await endpoint.request("eth_chainId");
      const [hash] = (await client.getBlock()).transactions;
      if (hash) return hash;
      break;
    }
    throw new Error("the transaction is not in the newest block");
  }
}

/** Runs in the page. */
function announce(info: object): void {
  const { askWallet } = window as unknown as { askWallet: (call: Call) => Promise<Reply> };
  const events = new Map<string, (value: unknown) => void>();
  const provider = {
    async request(call: Call): Promise<unknown> {
      const reply = await askWallet(call);
      if ("error" in reply) throw Object.assign(new Error(reply.error.message), reply.error);
      return reply.result;
    },
    on: (name: string, listener: (value: unknown) => void) => events.set(name, listener),
    removeListener: (name: string) => events.delete(name),
  };
  addEventListener("test:accountsChanged", (event) =>
    events.get("accountsChanged")?.((event as CustomEvent).detail),
  );
  addEventListener("eip6963:requestProvider", () =>
    dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail: { info, provider } })),
  );
}
