// An EIP-1193 wallet that announces itself by EIP-6963. Its state lives in the test, so it outlasts
// a reload as an extension's does. The devnet signs for it.

import type { Page } from "@playwright/test";
import { type Address, type Hash, type Hex, toHex } from "viem";
import { DEV_CHAIN_ID } from "../../src/generated/constants";
import type { Devnet } from "./devnet";

const ICON =
  'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"><circle cx="14" cy="14" r="9"/></svg>';

interface Call {
  method: string;
  params?: Record<string, unknown>[];
}

type Reply = { result: unknown } | { error: { code: number; message: string } };

export interface Prompt {
  transaction: { data: Hex; value: Hex; gas: Hex };
  approve: () => Promise<Hash>;
  reject: () => void;
}

export class TestWallet {
  address: Address;
  chainId = DEV_CHAIN_ID;
  knownChains = [DEV_CHAIN_ID];
  /** Whether its node has the game on it. */
  seesGame = true;
  /** Whether it approves every request by itself. */
  isEager = false;
  readonly calls: Call[] = [];
  /** Every request for a signature, answered or not. */
  readonly prompts: Prompt[] = [];
  readonly #devnet: Devnet;
  #answered = 0;
  #onPrompt: (() => void) | undefined;
  #connected = false;

  constructor(devnet: Devnet, address: Address) {
    this.#devnet = devnet;
    this.address = address;
  }

  async install(page: Page, name = "Test Wallet", icon = ICON): Promise<void> {
    await page.exposeFunction("askWallet", (call: Call) =>
      this.#reply(call).catch((error: unknown) => ({
        error: { code: -32603, message: String(error) },
      })),
    );
    await page.addInitScript(announce, { name, icon, rdns: "test.wallet", uuid: "0" });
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
      default:
        return { result: this.seesGame ? await this.#devnet.request(method, params) : "0x" };
    }
  }

  #ask(transaction: Prompt["transaction"]): Promise<Reply> {
    return new Promise((resolve) => {
      this.prompts.push({
        transaction,
        approve: async () => {
          const result = (await this.#devnet.request("eth_sendTransaction", [transaction])) as Hash;
          resolve({ result });
          return result;
        },
        reject: () => resolve({ error: { code: 4001, message: "User denied" } }),
      });
      if (this.isEager) void this.approve();
      this.#onPrompt?.();
    });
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
