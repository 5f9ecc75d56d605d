// Ways to wait for a page. A test that reads the page once races it, so oxlint forbids that in the
// specs, which use these and Playwright's retrying assertions.

import { expect, type Locator, type Page, type Request } from "@playwright/test";

type Retrying<T> = ReturnType<typeof expect.poll<T>>;

/** Runs `read` in the page until the matcher holds. It can use nothing from outside. */
export const expectInPage = <T>(page: Page, read: string | (() => T | Promise<T>)): Retrying<T> =>
  expect.poll(() => page.evaluate(read));

/** As `expectInPage`, with all the elements that a locator finds. */
export const expectElements = <T>(locator: Locator, read: (all: Element[]) => T): Retrying<T> =>
  expect.poll(() => locator.evaluateAll(read));

/** Changes something in the page. It gives nothing back, so that no test can depend on the moment. */
export async function runInPage<A>(
  page: Page,
  act: string | ((argument: A) => unknown),
  argument?: A,
): Promise<void> {
  await page.evaluate(act as string | ((argument: unknown) => unknown), argument);
}

/** Waits until what the page has been told so far is laid out and drawn. */
export function untilDrawn(page: Page): Promise<void> {
  return runInPage(page, async () => {
    // Preact runs its effects after a frame, and what they change takes another.
    for (let frames = 0; frames < 2; frames += 1) {
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
    }
    await document.fonts.ready;
  });
}

/**
 * Waits until the page has asked its endpoint the same thing `polls` times in a row, and so has
 * nothing left to do but watch. Only then does it mean much that something has not happened.
 */
export async function untilIdle(page: Page, endpoint: { url: string }, polls = 2): Promise<void> {
  let [last, repeats] = ["", 0];
  await page.waitForRequest((request: Request) => {
    if (request.url() !== new URL(endpoint.url).href) return false;
    const call = JSON.stringify({ ...(request.postDataJSON() as object), id: 0 });
    [last, repeats] = [call, call === last ? repeats + 1 : 1];
    return repeats >= polls;
  });
}
