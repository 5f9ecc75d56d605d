// Who may use Expeditions and Training, and on which deployments.

import { pad } from "viem";
import {
  connect,
  deploymentWith,
  expect,
  heading,
  press,
  region,
  serveDeployment,
  SKIP,
  test,
  trainButton,
  visit,
} from "./support";
import { disguise, reads, tamper } from "./support/endpoint";
import { EXPLORING, Player, SOME_DEAD } from "./support/player";

const PAGES = ["expeditions", "training"];

test.use({ chain: SOME_DEAD });

test("the picker offers the wallet's finished Miners, and none that is exploring", async ({
  page,
  devnet,
  wallet,
}) => {
  wallet.address = pad("0x7777", { size: 20 });
  const dead = await Player.of(devnet, wallet.address);
  const living = await Player.of(devnet, wallet.address, EXPLORING);
  await visit(page, "miners");
  await expect(page.getByRole("link", { name: "Training of" })).toHaveAttribute(
    "href",
    `#/training/${dead.id}`,
  );
  for (const name of ["Expeditions", "Training"]) {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    // A Miner may hold a second prize, whose news then comes first.
    await expect(page).toHaveTitle(new RegExp(`(^|! · )${name} · Dungeon Miners$`));
    await expect(page.locator(".card")).toHaveAttribute(
      "href",
      `#/${name.toLowerCase()}/${dead.id}`,
    );
    await page.getByLabel("Or look at any Miner").fill(` #${living.id} `);
    await press(page, "Look up");
    await expect(heading(page, `Miner #${living.id} is still in the dungeon`)).toBeVisible();
  }
  await page.goto("#/training/101");
  await expect(heading(page, "No such Miner")).toBeVisible();
});

test("anyone can look at a Miner, and only its owner can act", async ({ page, devnet, wallet }) => {
  const other = await Player.of(devnet, devnet.account(2));
  await other.start(0);
  await devnet.skip(86_400);
  await page.goto(`#/expeditions/${other.id}`);
  await expect(region(page, "Back from Basic Extraction")).toContainText(
    /It brings 3 (Iron|Silver)/,
  );
  await connect(page);
  await expect(page.getByText("Only its owner can act for it")).toBeVisible();
  await press(page, "Collect");
  await expect(page.getByRole("alert")).toContainText("This Miner is not yours");
  await page.goto(`#/training/${other.id}`);
  await trainButton(page).click();
  await expect(page.getByRole("alert")).toContainText("This Miner is not yours");
  expect(wallet.prompts).toHaveLength(0);
});

test("the shortcuts serve a practice account, on a dev chain alone", async ({ page, devnet }) => {
  await page.goto("#/expeditions");
  await press(page, "Connect a wallet");
  await press(page, "Use a practice account");
  await press(page, "Adopt a dead Miner (dev chain)");
  await press(page, "Start Basic Extraction");
  await expect(page.getByRole("button", { name: SKIP })).toBeVisible();

  await disguise(page, devnet);
  await page.reload();
  await expect(page.getByRole("timer")).toBeVisible();
  await expect(page.getByRole("button", { name: SKIP })).toBeHidden();
});

test("a deployment without them hides them, and one with the wrong contracts is refused", async ({
  page,
  devnet,
}) => {
  const { id } = await Player.of(devnet, devnet.account(1));
  const load = async (changes: object, path: string): Promise<void> => {
    await serveDeployment(page, deploymentWith(devnet, changes));
    await page.goto("about:blank");
    await page.goto(`#/${path}/${id}`);
  };
  const without = { expeditions: undefined, training: undefined };
  await load(without, "miner");
  await expect(heading(page, "Died in chamber")).toBeVisible();
  await expect(page.getByRole("link", { name: /Expeditions|Training/ })).toHaveCount(0);
  for (const path of PAGES) {
    await page.goto(`#/${path}/${id}`);
    await expect(page.getByText(`This game was deployed without ${path}.`)).toBeVisible();
  }

  await load({ training: devnet.account(3) }, "training");
  await expect(page.getByRole("alert")).toContainText(/The address of the \w+ is wrong/);
  await load({ expeditions: 7 }, "training");
  await expect(page.getByRole("alert")).toContainText("Bad `expeditions`: expected a string");

  const stranger = { result: pad(devnet.account(3)) };
  for (const [path, view] of [
    ["expeditions", "game"],
    ["training", "game"],
    ["training", "expeditions"],
  ] as const) {
    const beHonest = await tamper(page, devnet, (call) =>
      reads(call, view) ? stranger : undefined,
    );
    await load({}, path);
    await expect(page.getByRole("alert")).toContainText("a contract of another game");
    await expect(region(page, "Miner")).toBeHidden();
    beHonest();
  }
});
