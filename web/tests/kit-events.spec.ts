// The npm package's stream of events.

import { STATUS_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import {
  type EventOptions,
  type Game,
  type GameEvent,
  openGame,
} from "@dungeon-miners/sdk/internal/index";
import { expect, test } from "./support";
import type { Devnet } from "./support/devnet";
import { prunedEndpoint, type RpcCall } from "./support/kit";

async function until(
  stream: AsyncGenerator<GameEvent>,
  isLast: (event: GameEvent) => boolean,
): Promise<GameEvent[]> {
  const events: GameEvent[] = [];
  for (let next; !(next = await stream.next()).done;) {
    if (events.push(next.value) && isLast(next.value)) break;
  }
  return events;
}

const past = async (game: Game, options: EventOptions): Promise<GameEvent[]> =>
  (await until(game.events({ toBlock: "latest", pollMs: 20, ...options }), () => false)).slice(
    0,
    -1,
  );

/** All of an event but its cursor, which depends on where the stream began. */
const told = (events: GameEvent[]): string[] =>
  events.map((event) =>
    JSON.stringify({ ...event, cursor: "" }, (_, value: unknown) =>
      typeof value === "bigint" ? String(value) : value,
    ),
  );

const entered = (id: number) => (event: GameEvent) =>
  event.type === "enter" && event.miner.id === id;

/** Each run's end, as the stream tells it and as the chain has it. */
async function expectEnds(devnet: Devnet, events: GameEvent[]): Promise<void> {
  const ends = events.flatMap((event) =>
    event.type === "death" || event.type === "escape"
      ? [{ id: event.miner.id, type: event.type, chamber: event.chamber.number }]
      : [],
  );
  const miners = [];
  for (let first = 1n; first <= (await devnet.game.read.totalSupply()); first += 100n) {
    miners.push(...(await devnet.game.read.getMiners([first, 100n])));
  }
  const types = { [STATUS_IDS.Dead]: "death", [STATUS_IDS.Escaped]: "escape" };
  expect(ends.length).toBeGreaterThan(0);
  expect(ends.toSorted((a, b) => a.id - b.id)).toEqual(
    miners.flatMap(({ status, chamber }, place) =>
      types[status] ? [{ id: place + 1, type: types[status], chamber }] : [],
    ),
  );
}

test.describe("a beacon game", () => {
  test.use({ chain: "--difficulty 1 --premint 60" });

  test("any start, cursor or endpoint gives the same events", async ({ devnet, endpoint }) => {
    const { deployment } = devnet;
    await devnet.request("anvil_mine", [60]);
    await devnet.mintUnsealed(2);
    const middle = (await devnet.client.getBlockNumber()) + 1n;
    await devnet.mintMany(2);
    await devnet.give(62n, await devnet.newcomer());
    await devnet.sponsor(5n);
    await devnet.closeSeason();
    await devnet.mintMany(2);
    const wins = await devnet.wins();
    const last = wins.findLast(({ isClaimed }) => !isClaimed);
    await devnet.claim(last?.tokenId ?? 0n);

    const game = await openGame({ deployment });
    const all = await past(game, { fromBlock: 0 });
    await expectEnds(devnet, all);
    const types = "mint enter chamber death close finale prize claim transfer gift".split(" ");
    expect(all.map(({ type }) => type)).toEqual(expect.arrayContaining(types));
    expect(all.filter(({ type }) => type === "prize")).toMatchObject(
      wins.map(({ tokenId, first, second }) => ({
        id: Number(tokenId),
        amount: first,
        secondAmount: second,
      })),
    );
    expect(all.findLast((it) => it.type === "claim" && it.of === "prize")).toMatchObject({
      id: Number(last?.tokenId),
      to: await devnet.game.read.ownerOf([last?.tokenId ?? 0n]),
      amount: last?.first,
    });
    // A Miner in the middle of a finale is as it stood then.
    const finale = all.findIndex(({ type }) => type === "finale");
    const step = all[finale + 1];
    if (step?.type !== "chamber") throw new Error("the finale moved nobody");
    const { id, chamber, hp } = step.miner;
    expect(await devnet.game.read.getMinerAt([BigInt(id), chamber])).toMatchObject({ chamber, hp });
    expect(step.miner.story().at(-1)).toEqual(step.chamber);

    const pruned = await prunedEndpoint(devnet);
    const ordinary = await openGame({ deployment, rpc: pruned.url });
    const since = told(all.filter((event) => "block" in event && event.block >= middle));
    expect(told(await past(ordinary, { fromBlock: middle }))).toEqual(since);
    for (const place of [finale, finale + 2, all.length - 1]) {
      const resumed = await past(ordinary, { cursor: all[place]?.cursor, fromBlock: 0 });
      expect(told(resumed)).toEqual(told(all.slice(place + 1)));
    }
    pruned.stop();

    await endpoint.setAll(7);
    const unreliable = await openGame({ deployment, rpc: endpoint.url });
    expect(told(await past(unreliable, { fromBlock: middle, onError() {} }))).toEqual(since);
    expect((await endpoint.strikes())["log range"]).toBeGreaterThan(0);
  });

  test("a reorg says what it undid: live, in the middle of a poll, and after a restart", async ({
    devnet,
  }) => {
    let beforeLogs: (() => Promise<void>) | undefined;
    const request = async ({ method, params }: RpcCall): Promise<unknown> => {
      if (method === "eth_getLogs") await [beforeLogs, (beforeLogs = undefined)][0]?.();
      return devnet.request(method, params);
    };
    const game = await openGame({ deployment: devnet.deployment, rpc: { request } });
    const stream = game.events({ pollMs: 20 });
    expect((await stream.next()).value).toMatchObject({ type: "caughtUp" });
    const start = (await devnet.client.getBlockNumber()) + 1n;
    const isGift = ({ type }: GameEvent): boolean => type === "gift";
    await devnet.sponsor(1n);
    await until(stream, isGift);

    const mint = async (count: number, account: number): Promise<void> => {
      await devnet.mintMany(count, devnet.account(account));
      await devnet.sponsor(1n);
    };
    const [snapshot, fromBlock] = [await devnet.request("evm_snapshot"), start + 1n];
    await mint(2, 1);
    const lost = await until(stream, isGift);
    // The chain changes between the poll's look at its newest block and its read of the logs.
    await devnet.request("evm_mine");
    beforeLogs = async () => {
      await devnet.request("evm_revert", [snapshot]);
      await mint(4, 2);
    };
    const [reorg, ...kept] = await until(stream, isGift);
    expect(reorg).toMatchObject({ type: "reorg", fromBlock, undone: lost.toReversed() });
    expect(told(kept)).toEqual(told(await past(game, { fromBlock })));
    expect(kept.find(entered(61))).toMatchObject({ miner: { owner: devnet.account(2) } });

    const restarted = await past(game, { cursor: lost.at(-1)?.cursor });
    expect(restarted[0]).toMatchObject({ type: "reorg", fromBlock, undone: [] });
    expect(told(restarted.slice(1))).toEqual(told(kept));

    // A chain that only gets shorter looks at first like a node that lags.
    const shorter = await devnet.request("evm_snapshot");
    await devnet.sponsor(2n);
    const gift = await until(stream, isGift);
    await devnet.request("evm_revert", [shorter]);
    expect((await stream.next()).value).toMatchObject({ type: "reorg", undone: gift });

    const cursor = kept
      .at(-1)
      ?.cursor.replace(/\/(\d+):[\da-f]*(?=\/\d+:[\da-f]*(\/|$)|$)/g, "/$1:00");
    await expect(past(game, { cursor })).rejects.toMatchObject({ code: "chainReplaced" });
  });

  test("a stream outlasts a lost log, waits for confirmations, and can be stopped", async ({
    devnet,
  }) => {
    let losesLog = false;
    const request = async ({ method, params }: RpcCall): Promise<unknown> => {
      const result = await devnet.request(method, params);
      if (method !== "eth_getLogs" || !losesLog) return result;
      // The first block's logs are left out.
      const logs = result as { blockNumber: string }[];
      return logs.filter(({ blockNumber }) => blockNumber !== logs[0]?.blockNumber);
    };
    const game = await openGame({ deployment: devnet.deployment, rpc: { request } });
    const [stop, errors] = [new AbortController(), [] as string[]];
    const onError = ({ message }: Error): void => void (errors.push(message), (losesLog = false));
    const stream = game.events({ pollMs: 20, confirmations: 1, signal: stop.signal, onError });
    const mintOf = (id: number) => (event: GameEvent) =>
      event.type === "mint" && event.miner.id === id;
    await stream.next();
    await devnet.mintUnsealed(2);
    await until(stream, mintOf(61));
    losesLog = true;
    await devnet.mintUnsealed(2);
    expect(await until(stream, mintOf(63))).toMatchObject([
      { miner: { id: 62 } },
      { miner: { id: 63 } },
    ]);
    expect(errors).toEqual([expect.stringContaining("left out a log of Mined")]);

    const waiting = stream.next();
    setTimeout(() => stop.abort(), 200);
    expect(await waiting).toEqual({ done: true, value: undefined });
  });

  test("no log that an endpoint leaves out is lost in silence, first, last or before another", async ({
    devnet,
  }) => {
    let isKept = (_block: bigint): boolean => true;
    const request = async ({ method, params }: RpcCall): Promise<unknown> => {
      const result = await devnet.request(method, params);
      if (method !== "eth_getLogs") return result;
      return (result as { blockNumber: string }[]).filter((log) => isKept(BigInt(log.blockNumber)));
    };
    const game = await openGame({ deployment: devnet.deployment, rpc: { request } });
    const newest = () => devnet.client.getBlockNumber();
    const middle = (await newest()) / 2n;
    for (const keeps of [(block: bigint) => block > middle, (block: bigint) => block < middle]) {
      isKept = keeps;
      await expect(past(game, { fromBlock: 0, onError() {} })).rejects.toThrow("left out a log");
    }

    isKept = () => true;
    const fromBlock = (await newest()) + 1n;
    const stream = game.events({ fromBlock, pollMs: 20, onError() {} });
    await devnet.mintUnsealed(1);
    const first = await until(stream, ({ type }) => type === "caughtUp");
    const lost = (await newest()) + 1n;
    isKept = (block) => block !== lost;
    await devnet.mintUnsealed(1);
    await devnet.sponsor(1n);
    const gift = await until(stream, ({ type }) => type === "gift");
    isKept = () => true;
    await devnet.mintUnsealed(1);
    const [reorg, ...again] = await until(stream, (it) => it.type === "mint" && it.miner.id === 63);
    expect(reorg).toMatchObject({ type: "reorg", undone: gift });
    expect(told([...first.slice(0, -1), ...again])).toEqual(told(await past(game, { fromBlock })));
  });

  test("on a public chain, a node that is behind the cursor is no reorg", async ({ devnet }) => {
    const request = async ({ method, params }: RpcCall): Promise<unknown> =>
      method === "eth_chainId" ? "0xa4b1" : devnet.request(method, params);
    const open = () => openGame({ address: devnet.game.address, rpc: { request } });
    const behind = await devnet.request("evm_snapshot");
    await devnet.sponsor(1n);
    const game = await open();
    expect(await game.warning()).toContain("foresee");
    const [gift] = await past(game, { fromBlock: await devnet.client.getBlockNumber() });
    await devnet.request("evm_revert", [behind]);
    const [stop, errors] = [new AbortController(), [] as string[]];
    const onError = ({ message }: Error): void => (errors.push(message), stop.abort());
    const stream = (await open()).events({ cursor: gift?.cursor, signal: stop.signal, onError });
    expect(await stream.next()).toEqual({ done: true, value: undefined });
    expect(errors).toEqual([expect.stringContaining("behind")]);
  });
});

for (const saved of ["0.1.0/instant", "0.1.0/sealed", "0.2.0/beacon"]) {
  test.describe(`a game of ${saved}`, () => {
    test.use({ saved });

    test("has the chain's deaths and escapes", async ({ devnet }) => {
      // The contract's views take its newest hash from a block, before any log has it.
      const sealer = { account: devnet.account(9), chain: null, gas: 1_000_000n };
      if (saved.endsWith("sealed")) await devnet.fee(await devnet.game.write.seal(sealer));
      const game = await openGame({ deployment: devnet.deployment });
      await expectEnds(devnet, await past(game, { fromBlock: 0 }));
    });
  });
}
