// A player with a browser and a wallet of its own, who closes the page and comes back.

import type { Browser, BrowserContext, Page } from "@playwright/test";
import type { Address } from "viem";
import { serveDeployment } from ".";
import type { Devnet } from "./devnet";
import { TestWallet } from "./wallet";

export class Visitor {
  readonly wallet: TestWallet;
  /** The uncaught errors of its pages. */
  readonly errors: Error[] = [];
  readonly #context: BrowserContext;

  private constructor(context: BrowserContext, wallet: TestWallet) {
    [this.#context, this.wallet] = [context, wallet];
    wallet.isEager = true;
    context.on("weberror", (failure) => this.errors.push(failure.error()));
  }

  static async arrive(
    browser: Browser,
    devnet: Devnet,
    address: Address,
  ): Promise<[Visitor, Page]> {
    const visitor = new Visitor(await browser.newContext(), new TestWallet(devnet, address));
    const page = await visitor.#context.newPage();
    await visitor.wallet.install(page);
    await serveDeployment(page, devnet.deployment);
    return [visitor, page];
  }

  async comeBack(path: string): Promise<Page> {
    const page = await this.#context.newPage();
    await page.goto(`#/${path}`);
    return page;
  }

  leave(): Promise<void> {
    return this.#context.close();
  }
}
