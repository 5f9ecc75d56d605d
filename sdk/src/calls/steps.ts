// From a step of a plan to the call that makes it.

import type { Hex } from "viem";
import { plural } from "../text.js";
import { NO_TASK } from "../generated/constants.js";
import type { JobCall, JobCrewOrder, JobStep } from "../generated/protocol.js";
import { ask } from "../rules.js";
import { earlierAt } from "../earlier/block-hashes.js";
import type { Game } from "../game.js";
import { kindOf } from "../kinds.js";
import type { Call, Seals } from "./call.js";
import type { PlannedWish } from "./wish.js";

/** What a step is called, if it only makes way for a later one. */
export function preparationOf(call: JobCall): string | undefined {
  if (call.kind === "seal") return "Seal the oldest rounds";
  if (call.kind === "giveRound") return "Seal the newest Miner";
  if (call.kind === "approve") return "Approve training";
  if (call.kind === "payEarlier") return `Pay Miner #${call.id}'s owner`;
  return call.kind === "fixRound" ? `Give Miner #${call.id} a round` : undefined;
}

function batchLabel(orders: JobCrewOrder[]): string {
  const back = orders.filter(({ collects }) => collects).length;
  const sent = orders.filter(({ task }) => task !== null).length;
  if (back === 0) return `Send out ${plural(sent, "Miner")}`;
  return `Collect for ${plural(back, "Miner")}${sent > 0 ? `, and send out ${sent}` : ""}`;
}

async function spell(
  game: Game,
  wish: PlannedWish,
  step: JobCall,
  seals: Seals,
  label: string,
): Promise<Call> {
  const { calls } = kindOf(game);
  const { expansions } = game;
  const [rounds, signatures] = seals;
  const id = BigInt("id" in step ? step.id : 0);
  if (step.kind === "mint" && wish.kind === "mint") return calls.mint(game, seals, wish.attempt);
  if (step.kind === "claim" && wish.kind === "claim") {
    return calls.claim(game, seals, wish.id, wish.isAlone);
  }
  if (step.kind === "seal") return calls.seal(game, seals);
  if (step.kind === "giveRound") return game.call(label, "seal", []);
  if (step.kind === "payEarlier") return game.call(label, "claimFor", [id]);
  if (step.kind === "close") return game.call(label, "closeSeason", []);

  const { call, rolls, address } = await expansions.expeditions();
  const contracts = "page" in wish && wish.page === "training" && (await expansions.training());
  // The two contracts have these functions alike.
  const to = contracts ? contracts.training.address : address;
  if (step.kind === "fixRound") return { ...call(label, "fixRound", [id]), to };
  if (step.kind === "collect") {
    return rolls.beacon
      ? { ...call(label, "collectWith", [id, signatures[0] ?? "0x"]), to }
      : earlierAt(game, to).call(label, "collect", [id]);
  }
  if (step.kind === "approve") return call(label, "setApprovalForAll", [to, true]);
  if (step.kind === "start") return call(label, "startTask", [id, step.task]);
  if (step.kind === "draw") return call(label, "draw", [id]);
  if (step.kind === "upgrade") return call(label, "upgrade", [id, step.asset, step.rarity]);
  if (step.kind === "train" && contracts && wish.order.kind === "train") {
    return contracts.training.call(label, "train", [id, step.dungeon, BigInt(wish.order.state)]);
  }
  if (step.kind !== "batch") throw new Error(`a ${wish.kind} has no step ${step.kind}`);
  const signatureOf = ({ round }: JobCrewOrder): Hex =>
    signatures[rounds.indexOf(BigInt(round ?? 0))] ?? "0x";
  return call(label, "collectAndStart", [
    step.orders.map((order) => BigInt(order.id)),
    step.orders.map(({ task }) => task ?? NO_TASK),
    step.orders.map(signatureOf),
  ]);
}

/** `label` is the whole job's. It gives nothing while a round of the step is still to come. */
export async function callOf(
  game: Game,
  wish: PlannedWish,
  step: JobStep,
  label: string,
): Promise<Call | undefined> {
  const rounds = step.rounds.map(BigInt);
  const signed = rounds.length > 0 ? await (await game.beacon()).signedPrefix(rounds) : [];
  if (signed.length < rounds.length) return undefined;
  const { hasSeasons } = kindOf(game);
  const signatures = signed.map(({ signature }) =>
    ask("signatureToSend", { signature, hasSeasons }),
  );
  const seals = [rounds, signatures as Hex[]] as const;
  return {
    ...(await spell(game, wish, step.call, seals, label)),
    label: step.call.kind === "batch" ? batchLabel(step.call.orders) : label,
    value: BigInt(step.value),
    gasMargin: BigInt(step.gasMargin),
  };
}
