// The fixtures. Every test also fails on an uncaught error, on a breach of the content security
// policy, and on a request to anything but the site and its endpoint.

import { mkdir, writeFile } from "node:fs/promises";
import { test as base, expect, type Page } from "@playwright/test";
import { Devnet } from "./devnet";
import { type Host, startHost } from "./host";
import { savedState } from "./saved";
import { Unreliable } from "./unreliable";
import { TestWallet } from "./wallet";

export { expect };
export * from "./pages";
export * from "./waiting";

/** A game with a history: deaths, claimed prizes, and one prize still to claim. */
export const IN_PROGRESS = "--difficulty 1 --premint 400";

/** The 2022 rules. */
export const INSTANT = "--entropy instant";

interface Fixtures {
  /** Options for `dungeon-miners devnet`. */
  chain: string;
  /** The release and kind of a saved game that the devnet resumes, such as "0.2.0/sealed". */
  saved: string | undefined;
  /** With these faults, the page reads through `endpoint`. With all, the wallet sends through it too. */
  faults: object | "all" | undefined;
  /** The origin of a server that the test itself answers for, with `page.route`. */
  mockedOrigin: string | undefined;
  devnet: Devnet;
  endpoint: Unreliable;
  wallet: TestWallet;
}

export const test = base.extend<Fixtures, { host: Host; site: string }>({
  host: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
    async ({}, provide) => {
      const host = await startHost();
      await provide(host);
      await host.close();
    },
    { scope: "worker" },
  ],
  site: [({ host }, provide) => provide(host.url), { scope: "worker" }],
  baseURL: ({ site }, provide) => provide(site),
  chain: ["", { option: true }],
  saved: [undefined, { option: true }],
  faults: [undefined, { option: true }],
  mockedOrigin: [undefined, { option: true }],

  async devnet({ chain, saved }, provide, info) {
    await mkdir(info.outputDir, { recursive: true });
    const options = chain.split(" ").filter(Boolean);
    if (saved) {
      await writeFile(info.outputPath("state.json"), savedState(saved));
      options.push("--state", info.outputPath("state.json"));
    }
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

  // It sets no route. With one, each request passes through Playwright, and has a CORS preflight.
  async page({ page, host, devnet, endpoint, faults, mockedOrigin }, provide) {
    const breaches: string[] = [];
    const own = [host.url, devnet.url, endpoint.url].map((url) => new URL(url).origin);
    page.on("pageerror", (error) => breaches.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) breaches.push(message.text());
    });
    page.context().on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      const isOwn = protocol === "blob:" || [...own, mockedOrigin].includes(origin);
      if (!isOwn) breaches.push(`a request to ${request.url()}`);
    });
    host.deployment = faults
      ? deploymentWith(devnet, { rpc: endpoint.url, relays: [endpoint.relayUrl] })
      : devnet.deployment;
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
