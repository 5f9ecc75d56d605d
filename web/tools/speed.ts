// Times every command, kit call and page, as docs/performance.md describes. `--grep` picks among the
// games and those three, and `JOBS` is a pattern for the rows.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "@playwright/test";
import { Devnet } from "../tests/support/devnet";
import { timeCommands } from "./speed/commands";
import { timeKit } from "./speed/kit";
import { timePages } from "./speed/pages";
import { type Scene, setScene } from "./speed/scene";

const GAMES = {
  small: { tokens: 100, backlog: 0 },
  large: { tokens: 100_000, backlog: 0 },
  behind: { tokens: 100, backlog: 200 },
};

for (const [name, { tokens, backlog }] of Object.entries(GAMES)) {
  test.describe(name, () => {
    test.describe.configure({ timeout: 0 });
    let [scene, folder] = [] as unknown as [Scene, string];

    test.beforeAll(async () => {
      test.setTimeout(0);
      folder = await mkdtemp(join(tmpdir(), "dungeon-miners-speed-"));
      const options = ["--difficulty", "1", "--premint", String(tokens)];
      scene = await setScene(await Devnet.start(join(folder, "game.json"), options), backlog);
    });
    test.afterAll(async () => {
      scene.far.stop();
      await scene.devnet.stop();
      await rm(folder, { recursive: true });
    });

    test("commands", () => timeCommands(scene, folder));
    test("kit", () => timeKit(scene));
    test("pages", ({ browser }) => timePages(scene, browser));
  });
}
