// Visits the saved game that `SAVED` names, such as "0.3.0/beacon", and writes its `browser.json`.

import { writeFile } from "node:fs/promises";
import {
  connect,
  deploymentWith,
  expect,
  news,
  press,
  relics,
  serveDeployment,
  test,
  tray,
  winners,
} from "../tests/support";
import { savedPath, type Visit } from "../tests/support/saved";

const saved = process.env.SAVED ?? "";

test.use({ saved });

test("a visit that leaves two transactions with the wallet", async ({ page, devnet, wallet }) => {
  await page.context().grantPermissions(["notifications"]);
  await serveDeployment(page, deploymentWith(devnet, { rpc: undefined }));
  await page.goto("#/connection");
  await page.getByLabel("endpoint").fill(devnet.url);
  await page.keyboard.press("Enter");
  await press(page, "Connect");
  await press(page, "Use a practice account");
  await press(page, "Practice");
  await press(page, "Disconnect");
  await page.reload();
  await connect(page);
  await expect(news(page)).toContainText("has escaped!");
  await press(page, "Notify me");

  await page.goto("#/stats");
  await expect(winners(page).first()).toBeVisible();
  await page.goto("#/expeditions/1");
  await expect(relics(page).first()).toBeVisible();
  await press(page, "Start Basic Extraction");
  await wallet.prompt();
  await page.goto("#/play");
  await page.getByRole("radio", { name: "Ranger" }).check();
  await press(page, "Start mining");
  await wallet.prompt();
  await page.reload();
  await page.goto("#/stats");
  await expect(tray(page)).toContainText("Mint a Male Ranger");

  const visit: Visit = {
    time: Date.now(),
    rpc: devnet.url,
    pending: wallet.prompts.map(({ transaction }) => transaction),
    storage: await page.context().storageState({ indexedDB: true }),
  };
  await writeFile(savedPath(saved, "browser.json"), `${JSON.stringify(visit)}\n`);
});
