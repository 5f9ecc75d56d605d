// The site in Firefox or WebKit. A test fails on an uncaught error, and on a breach of the content
// security policy.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
// oxlint-disable-next-line no-restricted-imports -- for a deadline, which no passing test waits out
import { setTimeout } from "node:timers/promises";
import { By, type WebDriver } from "selenium-webdriver";
import { test as base, expect } from ".";
import { type Engine, startBrowser } from "./webdriver";

export class Tab {
  readonly driver: WebDriver;

  constructor(driver: WebDriver) {
    this.driver = driver;
  }

  /** Runs a function in the page. It can use nothing from outside but its arguments. */
  run<A extends unknown[], R>(script: (...args: A) => R, ...args: A): Promise<Awaited<R>> {
    return this.driver.executeScript(script, ...args);
  }

  async go(path: string): Promise<void> {
    await this.run((hash) => void (location.hash = hash), `#/${path}`);
  }

  /** The text of every element that a selector matches. */
  text(selector: string): Promise<string> {
    return this.run(
      (css) => Array.from(document.querySelectorAll(css), (one) => one.textContent).join("\n"),
      selector,
    );
  }

  async expectText(selector: string, text: string | RegExp): Promise<void> {
    await expect.poll(() => this.text(selector)).toMatch(text);
  }

  /** Clicks a button, once it is there and nothing covers it. */
  async press(name: string): Promise<void> {
    const button = `//button[normalize-space()="${name}" or @aria-label="${name}"]`;
    const click = async (): Promise<void> => {
      const [inDialog] = await this.driver.findElements(By.xpath(`//dialog[@open]${button}`));
      await (inDialog ?? this.driver.findElement(By.xpath(button))).click();
    };
    await expect(click).toPass({ timeout: 45_000 });
  }
}

function noteBreaches(): void {
  const note = (breach: unknown): void => {
    sessionStorage.breaches = `${sessionStorage.getItem("breaches") ?? ""}${String(breach)}\n`;
  };
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", (event) =>
    note(`${event.violatedDirective}: ${event.blockedURI}`),
  );
}

/** A driver that has hung would otherwise keep the processes around it from being stopped. */
async function inTime(step: () => unknown): Promise<unknown> {
  const late = setTimeout(45_000, undefined, { ref: false }).then(() => {
    throw new Error("The browser does not answer.");
  });
  return Promise.race([late, Promise.resolve().then(step)]);
}

export const test = base.extend<{ engine: Engine; tab: Tab }>({
  engine: ["Firefox", { option: true }],

  async tab({ engine, host, devnet }, provide, info) {
    const undoings: (() => unknown)[] = [];
    const defer = (undo: () => unknown): void => void undoings.unshift(undo);
    try {
      host.deployment = devnet.deployment;
      const home = await mkdtemp(join(tmpdir(), "dungeon-miners-"));
      defer(() => rm(home, { recursive: true, force: true, maxRetries: 5 }));
      const tab = new Tab(await startBrowser(engine, home, defer));
      await tab.driver.get(host.url);
      await tab.run(noteBreaches);
      await provide(tab);
      if (info.status !== info.expectedStatus) {
        const text = await inTime(() => tab.run(() => document.body.innerText));
        await info.attach("the page", { body: String(text) });
      }
      expect(await inTime(() => tab.run(() => sessionStorage.getItem("breaches")))).toBeNull();
    } finally {
      // One that fails, as `quit` does after a crash, must not leave the others running.
      for (const undo of undoings) await inTime(undo).catch(console.warn);
    }
  },
});
