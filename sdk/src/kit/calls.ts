// The planner's steps, as transactions for any wallet.

import type { Address, Chain, Hex } from "viem";
import { NO_RELAY } from "../beacon/rounds.js";
import { estimate } from "../calls/estimate.js";
import type { Plan } from "../calls/plan.js";
import { callOf } from "../calls/steps.js";
import type { PlannedWish } from "../calls/wish.js";
import type { Game } from "../game.js";
import { CHAIN_TITLES } from "../generated/constants.js";
import type { ClassName, GenderName, ItemName } from "../generated/protocol.js";
import { ask, type Choices } from "../rules.js";
import { withGameErrors } from "./errors.js";
import { allNames, idOf } from "./names.js";

/** What `sendTransaction` takes, in viem and in wagmi. */
export interface Call {
  /** With these two, viem and wagmi refuse to send from a wallet that is on another chain. */
  chain: Chain;
  chainId: number;
  to: Address;
  data: Hex;
  value: bigint;
  /** It has room for what others may seal first, which a wallet's own estimate lacks. */
  gas: bigint;
}

/** By default, the first of each: a male Warrior with no item. */
export interface MintChoices {
  class?: ClassName | undefined;
  gender?: GenderName | undefined;
  item?: ItemName | undefined;
}

export interface NonceOptions {
  /** Who will send the mint. The nonce is no use to anyone else. */
  account: string;
  /** Stops the search, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** The hashes tried so far. A search takes `difficulty` on average. */
  onProgress?: ((hashes: number) => void) | undefined;
}

/** A nonce that has been found, as plain JSON. The game takes it once, so no retry pays twice. */
export interface Work {
  account: Address;
  nonce: Hex;
  /** The first token that it can mint. In an instant game, the only one. */
  tokenId: number;
  /** How many mints the account had made. An instant game has no turns. */
  turn?: number | undefined;
}

export function choicesOf(choices: MintChoices): Choices {
  const { classes, genders, items } = allNames();
  const id = (what: keyof MintChoices, names: string[]): number =>
    choices[what] === undefined ? 0 : idOf(what, names, choices[what]);
  return { classId: id("class", classes), gender: id("gender", genders), item: id("item", items) };
}

/** Only the id matters to a wallet that has an endpoint of its own. */
const chainWith = (id: number): Chain => ({
  id,
  name: CHAIN_TITLES[id] ?? `Chain ${id}`,
  nativeCurrency: { name: "Ether", symbol: "ETH", decimals: 18 },
  rpcUrls: { default: { http: [] } },
});

export interface Planned {
  from: Address;
  wish: PlannedWish;
  plan: Plan;
}

/** The job is planned once, so no step comes twice. Each is tried when it is asked for. */
export async function* callsOf(
  game: Game,
  planned: () => Promise<Planned>,
): AsyncGenerator<Call, void> {
  const { from, wish, plan } = await withGameErrors(planned);
  for (const step of plan.steps) {
    yield await withGameErrors(async () => {
      const call = await callOf(game, wish, step, "");
      if (!call) throw NO_RELAY;
      const { to, data, value = 0n } = call;
      await game.node.advance();
      const { gas } = await estimate(game, { from, to, data, value });
      const limit = ask("gasLimit", { estimate: Number(gas), margin: Number(step.gasMargin) });
      const { chainId } = game.settings;
      return { chain: chainWith(chainId), chainId, to, data, value, gas: BigInt(limit) };
    });
  }
}
