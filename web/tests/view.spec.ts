// Every page reads one view of the game, with the rounds that are published and not sealed.

import { readFile } from "node:fs/promises";
import { formatEther, zeroAddress } from "viem";
import { MULTICALL3, STATUS_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { Instance } from "@dungeon-miners/sdk/internal/rules/module";
import { expect, figure, heading, INSTANT, press, region, test, visit, winners } from "./support";
import type { Devnet } from "./support/devnet";
import { disguise } from "./support/endpoint";
import { DEAD, EXPLORING } from "./support/player";

const RULES_WASM = new URL("../../sdk/wasm/rules.wasm", import.meta.url);

const eth = (wei: bigint): string => `${formatEther(wei)} ETH`;

/** What `look` finds once all that waits is sealed. The chain is left as it was. */
const onceSealed = <T>(devnet: Devnet, look: () => Promise<T>): Promise<T> =>
  devnet.peek(() => devnet.sealAll().then(look));

test.use({ chain: "--difficulty 1" });

test.describe("through an endpoint and a relay that fail", () => {
  test.use({ faults: {} });

  test("every page says that no relay answers and what it lacks, and then shows the escape", async ({
    page,
    devnet,
    endpoint,
  }) => {
    let wins = await devnet.wins();
    while (wins.length === 0) {
      await devnet.mintUnsealed(50);
      wins = await onceSealed(devnet, () => devnet.wins());
    }
    await devnet.skipToRound();
    await devnet.skipToRound();
    await endpoint.setRelay(["unavailable"]);
    const [id, notice] = [wins[0]?.tokenId, region(page, "Out of date")];

    await page.goto("");
    await expect(notice).toContainText("No relay of the beacon answers");
    await expect(notice).toContainText("may be out of date: it shows the game before its first");
    const inside = region(page, "In the dungeon now");
    await expect(inside).toContainText(
      `${await devnet.game.read.totalSupply()} arriving. That may`,
    );
    await expect(inside).not.toContainText("Nobody");
    for (const path of ["stats", `miners/${devnet.account(9)}`, `miner/${id}`]) {
      await page.goto(`#/${path}`);
      await expect(notice).toBeVisible();
    }

    await endpoint.setRelay([]);
    await expect(figure(page, "Its owner can claim")).toHaveText(eth(wins[0]?.claimable ?? 0n));
    await expect(heading(page, "Escaped")).toBeVisible();
    await expect(notice).toBeHidden();

    await endpoint.set({ isDown: true });
    await expect(page.getByRole("alert")).toContainText(/shows the game at block \d+, .* ago/);
  });
});

test("a living Miner's chance and chambers move with each round, after its last mint too", async ({
  page,
  devnet,
}) => {
  const { read } = devnet.game;
  const rules = await Instance.of(await WebAssembly.compile(await readFile(RULES_WASM)));
  const [curve, chambers] = [await read.curve(), [43, 44, 45]];
  const chancesOf = async (id: bigint): Promise<(string | undefined)[]> => {
    const tokens = await read.getTokens([id, 47n]);
    return chambers.map((chamber) => {
      const run = { curve, firstId: Number(id), tokens: tokens.slice(0, chamber + 1), closes: [] };
      const odds = rules.ask("escapeChance", { run });
      if (!odds) return undefined;
      const chance = odds.escaped / odds.runs;
      if (chance > 0.99 || chance < 0.001) return chance > 0.99 ? "over 99%" : "under 0.1%";
      return `${(100 * chance).toPrecision(2)}%`;
    });
  };
  // It takes a Miner in chamber 43 that lives through two more, which change its chance.
  let [id, chances] = [0n, [] as (string | undefined)[]];
  while (chances.includes(undefined) || new Set(chances).size < 2) {
    await devnet.sealAll();
    await devnet.mintMany(1);
    const supply = await read.totalSupply();
    const first = supply > 43n ? supply - 43n : 1n;
    const living = (await read.getMiners([first, 44n])).map(({ status }) => status === EXPLORING);
    id = first + BigInt(living.indexOf(true));
    await devnet.mintMany(Number(id + 43n - supply));
    if ((await read.getMiner([id])).status !== EXPLORING) continue;
    for (let mints = 0; mints < 3; mints += 1) {
      await devnet.mintUnsealed(1);
      await devnet.skip(6);
    }
    chances = await onceSealed(devnet, () => chancesOf(id));
  }

  // The relay publishes the rounds one at a time.
  let published = 0n;
  await page.route(`${devnet.relay}/**`, (route) =>
    BigInt(route.request().url().split("/").at(-1) ?? "") <= published
      ? route.fallback()
      : route.fulfill({ status: 404 }),
  );
  await devnet.skipToRound();
  await page.goto(`#/miner/${id}`);
  for (const [step, chamber] of chambers.entries()) {
    published = await read.roundOf([id + BigInt(chamber)]);
    await expect(figure(page, "Chambers to go")).toHaveText(String(46 - chamber));
    await expect(figure(page, "Chance of escape")).toHaveText(chances[step] ?? "");
  }
});

test("a Miner that died in an unsealed round has its hero, in every list too", async ({
  page,
  devnet,
  wallet,
}) => {
  await devnet.mintUnsealed(24, wallet.address);
  const { dead, power } = await onceSealed(devnet, async () => {
    const miners = await devnet.game.read.getMiners([1n, 24n]);
    const ids = miners.flatMap(({ status }, place) => (status === DEAD ? [BigInt(place + 1)] : []));
    return {
      dead: ids,
      power: await Promise.all(ids.map((id) => devnet.training.read.powerOf([id]))),
    };
  });
  await devnet.skipToRound();
  await devnet.skipToRound();

  await visit(page, "miners");
  await expect(figure(page, "Idle")).toHaveText(String(dead.length));
  await page.goto("#/training");
  await expect(page.locator(".card")).toContainText(
    power.toReversed().map((each) => `Free to trainPower ${each}`),
  );
  await page.goto(`#/training/${dead[0]}`);
  await expect(figure(page, "Power")).toHaveText(String(power[0]));
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await devnet.game.read.sealedSupply()).toBe(0n);
});

test("Stats counts 31 unclaimed prizes and 3 arriving Miners, and its totals add up", async ({
  page,
  devnet,
}) => {
  for (let seasons = 0; seasons < 31; seasons += 1) {
    await devnet.mintUnsealed(1);
    await devnet.closeSeason();
    // After 60 days behind, a mint would get no round.
    if (seasons % 15 === 0) await devnet.sealAll();
  }
  await devnet.mintUnsealed(3);
  await page.route(`${devnet.relay}/**`, (route) => route.abort());
  const miners = await devnet.game.read.getMiners([1n, 34n]);

  await page.goto("#/stats");
  await expect(figure(page, "Minted")).toHaveText("34");
  await expect(figure(page, "Arriving")).toHaveText("3");
  for (const [name, id] of Object.entries(STATUS_IDS)) {
    const total = miners.filter(({ status }) => status === id).length;
    await expect(figure(page, name)).toHaveText(String(total));
  }
  await expect(figure(page, "Unclaimed")).toHaveText("1.86 ETH");
  await expect(figure(page, "Still to win")).toHaveText("0.18 ETH");
  await expect(region(page, "Winners")).toContainText("31 prizes so far, 31 unclaimed.");
  for (let pages = 1; pages < 7; pages += 1) await press(page, "Show older");
  await expect(winners(page).filter({ hasText: "Unclaimed" })).toHaveCount(31);

  await devnet.give(1n, devnet.account(3));
  await expect(winners(page).last()).toContainText(devnet.account(3).slice(0, 6));
});

test.describe("an instant game with many claims", () => {
  test.use({ chain: `--difficulty 1 --premint 900 ${INSTANT}`, faults: {} });

  test("Stats lists every escapee that has yet to claim, and older claims are read once", async ({
    page,
    devnet,
    endpoint,
  }) => {
    let escapees = await devnet.winners();
    while (escapees.length < 6) escapees = [...escapees, await devnet.mintUntilEscape()];
    await page.goto("#/stats");
    const waiting = region(page, "Yet to claim");
    await expect(waiting).toContainText("6 escapees yet to claim.");
    await waiting.getByRole("button", { name: "Older" }).click();
    await expect(waiting).toContainText(`Miner #${escapees[0]} has escaped`);

    await expect(winners(page)).toHaveCount(5);
    for (const rows of [10, 15]) {
      await endpoint.tally();
      await press(page, "Show older");
      await expect(winners(page)).toHaveCount(rows);
      expect((await endpoint.tally()).logs).toBe(5);
    }
  });
});

test.describe("Home", () => {
  test.use({ chain: "--difficulty 1 --premint 40" });

  test("keeps the focus on a Miner across mints, and tells nothing of the expansions", async ({
    page,
    devnet,
  }) => {
    const { read } = devnet.game;
    await page.goto("");
    const fallen = region(page, "Lately fallen").locator(".card");
    await expect(fallen).toHaveCount(6);
    const miner = page.getByRole("link", { name: /^Miner #40,/ });
    await miner.focus();
    for (let chamber = 1; chamber <= 2; chamber += 1) {
      await devnet.mint();
      if ((await read.getMiner([40n])).status === DEAD) break;
      await expect(miner).toHaveAccessibleName(new RegExp(`chamber ${chamber},`));
      await expect(miner).toBeFocused();
    }
    await devnet.mintMany(46);
    await expect(page.locator(".dungeon")).toBeFocused();
    await expect(fallen.filter({ hasText: /Idle|Power/ })).toHaveCount(0);

    await page.goto(`#/miners/${zeroAddress}`);
    await expect(page.getByText("the zero address, which can never hold a Miner")).toBeVisible();
    await expect(page.getByRole("alert")).toBeHidden();
  });

  test("counts down by the present time on an idle chain without Multicall3", async ({
    page,
    devnet,
  }) => {
    // A dev chain's clock is its own, and has nothing to do with this computer's.
    await disguise(page, devnet);
    await devnet.request("anvil_setCode", [MULTICALL3, "0x"]);
    const { timestamp } = await devnet.client.getBlock();
    // The page allows for a computer whose clock is a minute fast.
    await page.clock.setSystemTime(1000 * (Number(timestamp) + 2 * 86_400 + 61));
    await page.goto("");
    await expect(figure(page, "Finale in")).toHaveText(/^23:5\d:\d\d$/);
  });
});
