// The tests' `unreliable-endpoint`, in front of a devnet. `crates/test-support` lists its faults.

import type { ChildProcess } from "node:child_process";
import type { Devnet } from "./devnet";
import { launch, stop } from "./process";

export type RelayFault =
  "unavailable" | "notFound" | "hang" | "late" | "falseSignature" | "wrongRound" | "garbage";

export class Unreliable {
  readonly url: string;
  /** Its relay, for a deployment file's `relays`. */
  readonly relayUrl: string;
  readonly #process: ChildProcess;

  private constructor(child: ChildProcess, url: string) {
    [this.#process, this.url, this.relayUrl] = [child, url, `${url}/relay`];
  }

  static async start(devnet: Devnet): Promise<Unreliable> {
    return new Unreliable(...(await launch("UNRELIABLE_ENDPOINT", [devnet.url])));
  }

  stop(): Promise<void> {
    return stop(this.#process);
  }

  /** One try. Nothing, if it fails. */
  async request<T>(method: string, params: unknown[] = []): Promise<T | undefined> {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const headers = { "content-type": "application/json" };
    return fetch(this.url, { method: "POST", headers, body })
      .then(async (response) => ((await response.json()) as { result?: T }).result)
      .catch(() => undefined);
  }

  async set(faults: object): Promise<void> {
    if ((await this.request("unreliable_set", [faults])) !== null) throw new Error("bad faults");
  }

  async setAll(seed: number): Promise<void> {
    if ((await this.request("unreliable_all", [seed])) !== null) throw new Error("bad seed");
  }

  /** Every fault that passes, the relay's too. */
  async setWorst(seed: number): Promise<void> {
    if ((await this.request("unreliable_worst", [seed])) !== null) throw new Error("bad seed");
  }

  /** Makes the relay fail in one of these ways. With none, it is well. */
  async setRelay(kinds: RelayFault[], chance = 1, seed = 0): Promise<void> {
    const answer = await this.request("unreliable_relay", [{ kinds, chance, seed }]);
    if (answer !== null) throw new Error("bad faults");
  }

  /** How often each fault has struck. */
  async strikes(): Promise<Record<string, number>> {
    const strikes = await this.request<Record<string, number>>("unreliable_strikes");
    if (!strikes) throw new Error("the endpoint gave no counts");
    return strikes;
  }

  /** What it has been asked since the last tally. */
  async tally(): Promise<{ calls: number; bytes: number; logs: number }> {
    const counts = await this.request<Record<string, number>>("unreliable_calls");
    if (!counts) throw new Error("the endpoint gave no counts");
    const { bytes = 0, ...methods } = counts;
    const calls = Object.values(methods).reduce((sum, count) => sum + count, 0);
    return { calls, bytes, logs: methods.eth_getLogs ?? 0 };
  }
}
