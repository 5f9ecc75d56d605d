// What the player does on the site.

import { parseEther } from "viem";
import { IDLE, LEAD_SECONDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { runInPage } from "../support";
import { showsOpenSeason, untilClose } from "./game-pages";
import type { Job } from "./jobs";
import type { Step, Table } from "./table";
import { crewOf, minersOf, moneyOf, purseOf, type Worker } from "./truth";
import { begin, isFree } from "./wallet-steps";
import { ASSETS, DUNGEONS, eth, panel, RARITIES, short, TASKS, WORDS } from "./words";

const exactly = (name: string): RegExp => new RegExp(`^${name}$`);

const covers = (purse: readonly bigint[], cost: readonly number[]): boolean =>
  cost.every((amount, item) => (purse[item] ?? 0n) >= amount);

async function wander(table: Table): Promise<string> {
  const { dice, truth, accounts, tab } = table;
  const owned = accounts.flatMap((account) => minersOf(truth, account));
  const known = [truth.miners.slice(-20), truth.wins.map(({ tokenId }) => ({ id: tokenId }))];
  const own = dice.pick(owned)?.id ?? 1;
  const paths = [
    ...["", "stats", "miners"].flatMap((path) => [path, path]),
    ...known.map((some) => `miner/${dice.pick<{ id: number | bigint }>(some)?.id ?? 1}`),
    ...["miner", "expeditions", "training"].map((page) => `${page}/${own}`),
    `miners/${dice.pick(accounts)}`,
    "play",
    "expeditions",
    "training",
    "guide",
  ];
  // Until each has been seen, the pages come in turn.
  const unseen = paths.find((path) => !table.happened.has(`on ${path.replace(/\/.*/, "/")}`));
  await tab.go(unseen ?? dice.pick(paths) ?? "");
  return `${tab.name} to #/${tab.path}`;
}

async function mint(table: Table): Promise<string | undefined> {
  const { dice, tab, truth } = table;
  if (!isFree(table, "mint")) return undefined;
  await tab.go("play");
  await table.compare();
  if ((await tab.texts("main .arriving")).length > 0) {
    await table.pass(2 * LEAD_SECONDS);
    await table.compare();
  }
  await tab.pressIfThere(/^(Mine another|Drop this nonce|Back)$/);
  const item = dice.between(0, 3);
  await tab.press(/^/, `.classes label:nth-of-type(${dice.between(1, 4)})`);
  await tab.press(/^/, `.items label:nth-of-type(${item + 1})`);
  await tab.press(/^Start mining$/);
  const label = `Mint a ${WORDS}, for ${eth(await truth.game.mintPrice([item]))}`;
  return begin(table, { kind: "mint", subject: "mint", label });
}

async function claim(table: Table): Promise<string | undefined> {
  const { dice, tab, truth, me } = table;
  const { id } =
    dice.pick(
      minersOf(truth, me).filter((it) => moneyOf(truth, it.id) && isFree(table, `claim ${it.id}`)),
    ) ?? {};
  if (!id) return undefined;
  const isListed = dice.oneIn(2);
  await tab.go(isListed ? "miners" : `miner/${id}`);
  await tab.press(/^Claim ETH$/, isListed ? panel(`Miner #${id} `) : ".columns");
  const label = `Claim Miner #${id}'s prize`;
  return begin(table, { kind: "claim", subject: `claim ${id}`, id, label });
}

async function sponsor(table: Table): Promise<string | undefined> {
  const { dice, tab, truth } = table;
  if (!showsOpenSeason(truth) || !isFree(table, "gift")) return undefined;
  const typed = `0.${dice.between(1, 9_999_999)}`;
  await tab.go("");
  if ((await tab.texts(".sponsor form")).length === 0) await tab.press(/^Sponsor this season$/);
  await tab.enter(".sponsor input", typed);
  await tab.press(exactly(`Give ${eth(parseEther(typed))}`));
  const label = `Give ${eth(parseEther(typed))} to the pot`;
  return begin(table, { kind: "gift", subject: "gift", label });
}

async function endSeason(table: Table, button: string, label: string): Promise<string | undefined> {
  if (!isFree(table, "season")) return undefined;
  await table.tab.go("");
  await table.tab.press(exactly(button));
  return begin(table, { kind: "other", subject: "season", label });
}

interface Order {
  label: string;
  button: RegExp;
  scope?: string;
  kind?: Job["kind"];
}

/** A step on the page of one of the Miners for which `orderFor` has an order. */
const working = (
  page: string,
  orderFor: (worker: Worker, purse: readonly bigint[], table: Table) => Promise<Order | false>,
): Step["take"] =>
  async function take(table) {
    const { dice, tab, truth, me } = table;
    const [crew, purse] = await Promise.all([crewOf(truth, me), purseOf(truth, me)]);
    // The newest may have died in a round that is not sealed, which takes a longer job.
    const isNew = ({ id }: Worker): boolean => id + 46 > truth.onChain.sealedSupply;
    for (const worker of dice.shuffle(crew, (one) => (isNew(one) ? 4 : 1))) {
      const { id } = worker;
      const subject = `${page}/${id}`;
      const order = isFree(table, subject) && (await orderFor(worker, purse, table));
      if (!order) continue;
      await tab.go(subject);
      await table.compare();
      await tab.press(order.button, order.scope);
      return begin(table, { kind: order.kind ?? "other", subject, id, label: order.label });
    }
    return undefined;
  };

const collecting = (id: number, what: string): Order => ({
  kind: "collect",
  label: `Collect Miner #${id}'s ${what}`,
  button: /^Collect$/,
  scope: ".activity",
});

async function leadCrew(table: Table, isOnlyCollect: boolean): Promise<string | undefined> {
  const { dice, tab, truth, me, now } = table;
  const duties = (await crewOf(truth, me)).map(({ duty }) => duty);
  const isAnyReady = duties.some(({ state }) => state === "Ready");
  const idle = duties.filter(({ state, coolsUntil }) => state === "Idle" && coolsUntil <= now);
  if (!isFree(table, "crew") || !(isAnyReady || (idle.length > 0 && !isOnlyCollect)))
    return undefined;
  await tab.go(dice.pick(["expeditions", "miners"]));
  await table.compare();
  const task = isAnyReady && dice.oneIn(2) ? -1 : dice.between(0, 3);
  await tab.enter("main select", String(task));
  const sendLabel = isAnyReady
    ? "Collect all and send out again"
    : `Send out ${idle.length} Miner${idle.length > 1 ? "s" : ""}`;
  const label = isOnlyCollect ? "Only collect" : sendLabel;
  await tab.press(exactly(label));
  return begin(table, { kind: "crew", subject: "crew", label });
}

export const PLAYER_STEPS: Step[] = [
  { name: "go to a page", weight: 16, take: wander },
  { name: "mint", weight: 3, take: mint },
  { name: "claim", weight: 5, take: claim },
  { name: "sponsor", weight: 2, take: sponsor },
  { name: "collect all", weight: 5, take: (table) => leadCrew(table, false) },
  { name: "only collect", weight: 2, take: (table) => leadCrew(table, true) },
  {
    name: "close a season",
    weight: 20,
    take: async (table) =>
      untilClose(table.truth) > 0
        ? undefined
        : endSeason(table, "Close the season", `Close season ${table.truth.seasons.length + 1}`),
  },
  {
    name: "seal a finale",
    weight: 3,
    async take(table) {
      const { onChain, books } = table.truth;
      if (onChain.finales === books.finales) return undefined;
      return endSeason(table, "Seal the finale", `Seal season ${onChain.finales + 1n}'s finale`);
    },
  },
  {
    name: "start a task",
    weight: 3,
    take: working("expeditions", async ({ id, duty }, _, { dice }) => {
      const task = dice.pick(TASKS);
      const label = `Send Miner #${id} on ${task}`;
      return duty.state === "Idle" && { label, button: exactly(`Start ${task}`) };
    }),
  },
  {
    name: "collect",
    weight: 3,
    take: working(
      "expeditions",
      async ({ id, duty }) =>
        duty.state === "Ready" && collecting(id, duty.endsAt ? "task" : "draw"),
    ),
  },
  {
    name: "upgrade",
    weight: 2,
    take: working("expeditions", async ({ id, duty }, purse, { dice, truth }) => {
      const asset = dice.between(0, 3);
      const rarity = (duty.rarities[asset] ?? 0) + 1;
      const isOffered = duty.action === IDLE && rarity < RARITIES.length;
      if (!isOffered || !covers(purse, await truth.expeditions.upgradeCost([asset, rarity])))
        return false;
      const label = `Upgrade Miner #${id}'s ${ASSETS[asset]} to ${RARITIES[rarity]}`;
      return { label, button: exactly(`Upgrade ${ASSETS[asset]}`) };
    }),
  },
  {
    name: "draw",
    weight: 2,
    take: working("expeditions", async ({ id, duty }, purse) => {
      const order = { label: `Draw for Miner #${id}`, button: /^Spend a ticket$/ };
      return duty.action === IDLE && !!purse.at(-1) && order;
    }),
  },
  {
    name: "train",
    weight: 3,
    take: working("training", async ({ id, hero }, purse, { dice, truth }) => {
      const dungeon = dice.between(0, 3);
      const { cost } = await truth.training.getDungeon([dungeon]);
      const label = `Train Miner #${id} in the ${DUNGEONS[dungeon]}`;
      const scope = `li[aria-label="${DUNGEONS[dungeon]}"]`;
      return hero.round === 0n && covers(purse, cost) && { label, button: /^Train:/, scope };
    }),
  },
  {
    name: "collect a training",
    weight: 3,
    take: working("training", async ({ id, hero }) => hero.isBack && collecting(id, "training")),
  },
  {
    name: "switch account",
    weight: 10,
    async take({ wallet, accounts, tabs }) {
      wallet.address = accounts[wallet.address === accounts[0] ? 1 : 0];
      const announce = (detail: string[]): boolean =>
        dispatchEvent(new CustomEvent("test:accountsChanged", { detail }));
      for (const { page } of tabs) await runInPage(page, announce, [wallet.address]);
      return `to ${short(wallet.address)}`;
    },
  },
  { name: "switch tab", weight: 8, take: async ({ tabs }) => `to ${tabs.reverse()[0]?.name}` },
  {
    name: "reload",
    weight: 2,
    async take({ tab }) {
      await tab.page.reload();
      return tab.name;
    },
  },
  {
    name: "dismiss the news",
    weight: 2,
    async take(table) {
      if (!(await table.tab.pressIfThere(/^Got it$/, ".news"))) return undefined;
      table.newsOf(table.me).dismiss();
      return "all of it";
    },
  },
];
