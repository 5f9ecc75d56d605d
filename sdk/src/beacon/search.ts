// Fetching rounds and having the chain verify them, step by step as the rules say.

import type { Hex } from "viem";
import type { beaconAbi } from "../generated/abi.js";
import { ask } from "../rules.js";
import type { Contract } from "../contract.js";
import { revertOf } from "../problems.js";
import type { Node } from "../rpc/node.js";
import { tryMulticall } from "../rpc/views.js";
import { uptime } from "../rpc/wire.js";
import { askRelay, type RelayAnswer } from "./relays.js";

export interface SignedRound extends RelayAnswer {
  randomness: Hex;
}

export class RoundSearch {
  /** The one that answered last comes first, so that a dead one costs its timeout once. */
  relays: string[];
  readonly #node: Node;
  readonly #contract: Contract<typeof beaconAbi>;

  constructor(node: Node, contract: Contract<typeof beaconAbi>, relays: string[]) {
    [this.#node, this.#contract, this.relays] = [node, contract, relays];
  }

  /** Those of `wanted` that can be had. */
  async find(wanted: bigint[]): Promise<SignedRound[]> {
    const [{ relays }, start] = [this, uptime()];
    const found: SignedRound[] = [];
    const signatures = new Map<number, RelayAnswer>();
    let state = ask("newBacklog", { rounds: wanted.map(Number), relays: relays.length });
    for (let [relay, succeeded] = ["", [] as number[]]; ;) {
      const [next, step] = ask("advanceBacklog", { state, succeeded, elapsedMs: uptime() - start });
      [state, succeeded] = [next, []];
      if (step.kind === "done") return found;
      if (step.kind === "fetch") {
        const asked = (relay = relays[step.relay] ?? "");
        const asking = step.rounds.map((round) => askRelay(asked, BigInt(round)));
        for (const answer of await Promise.all(asking)) {
          if (!answer) continue;
          signatures.set(Number(answer.round), answer);
          succeeded.push(Number(answer.round));
        }
        continue;
      }
      const signed = await this.verify(step.rounds.flatMap((round) => signatures.get(round) ?? []));
      found.push(...signed);
      succeeded = signed.map(({ round }) => Number(round));
      if (signed.length > 0) this.relays = [...new Set([relay, ...relays])];
    }
  }

  /** Those that the beacon accepts, in one call. Only one that fails alone is surely false. */
  async verify(claims: RelayAnswer[]): Promise<SignedRound[]> {
    const { read, view } = this.#contract;
    const alone = ({ round, signature }: RelayAnswer): Promise<Hex | undefined> =>
      read("verify", [round, signature]).catch((error: unknown) => {
        if (revertOf(error)?.errorName === "InvalidSignature") return undefined;
        throw error;
      });
    const views = claims.map(({ round, signature }) => view("verify", [round, signature]));
    const outputs = await (claims.length > 1
      ? tryMulticall(this.#node, views)
      : Promise.all(claims.map(alone)));
    return claims.flatMap((claim, place) => {
      const randomness = outputs[place];
      return randomness ? { ...claim, randomness } : [];
    });
  }
}
