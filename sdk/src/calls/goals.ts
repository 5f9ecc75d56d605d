// Reads what the rules need to know of the Miners in a wish.

import type { Address } from "viem";
import { IDLE, NO_ROUND_YET, STATUS_IDS, TASK } from "../generated/constants.js";
import type {
  JobClaimant,
  JobGoal,
  JobOpenAction,
  JobRest,
  JobWorker,
} from "../generated/protocol.js";
import { hasBatches } from "../earlier/block-hashes.js";
import { purseOf } from "../expansions/expeditions.js";
import type { Game } from "../game.js";
import { Problem } from "../problems.js";
import { claimable, winOf } from "../seasons/standing.js";
import type { ListedMiner } from "../tokens/cache.js";
import { ownersOf } from "../tokens/holdings.js";
import type { PlannedWish, Wish } from "./wish.js";

/** As the view has them, with their owners of now. */
async function minersOf(game: Game, ids: number[]): Promise<ListedMiner[]> {
  const [listed, owners] = await Promise.all([game.tokenCache.listed(ids), ownersOf(game, ids)]);
  return listed.flatMap((miner) => {
    const owner = owners.get(miner.id);
    return owner ? [{ ...miner, owner }] : [];
  });
}

async function minerOf(game: Game, id: number): Promise<ListedMiner> {
  const [miner] = await minersOf(game, [id]);
  if (!miner)
    throw new Problem("other", `There is no Miner #${id}`, "Check its number.", {
      kind: "noSuchMiner",
    });
  return miner;
}

function claimantOf(game: Game, { id, owner, status }: ListedMiner, sender: Address): JobClaimant {
  const { coming, held } = game.head.peek().stakes;
  const last = coming.findLast((win) => win.id === id || win.secondId === id);
  return {
    id,
    status: STATUS_IDS[status],
    hasMoney: claimable(game, id) > 0n,
    hasWon: !!winOf(game, id),
    lastRound: last ? Number(last.round) : null,
    isOwn: owner === sender,
    // The site claims only for the account that is connected.
    ownerExpectsEth: false,
    unpaidBefore: [...held.keys()].filter((other) => other < id),
  };
}

const idle = ({ id, owner, status, chamber }: ListedMiner, sender: Address): JobWorker => ({
  id,
  isOwn: owner === sender,
  status: STATUS_IDS[status],
  chamber,
  open: null,
  tasks: 0,
  coolsUntil: 0,
  restedFrom: null,
});

const openAction = (round: bigint, task: number | null = null, endsAt = 0n): JobOpenAction => ({
  task,
  endsAt: Number(endsAt),
  round: round === NO_ROUND_YET ? null : Number(round),
});

async function onExpeditions(
  game: Game,
  miners: ListedMiner[],
  sender: Address,
  rests: JobRest[] = [],
): Promise<JobWorker[]> {
  const { view } = await game.expansions.expeditions();
  const views = miners.map((miner) => ({ miner, ...view("getExpedition", [BigInt(miner.id)]) }));
  const results = await game.readViews(views);
  return views.map((each) => {
    const { action, task, endsAt, round, tasks, coolsUntil } = results.require(each);
    const rest = rests.find((one) => one.id === each.miner.id && one.tasks === tasks);
    return {
      ...idle(each.miner, sender),
      open: action === IDLE ? null : openAction(round, action === TASK ? task : null, endsAt),
      tasks,
      coolsUntil: Number(coolsUntil),
      restedFrom: rest?.task ?? null,
    };
  });
}

async function inTraining(
  game: Game,
  miner: ListedMiner,
  sender: Address,
): Promise<{ worker: JobWorker; isApproved: boolean }> {
  const { expeditions, training } = await game.expansions.training();
  const hero = training.view("getHero", [BigInt(miner.id)]);
  const approval = expeditions.view("isApprovedForAll", [sender, training.address]);
  const results = await game.readViews([hero, approval]);
  // The chain has no hero for a run whose end it has not sealed.
  const round = results.get(hero)?.round;
  const worker = { ...idle(miner, sender), open: round ? openAction(round) : null };
  return { worker, isApproved: results.require(approval) };
}

async function orderGoal(
  game: Game,
  { page, id, order }: Extract<Wish, { kind: "order" }>,
  sender: Address,
): Promise<JobGoal> {
  const [miner, expeditions] = await Promise.all([
    minerOf(game, id),
    game.expansions.expeditions(),
  ]);
  const hero = page === "training" ? await inTraining(game, miner, sender) : undefined;
  const [worker = idle(miner, sender)] = hero
    ? [hero.worker]
    : await onExpeditions(game, [miner], sender);
  const purse = purseOf(expeditions, sender);
  const [iron = 0, silver = 0, gold = 0, gems = 0, tickets = 0] = (await game.readViews([purse]))
    .require(purse)
    // The rules count in 32 bits, and nothing costs more.
    .map(({ amount }) => Math.min(Number(amount), 2 ** 32 - 1));
  return {
    kind: "orders",
    miner: worker,
    orders: [order.kind === "train" ? { ...order, isApproved: !!hero?.isApproved } : order],
    purse: { goods: [iron, silver, gold, gems], tickets },
    usesBlockHashes: !expeditions.rolls.beacon,
  };
}

export async function goalOf(game: Game, wish: PlannedWish, sender: Address): Promise<JobGoal> {
  switch (wish.kind) {
    case "giveRound":
    case "close":
    case "finale":
      return wish;
    case "mint":
      return { kind: "mint", price: String(game.mintPrice(wish.attempt.choices.item)), count: 1 };
    case "claim":
      return { kind: "claim", token: claimantOf(game, await minerOf(game, wish.id), sender) };
    case "order":
      return orderGoal(game, wish, sender);
    case "crew": {
      const { rolls, address } = await game.expansions.expeditions();
      const listed = wish.ids.length > 0 ? await minersOf(game, wish.ids) : [];
      return {
        kind: "crew",
        miners: await onExpeditions(game, listed, sender, wish.rests),
        next: rolls.canBegin ? wish.next : "stay",
        usesBlockHashes: !rolls.beacon,
        hasBatches: !!rolls.beacon || (await hasBatches(game, address)),
      };
    }
  }
}
