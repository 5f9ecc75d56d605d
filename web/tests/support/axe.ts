import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Expects axe to find no fault in the page as it is. */
export async function expectAccessible(page: Page, name: string): Promise<void> {
  const faults = async (): Promise<string[]> => {
    const { violations, passes } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(passes.length).toBeGreaterThan(10);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  };
  await expect.poll(faults, name).toEqual([]);
}
