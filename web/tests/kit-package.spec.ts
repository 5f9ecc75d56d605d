// The npm package as its users get it: packed, and installed outside the checkout.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { build, createServer, preview } from "vite";
import { STATUS_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { deploymentWith, expect, test } from "./support";
import { fromGuide, installedProject, prunedEndpoint, ROOT, serve, shell } from "./support/kit";
import { stop } from "./support/process";

const PACKAGE = "node_modules/@dungeon-miners/sdk";

let project = "";
const write = (name: string, text: string): Promise<void> => writeFile(join(project, name), text);

test.use({ chain: "--difficulty 1 --premint 50" });

// The examples and the guide's wallet code are compiled as a user would, against the package's types.
test.beforeAll(async () => {
  project = await installedProject();
  await write("wallet.ts", fromGuide("sendTransaction"));
  await write(
    "types.ts",
    `import { type Game, gameAbi, openGame } from "@dungeon-miners/sdk";
    import { createPublicClient, http } from "viem";
    import { arbitrum } from "viem/chains";
    export async function check(game: Game) {
      const client = createPublicClient({ chain: arbitrum, transport: http() });
      await openGame({ address: "", rpc: [client, http(), ""] });
      const supply: bigint = await client.readContract({ address: game.address, abi: gameAbi, functionName: "totalSupply" });
      // @ts-expect-error No class has this name.
      game.startingChance({ class: "Bard" });
      // @ts-expect-error Not every event has a Miner.
      for await (const event of game.events()) event.miner;
      return supply;
    }`,
  );
  const options = "--strict --skipLibCheck --module nodenext --target es2023 --types node";
  const tsc = JSON.stringify(join(ROOT, "node_modules/.bin/tsc"));
  await shell(project, `cp ${PACKAGE}/examples/*.ts . && ${tsc} ${options} *.ts`);
});

test.afterAll(() => rm(project, { recursive: true, force: true }));

test.describe("on the guide's devnet", () => {
  test.use({ chain: /devnet (.*) --deployment/.exec(fromGuide("dungeon-miners devnet"))?.[1] });

  test("the guide's first lines print an escape, and the indexer agrees with stats", async ({
    devnet,
  }) => {
    expect(await readdir(join(project, PACKAGE))).toEqual(
      expect.arrayContaining(["README.md", "GUIDE.md", "LICENSE-MIT", "LICENSE-APACHE", "wasm"]),
    );
    const lines = ["dungeon-miners devnet", "npm install", "fromBlock: 0", "node escape"].map(
      fromGuide,
    );
    expect(lines.join("").trim().split("\n").length).toBeLessThan(20);
    await write("deployment.json", devnet.deployment);
    await write("escape.mjs", fromGuide("fromBlock: 0"));
    const [win] = await devnet.wins();
    const { hp } = await devnet.game.read.getMiner([win?.tokenId ?? 0n]);
    expect(await shell(project, fromGuide("node escape"))).toMatch(
      new RegExp(`^\\w+ #${win?.tokenId} escaped with ${hp} HP. Weapon: [A-Z].*\n$`),
    );

    await devnet.request("anvil_mine", [10_500]);
    await devnet.closeSeason();
    await devnet.mintMany(3);
    const newcomer = await devnet.newcomer();
    await devnet.give(7n, newcomer);
    const endpoint = await prunedEndpoint(devnet);
    await write("pruned.json", deploymentWith(devnet, { rpc: endpoint.url }));
    const index = JSON.parse(await shell(project, "node indexer.js pruned.json")) as {
      miners: { id: number; owner: string; status: string; hp: number; chamber: number }[];
    };
    endpoint.stop();

    const statsCommand = '"$DUNGEON_MINERS" stats --json --deployment deployment.json';
    const stats = JSON.parse(await shell(project, statsCommand)) as {
      supply: number;
      classes: Record<string, unknown>[];
      wins: { id: number; first: string; second_id: number }[];
    };
    expect(index).toMatchObject({
      supply: stats.supply,
      classes: stats.classes.map(({ class: name, minted, exploring, dead, escaped }) => ({
        class: name,
        minted,
        exploring,
        dead,
        escaped,
      })),
      wins: stats.wins.map(({ id, first, second_id }) => ({
        id,
        amount: first,
        secondId: second_id,
      })),
    });
    const pages = [1n, 101n, 201n, 301n, 401n, 501n].map((first) =>
      devnet.game.read.getMiners([first, 100n]),
    );
    const statuses = new Map(
      Object.entries(STATUS_IDS).map(([name, id]) => [id, name.toLowerCase()]),
    );
    expect(index.miners).toMatchObject(
      (await Promise.all(pages)).flat().map((miner) => {
        return { status: statuses.get(miner.status), hp: miner.hp, chamber: miner.chamber };
      }),
    );
    expect(index.miners[6]?.owner).toBe(newcomer);
  });
});

test("the bot posts each end with its picture, and once only across a restart", async ({
  devnet,
}, info) => {
  const posts: { content: string; picture: Buffer }[] = [];
  let isLimited = false;
  const webhook = await serve(async (request, response) => {
    const headers = { "content-type": request.headers["content-type"] ?? "" };
    const form = await new Response(await buffer(request), { headers }).formData();
    if (posts.length === 1 && !isLimited) {
      isLimited = true;
      return response.writeHead(429, { "retry-after": "0.05" }).end();
    }
    const { content } = JSON.parse(form.get("payload_json") as string) as { content: string };
    posts.push({
      content,
      picture: Buffer.from(await (form.get("files[0]") as File).arrayBuffer()),
    });
    return response.writeHead(204).end();
  });
  await write("deployment.json", devnet.deployment);
  const first = (await devnet.client.getBlockNumber()) + 1n;
  const catchUp = async (): Promise<void> => {
    const env = { ...process.env, WEBHOOK_URL: webhook.url };
    const args = ["bot.js", "deployment.json", String(first)];
    const bot = spawn("node", args, { cwd: project, env, stdio: ["ignore", "pipe", "inherit"] });
    const [said] = (await Promise.race([once(bot.stdout, "data"), once(bot, "exit")])) as unknown[];
    await stop(bot);
    expect(String(said)).toContain("Caught up");
  };
  const newest = () => devnet.game.read.getMiners([1n, 100n]);
  const before = await newest();

  await devnet.mintMany(6);
  await catchUp();
  const early = posts.length;
  await devnet.closeSeason();
  await devnet.sealAll();
  await catchUp();
  webhook.stop();

  const ends = (await newest()).flatMap(({ status, chamber }, place) => {
    if ((before[place]?.status ?? STATUS_IDS.Exploring) !== STATUS_IDS.Exploring) return [];
    const end = status === STATUS_IDS.Dead ? `died in chamber ${chamber}` : "escaped";
    return [`#${place + 1} ${end}`];
  });
  const told = posts.map(
    ({ content }) => /#\d+ (died in chamber \d+|escaped)/.exec(content)?.[0] ?? "",
  );
  expect(told.toSorted()).toEqual(ends.toSorted());
  expect(posts.length).toBeGreaterThan(early);
  for (const { picture } of posts) {
    expect([picture.toString("ascii", 1, 4), picture.readUInt32BE(16)]).toEqual(["PNG", 512]);
  }
  expect(new Set(posts.map(({ picture }) => picture.toString("hex"))).size).toBe(posts.length);
  await writeFile(info.outputPath("post.png"), posts.at(-1)?.picture ?? "");
});

test("a Vite page reads a game with no film or mining code, served or built", async ({
  devnet,
  browser,
}) => {
  await write(
    "index.html",
    '<img><p></p><button>Mine</button><script type="module" src="page.js"></script>',
  );
  await write(
    "page.js",
    `import { openGame } from "@dungeon-miners/sdk";
    const game = await openGame({ deployment: ${devnet.deployment} });
    const [miner, [img, p, button]] = [await game.miner(1), document.body.children];
    img.src = "data:image/svg+xml," + encodeURIComponent(miner.picture());
    button.onclick = async () => (p.textContent = (await game.findNonce({ account: miner.owner })).nonce);
    p.textContent = miner.story().length + " chambers";`,
  );
  const { chamber } = await devnet.game.read.getMiner([1n]);
  const config = { root: project, configFile: false, logLevel: "error" } as const;
  const at = { host: "127.0.0.1", port: 0 };
  const servers = [
    async () => (await createServer({ ...config, server: { ...at, watch: null } })).listen(),
    async () => build(config).then(() => preview({ ...config, preview: at })),
  ];
  for (const start of servers) {
    const [server, page] = [await start(), await browser.newPage()];
    const fetched: Promise<string>[] = [];
    page.on("response", (response) => void fetched.push(response.text().catch(() => "")));
    const modules = async (): Promise<Buffer[]> =>
      [...(await Promise.all(fetched)).join().matchAll(/["`'](AGFzbQ[\w+/=]+)/g)].map(
        ([, text = ""]) => Buffer.from(text, "base64"),
      );
    const exportsOf = (bytes: Buffer): string[] =>
      WebAssembly.Module.exports(new WebAssembly.Module(new Uint8Array(bytes))).map(
        ({ name }) => name,
      );

    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await expect(page.locator("p")).toHaveText(`${chamber} chambers`);
    await expect(page.locator("img")).not.toHaveJSProperty("naturalWidth", 0);
    const [rules = Buffer.of(), ...others] = await modules();
    expect(others).toHaveLength(0);
    expect(exportsOf(rules)).toContain("answer");
    expect(exportsOf(rules)).not.toContain("search");
    // The names of the film's request and of a part of its answer.
    const film = await readFile(join(ROOT, "sdk/wasm/film.wasm"));
    for (const word of ["puppet", "fierce"]) {
      expect([film.includes(word), rules.includes(word)]).toEqual([true, false]);
    }
    expect((await Promise.all(fetched)).join()).not.toMatch(/skeleton\/strike|setBigUint64\(8/);

    await page.getByRole("button").click();
    await expect(page.locator("p")).toHaveText(/^0x[\da-f]{64}$/);
    expect((await modules()).map(exportsOf)[1]).toContain("search");
    expect((await Promise.all(fetched)).join()).toMatch(/setBigUint64\(8/);
    await page.close();
    await server.close();
  }
  expect(await shell(project, "grep -rlE 'skeleton/strike|navigator.gpu' dist || true")).toBe("");
});
