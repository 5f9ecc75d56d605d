// The site's `deployment.json`, over the fixtures of the Rust parser.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { CHAIN_IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import { Instance } from "@dungeon-miners/sdk/internal/rules/module";
import { deploymentWith, expect, figure, serveDeployment, startMining, test } from "./support";

interface Good {
  values: Partial<Record<string, string>> & { chain_id: string; game: string };
  warnings?: string[];
  /** The cause, for a file that only the command can use. */
  site_refuses?: string;
}

const FIXTURES = new URL("../../crates/chain/tests/fixtures/", import.meta.url);
const RULES_WASM = new URL("../../sdk/wasm/rules.wasm", import.meta.url);

/** The one endpoint that the fixtures name. */
const ENDPOINT = "https://rpc.example/v1";

function cases<T>(folder: string): [name: string, bytes: Buffer, expected: T][] {
  const read = (path: string): Buffer => readFileSync(new URL(path, FIXTURES));
  const all = Object.entries(JSON.parse(String(read(`${folder}.json`))) as Record<string, T>);
  expect(all).not.toHaveLength(0);
  return all.map(([name, expected]) => [name, read(`${folder}/${name}`), expected]);
}

const usable = cases<Good>("good").filter(([, , good]) => !good.site_refuses);

async function open(page: Page, file: string | Buffer): Promise<void> {
  await serveDeployment(page, file);
  await page.goto("");
}

test("the site's WASM reads each good file's values exactly", async () => {
  const rules = await Instance.of(await WebAssembly.compile(readFileSync(RULES_WASM)));
  for (const [name, bytes, { values, warnings = [] }] of usable) {
    const text = new TextDecoder(name === "utf-16.json" ? "utf-16" : "utf-8").decode(bytes);
    const file = rules.ask("deployment", { text });
    expect({ ...file, chainId: String(file.chainId) }, name).toEqual({
      chainId: values.chain_id,
      game: values.game,
      expeditions: values.expeditions ?? null,
      training: values.training ?? null,
      block: values.block,
      rpc: values.rpc ?? null,
      fallbackRpcs: expect.any(Array),
      relays: expect.any(Array),
      chainName: values.chain_name ?? null,
      currency: values.currency ?? null,
      explorer: values.explorer ?? null,
      warnings: warnings.map((cause) => expect.stringContaining(cause)),
    });
  }
});

test.describe("on the fixtures' endpoint", () => {
  test.use({ mockedOrigin: new URL(ENDPOINT).origin });

  test("each good file leads the page to its game", async ({ page }) => {
    // An endpoint on chain 1 makes the page say which chain it wanted.
    await page.route(ENDPOINT, (route) =>
      route.fulfill({ json: { jsonrpc: "2.0", id: 1, result: "0x1" } }),
    );
    for (const [name, bytes, { values }] of usable) {
      await open(page, bytes);
      if (values.rpc) {
        await expect(page.getByRole("alert"), name).toContainText(
          `is on chain ${values.chain_id}.`,
        );
        await page.getByRole("link", { name: "Use another endpoint" }).click();
      }
      await expect(page.getByLabel("Game contract"), name).toHaveValue(values.game);
    }
  });
});

test("a bad deployment file is refused with its cause", async ({ page }) => {
  const commandOnly = cases<Good>("good").flatMap(([name, bytes, { site_refuses: cause }]) =>
    cause ? [[name, bytes, cause] as const] : [],
  );
  for (const [name, bytes, cause] of [...cases<string>("bad"), ...commandOnly]) {
    await open(page, bytes);
    await expect(page.getByRole("alert"), name).toContainText("deployment.json is unusable");
    await expect(page.getByRole("alert"), name).toContainText(cause, { ignoreCase: true });
  }
});

test("a file is checked against its endpoint", async ({ page, devnet }) => {
  for (const [change, cause] of [
    [{ rpc: "ftp://rpc.example" }, "An endpoint is an http://, https://, ws:// or wss:// URL"],
    [{ chain_id: CHAIN_IDS.arbitrum }, "The endpoint is on the wrong chain"],
    [{ game: devnet.account(3) }, "There is no game at this address"],
  ] as const) {
    await open(page, deploymentWith(devnet, change));
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await open(page, `\uFEFF${deploymentWith(devnet, { later: "ignored" })}\r\n`);
  await expect(page.getByText("0 Miners so far")).toBeVisible();
});

test("the file names the chain, its coin and its explorer", async ({ page, devnet, wallet }) => {
  const names = { chain_name: "Deep <b>Rock", currency: "ORE", explorer: "https://scan.example/" };
  await open(page, deploymentWith(devnet, names));
  await page.goto("#/play");
  await expect(figure(page, "Price, plus gas")).toHaveText("0.08 ORE");
  await expect(page.locator("body")).toContainText("Deep <b>Rock");
  await expect(page.locator("body")).not.toContainText("ETH");

  await devnet.request("evm_setAutomine", [false]);
  await startMining(page);
  const hash = await wallet.approve();
  await expect(page.getByRole("link", { name: "See it in the explorer" })).toHaveAttribute(
    "href",
    `https://scan.example/tx/${hash}`,
  );
});
