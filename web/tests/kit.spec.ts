// The npm package's reads and calls, against the chain's own answers.

import {
  createPublicClient,
  createWalletClient,
  custom,
  defineChain,
  http,
  parseEther,
} from "viem";
import { mainnet } from "viem/chains";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import {
  DEFAULT_LULL,
  DEV_CHAIN_ID,
  STATUS_IDS,
} from "@dungeon-miners/sdk/internal/generated/constants";
import { type Call, GameError, openGame } from "@dungeon-miners/sdk/internal/index";
import { deploymentWith, expect, INSTANT, test } from "./support";
import type { Devnet } from "./support/devnet";
import { serve, shell } from "./support/kit";

async function walletOn(devnet: Devnet) {
  const account = privateKeyToAccount(generatePrivateKey());
  await devnet.request("anvil_setBalance", [
    account.address,
    `0x${parseEther("100").toString(16)}`,
  ]);
  const nativeCurrency = { name: "Ether", symbol: "ETH", decimals: 18 };
  const rpcUrls = { default: { http: [devnet.url] } };
  const chain = defineChain({ id: DEV_CHAIN_ID, name: "Devnet", nativeCurrency, rpcUrls });
  const wallet = createWalletClient({ account, chain, transport: http() });
  /** Gives the fee of each call. */
  const send = async (calls: AsyncIterable<Call>): Promise<bigint[]> => {
    const fees = [];
    for await (const call of calls) fees.push(await devnet.fee(await wallet.sendTransaction(call)));
    return fees;
  };
  return { account: account.address, send };
}

/** The code and the message of what `task` fails with. */
const failureOf = (task: Promise<unknown>): Promise<string> =>
  task.then(
    () => "no failure",
    (error: unknown) =>
      error instanceof GameError ? `${error.code}: ${error.message}` : `untyped: ${String(error)}`,
  );

test.describe("a game in progress", () => {
  test.use({ chain: "--difficulty 1 --premint 90" });

  test("local Miners, stories and pictures are the chain's, and a published round counts", async ({
    devnet,
  }, info) => {
    const { read, address } = devnet.game;
    const game = await openGame({ address, rpc: devnet.client });
    await devnet.mintUnsealed(2);
    expect(await game.miner(92)).toMatchObject({ status: "arriving", hash: null });
    await devnet.skipToRound();
    const miners = await game.miners();
    await devnet.sealAll();

    const { classes, genders, items, gear, encounters } = game.names;
    const statuses = new Map(
      Object.entries(STATUS_IDS).map(([name, id]) => [id, name.toLowerCase()]),
    );
    const tokens = await read.getTokens([1n, 100n]);
    const expected = (await read.getMiners([1n, 100n])).map((miner, place) => {
      const { classId, looks: _, ...rest } = miner;
      const [headgear, armor, pants, footwear, weapon] = miner.gear.map((id) => gear[id]);
      const names = {
        class: classes[classId],
        gender: genders[miner.gender],
        item: items[miner.item],
      };
      const token = { id: place + 1, owner: tokens[place]?.owner, hash: tokens[place]?.hash };
      const worn = { headgear, armor, pants, footwear, weapon };
      return { ...rest, ...names, ...token, status: statuses.get(miner.status), gear: worn };
    });
    expect(miners).toMatchObject(expected);

    for (const miner of miners.filter(({ id }) => id % 30 === 1)) {
      const id = BigInt(miner.id);
      expect(miner.picture()).toBe(await read.tokenSVG([id]));
      expect(miner.story().map((chamber) => [chamber.encounter, chamber.miner.hp])).toEqual(
        (await read.getRun([id])).map((chamber) => [
          encounters[chamber.encounter],
          chamber.miner.hp,
        ]),
      );
      const metadata = atob((await read.tokenURI([id])).split(",")[1] ?? "");
      expect(metadata).toContain(`"Hair Colour","value":"${miner.looks.hairColour}"`);
      expect(metadata).toContain(`"value":"${miner.gear.weapon}"`);
    }
    expect(miners.find(({ status }) => status === "dead")?.escapeChance()).toBe(0);
    const shown = await shell(
      info.outputDir,
      '"$DUNGEON_MINERS" show 92 --json --deployment deployment.json',
    );
    expect(JSON.parse(shown)).toMatchObject({ escape_chance: miners.at(-1)?.escapeChance() });
    const blessed = game.startingChance({ class: "Ranger", item: "Ancient Blessing" });
    expect(blessed).toBeGreaterThan(game.startingChance({ class: "Ranger" }));
    expect(game.mintPrice("Ancient Blessing")).toBe(
      await read.mintPrice([items.indexOf("Ancient Blessing")]),
    );

    const owner = await devnet.newcomer();
    await devnet.give(3n, owner);
    expect((await game.miners({ firstId: 3, lastId: 3 }))[0]?.owner).toBe(owner);
    await devnet.give(80n, owner);
    expect((await game.miners({ owner })).map(({ id }) => id)).toEqual([3, 80]);
  });
});

test("a plain viem wallet mints, closes, seals and claims, and each refusal is named", async ({
  devnet,
}) => {
  const game = await openGame({ deployment: devnet.deployment, rpc: http(devnet.url) });
  const { account, send } = await walletOn(devnet);
  expect(await failureOf(send(game.closeCalls({ account })))).toMatch(/^emptySeason/);

  const work = await game.findNonce({ account });
  const choices = { class: "Mage", gender: "Female", item: "Strong Coffee" } as const;
  // A browser's wallet on another chain would send the price to an address with no code.
  const asked: string[] = [];
  const request = async ({ method }: { method: string }) => (asked.push(method), "0x1");
  const elsewhere = createWalletClient({ account, chain: mainnet, transport: custom({ request }) });
  for await (const call of game.mintCalls(work, choices)) {
    await expect(elsewhere.sendTransaction(call)).rejects.toThrow(
      "does not match the target chain",
    );
  }
  expect(asked).toEqual(["eth_chainId"]);
  await send(game.mintCalls(work, choices));
  expect(await game.miner(1)).toMatchObject({ ...choices, owner: account });
  expect(await failureOf(send(game.mintCalls(work, choices)))).toMatch(/^stale/);
  expect(await failureOf(send(game.closeCalls({ account })))).toMatch(/^tooEarly.* allowed from 2/);
  const poor = await game.findNonce({ account: privateKeyToAccount(generatePrivateKey()).address });
  expect(await failureOf(send(game.mintCalls(poor)))).toMatch(/^funds/);

  // No block follows, so only the planner's own estimate knows that the lull is over.
  await devnet.request("evm_increaseTime", [DEFAULT_LULL + 1]);
  expect(await failureOf(send(game.claimCalls({ id: 1, account })))).toMatch(/^noPrize/);
  await send(game.closeCalls({ account }));
  expect(await game.state()).toMatchObject({ supply: 1, season: 2, closesAt: null, prizes: [] });
  await devnet.skipToRound();
  const prize = await game.claimable(1);
  expect(prize).toBe((game.mintPrice() * 3n) / 4n);
  await devnet.peek(async () => {
    const other = await openGame({ deployment: devnet.deployment });
    expect(await send(other.sealCalls({ account }))).toHaveLength(1);
    expect(await devnet.game.read.claimable([1n])).toBe(prize);
    expect(await send(other.sealCalls({ account }))).toHaveLength(0);
  });

  const stranger = { id: 1, account: devnet.account(2) };
  expect(await failureOf(send(game.claimCalls(stranger)))).toMatch(/^notOwner/);
  const before = await devnet.balance(account);
  const [fee = 0n] = await send(game.claimCalls({ id: 1n, account }));
  expect(await devnet.balance(account)).toBe(before + prize - fee);
  expect(await failureOf(send(game.claimCalls({ id: 1, account })))).toMatch(/^alreadyPaid/);
});

test.describe("an instant game", () => {
  test.use({ chain: `${INSTANT} --difficulty 1` });

  test("takes a mint, and bad input is refused with its cause", async ({ devnet, endpoint }) => {
    const { deployment, url: rpc } = devnet;
    const game = await openGame({ deployment: Buffer.from(`\ufeff${deployment}`, "utf16le") });
    const { account, send } = await walletOn(devnet);
    const work = await game.findNonce({ account: account.toLowerCase() });
    await send(game.mintCalls(work, { class: "ranger" as "Ranger" }));
    expect(await game.miner(1)).toMatchObject({ class: "Ranger", status: "exploring" });

    const open = (options: object) => openGame(options as never);
    await endpoint.set({ isDown: true });
    const down = createPublicClient({ transport: http(endpoint.url) });
    const [key, refusal] = ["k3yk3yk3yk3yk3yk3y", "invalid API key k3yk3yk3yk3yk3yk3y"];
    const provider = await serve(async (_, response) =>
      response.end(JSON.stringify({ id: 1, error: { code: -32002, message: refusal } })),
    );
    const keyed = `${provider.url}/v2/${key}`;
    const otherCursor = `1/1:${account}//5:`;
    const failures: [Promise<unknown>, RegExp][] = [
      [open({}), /^badInput: Give a `deployment`/],
      [open({ deployment: "deployment.json" }), /^badInput: .*read or fetch deployment.json/],
      [open({ deployment: { chain_id: 1 } }), /^badInput: .*`game`/],
      [open({ address: "0x12", rpc }), /^badInput: That is not an address/],
      [open({ address: game.address }), /^badInput: No endpoint/],
      [open({ deployment, rpc: 5 }), /^badInput: `rpc` must be/],
      [open({ address: account, rpc }), /^noGame: .*no contract at/],
      [
        open({ address: devnet.training.address, rpc }),
        /^noGame: .*is not a Dungeon Miners game contract.$/,
      ],
      [open({ deployment: deploymentWith(devnet, { chain_id: 5 }) }), /^wrongChain: .*chain 5/],
      [open({ deployment, rpc: down }), /^endpoint: The endpoint failed/],
      [open({ deployment, rpc: keyed }), /^endpoint: .*API key <hidden>/],
      [open({ deployment, rpc: http(keyed) }), /^endpoint: .*API key <hidden>/],
      [open({ deployment, rpc: `htps://host/v2/${key}` }), /^badInput: .*v2\/<hidden>”/],
      [
        game.findNonce({ account: generatePrivateKey() }),
        /^badInput: \D*0x and 40\D*private key.$/,
      ],
      [game.miner(2), /^noSuchMiner: .*#2/],
      [game.miner(1.5), /^badInput: `id`/],
      [game.events({ cursor: "abc" }).next(), /^badInput: .*not an event's cursor/],
      [game.events({ cursor: otherCursor }).next(), /^badInput: The cursor is for the game 1:/],
      [game.events({ fromBlock: -1 }).next(), /^badInput: `fromBlock`/],
      [game.mintCalls(work, { class: "Bard" as never }).next(), /^badInput: .*“Bard”.*Warrior/],
      [game.mintCalls(work).next(), /^stale/],
      [game.closeCalls({ account }).next(), /^noSeasons: This game has no seasons/],
    ];
    const messages = await Promise.all(failures.map(([task]) => failureOf(task)));
    provider.stop();
    expect(messages).toEqual(
      failures.map(([, pattern]): unknown => expect.stringMatching(pattern)),
    );
  });
});

test.describe("a hard game", () => {
  test.use({ chain: "--difficulty 1000000000000000" });

  test("the nonce search lets timers run, reports, and stops when told", async ({ devnet }) => {
    const game = await openGame({ deployment: devnet.deployment });
    const [stop, reason] = [new AbortController(), new Error("enough")];
    const onProgress = (): void => void setTimeout(() => stop.abort(reason));
    const search = game.findNonce({ account: devnet.account(1), signal: stop.signal, onProgress });
    await expect(search).rejects.toBe(reason);
  });
});
