// The endpoints of one chain. A call that fails is waited for, tried again, and taken to the next.

import type { Hex } from "viem";
import { HEAD_CHECK_TIMEOUT_MS, MULTICALL3 } from "../generated/constants.js";
import type { Effort, Retry, Setback } from "../generated/protocol.js";
import { ask } from "../rules.js";
import { isRecord, isString } from "../values.js";
import type { StorageSlot } from "../memory.js";
import { pause } from "../time.js";
import { Problem } from "../problems.js";
import { type KeptPace, Pacer } from "./pace.js";
import { callOnce, Failure, isRevert, type Line, Refused, Reverted, uptime } from "./wire.js";

const RUNS_CODE = ["eth_call", "eth_estimateGas"];

interface Endpoint {
  line: Line;
  pacer: Pacer;
  chainId?: number;
}

export class Pool {
  /** The deployment's, or else that of the first endpoint to answer. */
  chainId: number | undefined;
  /** The one in use comes first. */
  #endpoints: [Endpoint, ...Endpoint[]];
  #hasAnswered = false;

  /** `paceMemory` gives the place where an endpoint's pace is kept. */
  constructor(
    [first, ...rest]: [Line, ...Line[]],
    chainId: number | undefined,
    paceMemory?: (url: string) => StorageSlot<KeptPace>,
  ) {
    const endpoint = (line: Line): Endpoint => ({
      line,
      pacer: new Pacer(isString(line) ? paceMemory?.(line) : undefined),
    });
    this.#endpoints = [endpoint(first), ...rest.map(endpoint)];
    this.chainId = chainId;
  }

  get size(): number {
    return this.#endpoints.length;
  }

  turnToNext(): void {
    const [first, second, ...rest] = this.#endpoints;
    if (second) this.#endpoints = [second, ...rest, first];
  }

  /** Turns to the endpoint that has come furthest, and gives its head, if the one in use is behind. */
  async turnToFurthest(): Promise<bigint | undefined> {
    const headOf = (endpoint: Endpoint): Promise<number | null> =>
      Promise.race([this.#headOf(endpoint), pause(HEAD_CHECK_TIMEOUT_MS).then(() => null)]);
    const [inUse, ...rest] = this.#endpoints;
    const others = await Promise.all(rest.map(headOf));
    if (others.every((head) => head === null)) return undefined;
    const place = ask("endpointAhead", { others, inUse: await headOf(inUse) }) ?? -1;
    const [ahead, head] = [rest[place], others[place]];
    if (!ahead || !head) return undefined;
    this.#endpoints = [ahead, ...this.#endpoints.filter((other) => other !== ahead)];
    return BigInt(head);
  }

  /** For what must not be done twice. */
  once<T>(method: string, params: unknown[]): Promise<T> {
    return callOnce(this.#endpoints[0].line, method, params) as Promise<T>;
  }

  /** A caller that has a cure of its own for a refusal makes a `brief` effort. */
  async request<T>(method: string, params: unknown[], effort: Effort = "patient"): Promise<T> {
    try {
      return (await this.#ask(method, params, effort)) as T;
    } catch (error) {
      throw RUNS_CODE.includes(method) ? await this.#withRevertData(error, params) : error;
    }
  }

  async #ask(method: string, params: unknown[], effort: Effort): Promise<unknown> {
    const [start, earlier] = [uptime(), [] as Setback[]];
    const after = (last: Setback): Retry => {
      const [setbacks, elapsedMs] = [[...earlier, last], uptime() - start];
      const [endpoints, hasAnswered] = [this.size, this.#hasAnswered];
      return ask("retry", { tries: { effort, setbacks, elapsedMs, endpoints, hasAnswered } });
    };
    for (;;) {
      const [endpoint] = this.#endpoints;
      const sentAt = await endpoint.pacer.turn();
      try {
        if (!(await this.#isOnChain(endpoint))) continue;
        const result = await callOnce(endpoint.line, method, params);
        endpoint.pacer.noteAnswer(sentAt);
        return result;
      } catch (error) {
        if (isRevert(error)) endpoint.pacer.noteAnswer(sentAt);
        if (isRevert(error) || !(error instanceof Failure)) throw error;
        const isOverloaded =
          after(error.setback).shouldProbe && (await this.#headOf(endpoint)) === null;
        const setback = isOverloaded ? "overload" : error.setback;
        const { limit, pauseMs } = after(setback);
        earlier.push(setback);
        if (limit) endpoint.pacer.slowDown(limit, sentAt, error.waitMs);
        if (endpoint === this.#endpoints[0]) this.turnToNext();
        if (pauseMs === null) throw error;
        await pause(pauseMs);
      }
    }
  }

  /** Gives a revert its data, if the endpoint has left that out. */
  async #withRevertData(error: unknown, [call, block = "pending"]: unknown[]): Promise<unknown> {
    if (!isRecord(call) || !call.to || call.to === MULTICALL3) return error;
    const isBare = isRevert(error) && error.data === "0x";
    // A transaction's refusal may be a revert in words that are not known here.
    const mayBeRevert = !isRevert(error) && error instanceof Refused && error.setback === "refusal";
    if (!isBare && !(mayBeRevert && call.from)) return error;
    try {
      const code = call.from ? await this.request<Hex>("eth_getCode", [MULTICALL3, "latest"]) : "";
      const output = await this.#ask("eth_call", ask("retrial", { call, block, code }), "patient");
      const data = ask("retrialData", { output: output as Hex }) as Hex | null;
      return data && data !== "0x" ? new Reverted(data) : error;
    } catch (failure) {
      // A node that lags, or none at all, has shown nothing: the caller is to try again.
      return failure instanceof Refused && failure.setback !== "behind" ? error : failure;
    }
  }

  /** One try. */
  async #headOf(endpoint: Endpoint): Promise<number | null> {
    try {
      await endpoint.pacer.turn();
      if (!(await this.#isOnChain(endpoint))) return null;
      const head = Number(await callOnce(endpoint.line, "eth_blockNumber", []));
      return Number.isSafeInteger(head) ? head : null;
    } catch {
      return null;
    }
  }

  /** Drops an endpoint of another chain, and throws if it is the last. */
  async #isOnChain(endpoint: Endpoint): Promise<boolean> {
    endpoint.chainId ??= Number(await callOnce(endpoint.line, "eth_chainId", []));
    this.#hasAnswered = true;
    this.chainId ??= endpoint.chainId;
    if (endpoint.chainId === this.chainId) return true;
    const [next, ...rest] = this.#endpoints.filter((other) => other !== endpoint);
    const advice = `It serves chain ${endpoint.chainId}, and this game is on chain ${this.chainId}.`;
    if (!next)
      throw new Problem("endpoint", "The endpoint is on the wrong chain", advice, {
        kind: "wrongChain",
      });
    if (isString(endpoint.line))
      console.warn(`${new URL(endpoint.line).host} is not used. ${advice}`);
    this.#endpoints = [next, ...rest];
    return false;
  }
}
