import type { Page } from "@playwright/test";
import {
  expect,
  expectInPage,
  figure,
  heading,
  INSTANT,
  press,
  startMining,
  test,
  untilIdle,
} from "./support";
import { prolongMining } from "./support/endpoint";
import { breakGpu, dispatches, installGpu, miscompile, SOFTWARE_GPU } from "./support/gpu";

// Easy enough for a GPU that is only software, and still several dispatches. The search is the same
// in either kind of game, and in an instant one another's mint gives it a new job.
test.use({ ...SOFTWARE_GPU, chain: `--difficulty 20000 ${INSTANT}` });

async function expectMining(page: Page, on: "the GPU" | "workers"): Promise<void> {
  const isOnGpu = on === "the GPU";
  await expect(page.getByText(isOnGpu ? "Using the GPU." : /Using \d+ worker/)).toBeVisible();
  await expect(figure(page, "Hashes a second")).toHaveText(/^[1-9]/);
  await expect.poll(() => page.workers().length > 0).toBe(!isOnGpu);
}

const warnings = (page: Page) => async (): Promise<string> =>
  (await page.consoleMessages()).map((message) => message.text()).join("\n");

test("the GPU takes over, stops when told, and mines a mint alone", async ({
  page,
  devnet,
  wallet,
}) => {
  await installGpu(page);
  const beHonest = await prolongMining(page, devnet);
  await startMining(page);
  await expectMining(page, "the GPU");
  await devnet.mint();
  await expect(page.getByText("mining started afresh (1 time)")).toBeVisible();

  await press(page, "Stop");
  await expect(page.getByRole("button", { name: "Start mining" })).toBeVisible();
  const atStop = await dispatches(page);
  // By then, a search that went on would have dispatched again.
  await untilIdle(page, devnet);
  expect(await dispatches(page)).toBe(atStop);
  expect(wallet.prompts).toHaveLength(0);

  beHonest();
  await page.route("**/miner.worker*", (route) => route.abort());
  await press(page, "Start mining");
  await wallet.approve();
  await expect(heading(page, "Miner #2 the Warrior is yours!")).toBeVisible();
  expect(await devnet.game.read.ownerOf([2n])).toBe(wallet.address);
  expect(await dispatches(page)).toBeGreaterThan(atStop);
});

test("a lost device hands back to the workers, and is asked for again at the next start", async ({
  page,
  devnet,
  wallet,
}) => {
  await installGpu(page);
  await prolongMining(page, devnet);
  await startMining(page);
  await expectMining(page, "the GPU");
  await breakGpu(page, "lose the device");
  await expectMining(page, "workers");
  await press(page, "Stop");
  await press(page, "Start mining");
  await expectMining(page, "the GPU");

  await breakGpu(page, "refuse a command");
  await expectMining(page, "workers");
  expect(wallet.prompts).toHaveLength(0);
});

test("a wrong candidate never reaches the wallet, and the workers finish the mint", async ({
  page,
  devnet,
  wallet,
}) => {
  await installGpu(page);
  const beHonest = await prolongMining(page, devnet);
  await startMining(page);
  await expectMining(page, "the GPU");
  await breakGpu(page, "invent a hit");
  await expectMining(page, "workers");
  await expect.poll(warnings(page)).toContain("gave a wrong nonce");
  beHonest();
  await devnet.mint();
  await wallet.approve();
  await expect(heading(page, "Miner #2 the Warrior is yours!")).toBeVisible();
  expect(wallet.prompts).toHaveLength(1);
});

for (const [flaw, from, to, warning] of [
  ["does not compile", "fn sieve", "fn", "Mining without the GPU"],
  ["finds nothing", "= first_lane(", "= vec2u(0) * (", "disagrees with the engine"],
] as const) {
  test(`a kernel that ${flaw} is not used`, async ({ page, devnet, wallet }) => {
    await installGpu(page);
    await miscompile(page, from, to);
    await prolongMining(page, devnet);
    await startMining(page);
    await expect.poll(warnings(page)).toContain(warning);
    await expectMining(page, "workers");
    expect(wallet.prompts).toHaveLength(0);
  });
}

test("a software adapter is passed over, and the kernel is not even loaded", async ({
  page,
  devnet,
  wallet,
}) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await prolongMining(page, devnet);
  await startMining(page);
  await expectMining(page, "workers");
  // This is answered after the site's own request.
  await expectInPage(page, async () => !!(await navigator.gpu.requestAdapter())).toBe(true);
  await page.waitForResponse(devnet.url);
  const scripts = new Set(requested.filter((url) => url.endsWith(".js")));
  expect(scripts.size).toBeGreaterThan(0);
  for (const url of scripts) expect(await (await fetch(url)).text()).not.toContain("@compute");
  expect(wallet.prompts).toHaveLength(0);
});
