// What My Miners, Expeditions and Training must show.

import type { Address } from "viem";
import { DRAW, IDLE, TASK } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  crewOf,
  type Duty,
  dutyOf,
  finaleOf,
  heroOf,
  isOver,
  type Miner,
  minerOf,
  minersOf,
  moneyOf,
  purseOf,
  type Truth,
  winOf,
  type Worker,
} from "./truth";
import {
  about,
  ANY,
  ASSETS,
  type Check,
  clock,
  count,
  DUNGEONS,
  eth,
  ITEMS,
  lootOf,
  nameOf,
  panel,
  phrase,
  plural,
  quantity,
  RARITIES,
  relicName,
  statusOf,
  TASKS,
  who,
  WORDS,
} from "./words";

export type Expansion = "expeditions" | "training";

const CARDS_A_PAGE = 24;

const moment = (time: number | bigint): string =>
  new Date(1000 * Number(time))
    .toLocaleString("en", { weekday: "short", hour: "numeric", minute: "2-digit" })
    .replace(/\s/g, " ");

const dutyLine = ({ state, readyAt, coolsUntil }: Duty): string =>
  ({
    Ready: "Ready to collect",
    Out: `Out until ${moment(readyAt)}`,
    Cooling: `Cooling until ${moment(coolsUntil)}`,
    Idle: "Idle",
  })[state];

/** Those with something to collect come first. */
function cards(crew: Worker[], page: Expansion): RegExp[] {
  const isTraining = page === "training";
  const rank = ({ duty, hero }: Worker): number =>
    Number(isTraining ? hero.isBack : duty.state === "Ready");
  return crew
    .toSorted((a, b) => rank(b) - rank(a))
    .slice(0, CARDS_A_PAGE)
    .map(({ duty, hero, ...miner }) =>
      phrase(
        nameOf(miner),
        statusOf(miner),
        !isTraining && dutyLine(duty),
        hero.round > 0n && (hero.isBack ? "Training to collect" : "In training"),
        hero.round === 0n && isTraining && "Free to train",
        `Power ${count(hero.power)}`,
      ),
    );
}

async function wealth(truth: Truth, owner: Address): Promise<Check> {
  const purse = await purseOf(truth, owner);
  const lines = purse.map((amount, item) => `${ITEMS[item]} ${quantity(item, amount)}`);
  return about("resources")(".wealth > div", ...lines);
}

async function crewChecks(truth: Truth, me: Address, crew: Worker[]): Promise<Check[]> {
  const [check, box] = [about("the crew"), panel("Your expeditions")];
  if (crew.length === 0) return [check(box)];
  const figures = ["Ready", "Out", "Cooling", "Idle"].map(
    (state) => `${state} ${crew.filter(({ duty }) => duty.state === state).length}`,
  );
  return [check(`${box} .figures > div`, ...figures), await wealth(truth, me)];
}

export async function myMiners(truth: Truth, me: Address, owner: Address): Promise<Check[]> {
  const [check, all] = [about("My Miners"), minersOf(truth, owner)];
  const [living, crew] = [all.filter((miner) => !isOver(miner)), await crewOf(truth, owner)];
  const hasOwnPrize = ({ id }: Miner): number => Number(winOf(truth, id)?.isClaimed === false);
  const prizes = all
    .filter(({ id }) => moneyOf(truth, id) > 0n)
    .sort((a, b) => hasOwnPrize(b) - hasOwnPrize(a))
    .map((miner) => {
      const finale = finaleOf(truth, miner.id);
      const feat = finale ? `won season ${finale}'s finale` : "has escaped";
      return phrase(
        `Miner #${miner.id} ${hasOwnPrize(miner) ? feat : "drew a second prize"}`,
        `It can claim ${eth(moneyOf(truth, miner.id))}.`,
        WORDS,
        owner === me && "Claim ETH",
      );
    });
  const list = (title: string, size: number, lines: RegExp[]): Check[] => [
    check(`${panel(title)} > h2`, size > 0 && `${title}: ${plural(size, "Miner")}`),
    check(`${panel(title)} .card`, ...lines.slice(0, CARDS_A_PAGE)),
  ];
  const inside = living.map((miner) => phrase(nameOf(miner), statusOf(miner)));
  return [
    about("a prize to claim")("main > section.prize", ...prizes),
    ...list("In the dungeon", living.length, inside),
    ...list("Run over", crew.length, cards(crew, "expeditions")),
    ...(await crewChecks(truth, me, owner === me ? crew : [])),
  ];
}

export async function picker(truth: Truth, me: Address, page: Expansion): Promise<Check[]> {
  const crew = await crewOf(truth, me);
  return [
    about(`the list for ${page}`)("main .card", ...cards(crew, page)),
    ...(await crewChecks(truth, me, page === "expeditions" ? crew : [])),
  ];
}

const OPEN_ACTION = ".activity > section:not([aria-label=Collected])";

async function expedition(truth: Truth, me: Address, { id, owner }: Miner): Promise<Check[]> {
  const { now, expeditions } = truth;
  const check = about("an expedition");
  const [duty, relics] = await Promise.all([
    dutyOf(truth, id),
    expeditions.relicsReceived([owner, 0n]),
  ]);
  const { action, task, round, rarities, tasks, state } = duty;
  const isKnown = action !== IDLE && truth.timeOf(round) <= now;
  const loot =
    isKnown &&
    (action === TASK || owner !== me) &&
    lootOf(await expeditions.outcomeWith([BigInt(id), await truth.signatureOf(round)]));
  const left = Number(action === TASK ? duty.endsAt : duty.coolsUntil) - now;
  return [
    check(
      `${OPEN_ACTION} > h2`,
      action === TASK && `${left > 0 ? "Out on" : "Back from"} ${TASKS[task]}`,
      action === DRAW && "A lottery draw",
      state === "Cooling" && "The tools are cooling down",
    ),
    check(
      `${OPEN_ACTION} .countdown:not(.round)`,
      (action === TASK || state === "Cooling") && (left > 0 ? clock(left) : "Done"),
    ),
    check(".brings", loot && phrase("It brings", loot)),
    check(`${OPEN_ACTION} button.gold`, state === "Ready" && owner === me && "Collect"),
    check(".assets h3", ...rarities.map((rarity, asset) => `${RARITIES[rarity]} ${ASSETS[asset]}`)),
    check(
      `${panel("Tasks")} > small`,
      phrase(
        now >= duty.coolsUntil &&
          `The tools cool down after ${plural(10 - (tasks % 10), "more task")}.`,
        "A task brings",
        ANY,
      ),
    ),
    {
      ...check(`${panel("Relics")} .card`),
      // In any order.
      expected: (shown) => {
        const names = relics.map((relic) => phrase(relicName(relic)));
        const placeOf = (name: RegExp): number => shown.findIndex((text) => name.test(text));
        return names.sort((a, b) => placeOf(a) - placeOf(b));
      },
    },
  ];
}

async function training(truth: Truth, me: Address, { id, owner }: Miner): Promise<Check[]> {
  const check = about("a hero");
  const hero = await heroOf(truth, id);
  const isOpen = hero.round > 0n;
  const [attributes, ...appraisals] = await Promise.all([
    truth.training.attributesOf([BigInt(id)]),
    ...(isOpen ? [] : DUNGEONS).map((_, dungeon) => truth.training.appraise([BigInt(id), dungeon])),
  ]);
  const offers = appraisals.map(([, chance, outOf, grade, message]) => {
    const percent = (100n * chance) / outOf;
    return `Train: ${chance > 0n && percent === 0n ? "under 1" : percent}% ${grade} ${message}`;
  });
  return [
    check(`${OPEN_ACTION} > h2`, isOpen && `Training in the ${DUNGEONS[hero.dungeon]}`),
    check(`${OPEN_ACTION} button.gold`, hero.isBack && owner === me && "Collect"),
    check(".might", `Power ${count(hero.power)}`),
    check(".sum", phrase(ANY, `Final stats ${hero.minerPower} Attributes ${attributes}`)),
    check("button.train", ...offers),
  ];
}

export async function workerPage(
  truth: Truth,
  me: Address,
  page: Expansion,
  id: number,
): Promise<Check[]> {
  const [check, miner] = [about("a worker's name"), minerOf(truth, id)];
  if (!isOver(miner)) return [check("main h2", `Miner #${id} is still in the dungeon`)];
  const [purse, own] = await Promise.all([
    wealth(truth, miner.owner),
    (page === "training" ? training : expedition)(truth, me, miner),
  ]);
  const owner = `Owned by ${who(miner.owner, me)}.`;
  return [check(".banner > div:has(h2)", phrase(nameOf(miner), owner, WORDS)), purse, ...own];
}
