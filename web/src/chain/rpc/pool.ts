// The endpoints of one chain. A call that fails is waited for, tried again, and taken to the next.

import { pause } from "../../time";
import { Problem } from "../problems";
import { Pace } from "./pace";
import { callOnce, isRevert, RateLimited, Refused } from "./wire";

/** Their pauses come to about five seconds. */
const MAX_SILENCES = 7;
/** An error that comes this often is meant. */
const MAX_REFUSALS = 5;
/** No try begins later, even under a rate limit. */
const PATIENCE_MS = 30_000;
/** EIP-1474's code, which is given for too many calls and for too large a call alike. */
const LIMIT_EXCEEDED = -32005;

interface Endpoint {
  url: string;
  pace: Pace;
  chainId?: number;
}

export class Pool {
  /** The deployment's, or else that of the first endpoint to answer. */
  chainId: number | undefined;
  /** The one in use comes first. */
  #endpoints: [Endpoint, ...Endpoint[]];

  constructor([first, ...rest]: [string, ...string[]], chainId: number | undefined) {
    const endpoint = (url: string): Endpoint => ({ url, pace: new Pace() });
    this.#endpoints = [endpoint(first), ...rest.map(endpoint)];
    this.chainId = chainId;
  }

  turnToNext(): void {
    const [first, second, ...rest] = this.#endpoints;
    if (second) this.#endpoints = [second, ...rest, first];
  }

  /** For what must not be done twice. */
  once<T>(method: string, params: unknown[]): Promise<T> {
    return callOnce(this.#endpoints[0].url, method, params) as Promise<T>;
  }

  /** A caller that has a cure of its own for a refusal allows fewer. */
  async request<T>(method: string, params: unknown[], maxRefusals = MAX_REFUSALS): Promise<T> {
    const end = performance.now() + PATIENCE_MS;
    for (let [silences, refusals] = [0, 0]; ;) {
      const [endpoint] = this.#endpoints;
      const sentAt = await endpoint.pace.turn();
      try {
        if (!(await this.#isOnChain(endpoint))) continue;
        const result = await callOnce(endpoint.url, method, params);
        endpoint.pace.speedUp();
        return result as T;
      } catch (error) {
        if (error instanceof Problem || isRevert(error)) throw error;
        const isPatient = maxRefusals === MAX_REFUSALS;
        if (error instanceof RateLimited) endpoint.pace.slowDown(sentAt, error.waitMs);
        else if (!(error instanceof Refused)) silences += 1;
        else if (isPatient && error.code === LIMIT_EXCEEDED) endpoint.pace.slowDown(sentAt);
        else refusals += 1;
        // A limit may have any wording, and a browser hides a 429 that lacks CORS headers.
        if (silences === 2 || (isPatient && refusals === 2)) endpoint.pace.slowDown(sentAt);
        if (endpoint === this.#endpoints[0]) this.turnToNext();
        const isSpent = silences >= MAX_SILENCES + this.#endpoints.length - 1;
        if (isSpent || refusals >= maxRefusals || performance.now() > end) throw error;
        await pause(Math.min(2000, 50 * 2 ** (silences + refusals)));
      }
    }
  }

  /** Drops an endpoint of another chain, and throws if it is the last. */
  async #isOnChain(endpoint: Endpoint): Promise<boolean> {
    endpoint.chainId ??= Number(await callOnce(endpoint.url, "eth_chainId", []));
    this.chainId ??= endpoint.chainId;
    if (endpoint.chainId === this.chainId) return true;
    const [next, ...rest] = this.#endpoints.filter((other) => other !== endpoint);
    const advice = `It serves chain ${endpoint.chainId}, and this game is on chain ${this.chainId}.`;
    if (!next) throw new Problem("endpoint", "The endpoint is on the wrong chain", advice);
    console.warn(`${new URL(endpoint.url).host} is not used. ${advice}`);
    this.#endpoints = [next, ...rest];
    return false;
  }
}
