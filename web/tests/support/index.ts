// The fixtures. Every test also fails on an uncaught error, on a breach of the content security
// policy, and on a request to anything but the site and its endpoint.

import { mkdir } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { preview } from "vite";
import { Devnet } from "./devnet";
import { Unreliable } from "./unreliable";
import { TestWallet } from "./wallet";

export { expect };

/** A game with a history: deaths, claimed prizes, and one prize still to claim. */
export const IN_PROGRESS = "--difficulty 1 --premint 400";

interface Fixtures {
  /** Options for `dungeon-miners devnet`. */
  chain: string;
  /** With these faults, the page reads through `endpoint`. With all, the wallet sends through it too. */
  faults: object | "all" | undefined;
  devnet: Devnet;
  endpoint: Unreliable;
  wallet: TestWallet;
}

export const test = base.extend<Fixtures, { site: string }>({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
    async ({}, provide) => {
      const server = await preview({ logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
      await provide(server.resolvedUrls?.local[0] ?? "");
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, provide) => provide(site),
  chain: ["", { option: true }],
  faults: [undefined, { option: true }],

  async devnet({ chain }, provide, info) {
    await mkdir(info.outputDir, { recursive: true });
    const options = chain.split(" ").filter(Boolean);
    const devnet = await Devnet.start(info.outputPath("deployment.json"), options);
    await provide(devnet);
    await devnet.stop();
  },

  async endpoint({ devnet, faults }, provide, info) {
    const endpoint = await Unreliable.start(devnet);
    // `--repeat-each` tries more seeds.
    const seed = 100 * info.title.length + info.repeatEachIndex;
    await (faults === "all" ? endpoint.setAll(seed) : endpoint.set({ seed, ...faults }));
    await provide(endpoint);
    await endpoint.stop();
  },

  async page({ page, site, devnet, endpoint, faults }, provide) {
    const breaches: string[] = [];
    const own = [site, devnet.url, endpoint.url].map((url) => new URL(url).origin);
    page.on("pageerror", (error) => breaches.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) breaches.push(message.text());
    });
    await page.context().route(
      ({ origin }) => !own.includes(origin),
      (route) => {
        breaches.push(`a request to ${route.request().url()}`);
        return route.abort();
      },
    );
    await serveDeployment(
      page,
      faults ? deploymentWith(devnet, { rpc: endpoint.url }) : devnet.deployment,
    );
    await provide(page);
    await page.context().unrouteAll({ behavior: "ignoreErrors" });
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.close();
    expect(breaches).toEqual([]);
  },

  async wallet({ page, devnet, endpoint, faults }, provide) {
    const wallet = new TestWallet(devnet, devnet.account(1));
    if (faults === "all") wallet.endpoint = endpoint;
    await wallet.install(page);
    await provide(wallet);
  },
});

export const deploymentWith = (devnet: Devnet, changes: object): string =>
  JSON.stringify({ ...(JSON.parse(devnet.deployment) as object), ...changes });

/** Replaces the site's `deployment.json`, or removes it. */
export async function serveDeployment(
  page: Page,
  body: string | Buffer | undefined,
): Promise<void> {
  await page
    .context()
    .route("**/deployment.json", (route) =>
      route.fulfill(
        body === undefined ? { status: 404 } : { body, contentType: "application/json" },
      ),
    );
}

/** Makes each load of the page forget the tokens and searches of the last. */
export async function forgetReads(page: Page): Promise<void> {
  await page.addInitScript(() => {
    if (location.protocol === "http:") indexedDB.deleteDatabase("dungeon-miners");
  });
}

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

export const heading = (page: Page, name: string | RegExp): Locator =>
  page.getByRole("heading", { name });

/** The value shown under a label. */
export const figure = (page: Page, label: string): Locator =>
  page.locator(`dt:text-is("${label}") + dd`);

export async function connect(page: Page): Promise<void> {
  await press(page, "Connect");
  await press(page, "Test Wallet");
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** Opens Play, connects the test wallet and starts mining. */
export async function startMining(page: Page): Promise<void> {
  await page.goto("#/play");
  await press(page, "Start mining");
  await press(page, "Test Wallet");
}

/** The SVG that an `<img>` shows. */
export async function svgOf(image: Locator): Promise<string> {
  const url = (await image.getAttribute("src")) ?? "";
  return decodeURIComponent(url.slice(url.indexOf(",") + 1));
}

export const region = (page: Page, name: string): Locator =>
  page.getByRole("region", { name, exact: true });

/** What the page says that a Miner's owner holds of a resource, or of tickets. */
export const held = (page: Page, name: string): Locator =>
  page.locator(`dt:has(:text-is("${name}")) + dd`);

/** Opens a page with the test wallet connected. */
export async function visit(page: Page, path: string): Promise<void> {
  await page.goto(`#/${path}`);
  await connect(page);
}

/** Where every transaction's progress and result is told. */
export const tray = (page: Page): Locator =>
  page.getByRole("complementary", { name: "Transactions" });

export const SKIP = "Skip the wait (dev chain)";

export const dungeonCard = (page: Page, name = "Mossy Warren"): Locator =>
  page.getByRole("listitem", { name, exact: true });

export const trainButton = (page: Page, name?: string): Locator =>
  dungeonCard(page, name).getByRole("button", { name: "Train:" });
