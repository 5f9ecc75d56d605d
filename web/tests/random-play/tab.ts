// One tab of the site, with a clock that the test moves.

import type { Page } from "@playwright/test";
import type { Check } from "./words";

/** Generous, since only a failure waits this long and the machine may be busy. */
const PATIENCE_MS = 60_000;

declare global {
  interface Window {
    /** Fires the page's timers now, and waits until what they began is done. */
    hurry: () => Promise<void>;
  }
}

/**
 * Runs in the page. Playwright's clock would not do: it also fires the time limits of the requests
 * that are under way, and each move of it is played again at every reload.
 */
function installClock(start: number): void {
  Date.now = () => 1000 * Number(sessionStorage.getItem("now") ?? start);
  const [later, cancel, send] = [setTimeout, clearTimeout, fetch];
  const waits = new Map<unknown, () => void>();
  let [open, ended] = [0, 0];
  Object.assign(window, {
    setTimeout(task: () => void, ms = 0) {
      const run = (): void => {
        cancel(timer);
        waits.delete(timer);
        task();
      };
      // A long wait ends only when it is hurried, so a slow machine does not poll more.
      const isLong = ms > 200;
      const timer = later(run, isLong ? 2 ** 30 : ms);
      if (isLong) waits.set(timer, run);
      return timer;
    },
    clearTimeout(timer: number) {
      waits.delete(timer);
      cancel(timer);
    },
    // A tab that is behind another gets few frames, and Preact runs its effects after one.
    requestAnimationFrame: (task: FrameRequestCallback) => later(() => task(performance.now())),
    cancelAnimationFrame: cancel,
    fetch(...request: Parameters<typeof fetch>) {
      open += 1;
      return send(...request).finally(() => ([open, ended] = [open - 1, ended + 1]));
    },
    async hurry() {
      // Only the text is read, and drawing is dear without a GPU.
      document.body.style.display = "none";
      for (const run of Array.from(waits.values())) run();
      for (let [quiet, looks] = [0, 0]; quiet < 3 && looks < 100; looks += 1) {
        const before = ended;
        await new Promise((resolve) => later(resolve, 10));
        quiet = open === 0 && ended === before ? quiet + 1 : 0;
      }
    },
  });
}

export const setUpClocks = (page: Page, now: number): Promise<unknown> =>
  page.context().addInitScript(installClock, now);

/** Repeats `attempt` until it finds nothing wrong, or throws what it last found. */
export async function until(attempt: () => Promise<string | undefined | false>): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let wrong; (wrong = await attempt());)
    if (performance.now() > deadline) throw new Error(wrong);
}

export class Tab {
  readonly name: string;
  readonly page: Page;

  constructor(name: string, page: Page) {
    [this.name, this.page] = [name, page];
  }

  /** What follows `#/`. */
  get path(): string {
    return new URL(this.page.url()).hash.slice(2);
  }

  async go(path: string): Promise<void> {
    await this.page.goto(`#/${path}`);
    await this.hurry();
  }

  async setTime(now: number): Promise<void> {
    await this.page.evaluate((time) => sessionStorage.setItem("now", time), String(now));
  }

  async hurry(): Promise<void> {
    await this.page.evaluate(() => window.hurry());
  }

  /** The texts that each check is about, with a space between elements. */
  read(checks: Pick<Check, "selector" | "attribute">[]): Promise<string[][]> {
    const queries = checks.map(({ selector, attribute }) => [selector, attribute ?? ""] as const);
    return this.page.evaluate((all) => {
      const textOf = (node: Node): string =>
        node instanceof Element
          ? ` ${Array.from(node.childNodes, textOf).join("")} `
          : (node.nodeValue ?? "");
      return all.map(([selector, attribute]) =>
        Array.from(document.querySelectorAll(selector), (element) =>
          (element.getAttribute(attribute) ?? textOf(element))
            .replace(/\s+/g, " ")
            .replace(/ ([.,])/g, "$1")
            .trim(),
        ),
      );
    }, queries);
  }

  async texts(selector: string): Promise<string[]> {
    return (await this.read([{ selector }])).flat();
  }

  /** Types into a field, or chooses from a list. */
  async enter(selector: string, value: string): Promise<void> {
    await this.page.locator(selector).evaluate((field: HTMLInputElement, text) => {
      field.value = text;
      for (const name of ["input", "change"]) field.dispatchEvent(new Event(name));
    }, value);
    await this.hurry();
  }

  /** Presses the first button within `scope` that has this name and is not off, if there is one. */
  pressIfThere(name: RegExp, scope = "main"): Promise<boolean> {
    return this.page.evaluate(
      ([wanted, selector]) => {
        const button = Array.from(document.querySelectorAll<HTMLElement>(selector)).find(
          (one) => wanted.test(one.ariaLabel ?? one.textContent) && one.ariaDisabled !== "true",
        );
        button?.click();
        return !!button;
      },
      [name, `${scope} :is(button, input)`] as const,
    );
  }

  press(name: RegExp, scope = "main"): Promise<void> {
    return until(async () => {
      if (await this.pressIfThere(name, scope)) return undefined;
      await this.hurry();
      return `${this.name} has no button ${name} in ${scope}`;
    });
  }
}
