// Each command that reads a game, from an empty data folder and then again.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { DEFAULT_LULL } from "@dungeon-miners/sdk/internal/generated/constants";
import { KEY, report, type Scene, timed, wanted } from "./scene";

/** These go on for ever, and are timed until they have paid the prize that waits. */
const READY: Record<string, string> = { watch: '"event":"claim"', keeper: '"event":"paid"' };

async function run(line: string, folder: string): Promise<void> {
  const args = line.split(" ");
  const env = { DUNGEON_MINERS_DATA: folder, DUNGEON_MINERS_DEPLOYMENT: join(folder, "game.json") };
  const child = spawn(process.env.DUNGEON_MINERS ?? "", [...args, "--json"], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [said, ready] = [text(child.stderr), READY[args[0] ?? ""]];
  createInterface(child.stdout).on("line", (told) => ready && told.includes(ready) && child.kill());
  const [code] = (await once(child, "close")) as [number | null];
  if (code && !child.killed) throw new Error(`${line} failed: ${await said}`);
}

export async function timeCommands(scene: Scene, parent: string): Promise<void> {
  const { devnet, player, collector, winner, dead } = scene;
  const as = `--private-key ${KEY}`;
  const reads = {
    show: `show ${winner}`,
    list: `list ${player}`,
    "list, a collector": `list ${collector}`,
    stats: "stats",
    statement: "statement --totals",
    doctor: "doctor",
    mine: `mine --from ${player}`,
    expedition: `expedition ${dead}`,
    "expedition --all": `expedition --all --start basic ${as}`,
    train: `train ${dead}`,
  };
  const payments = {
    mint: `mint ${as}`,
    claim: `claim ${as}`,
    "claim ID": `claim ${winner} ${as}`,
    "watch --claim": `watch --claim ${as}`,
    keeper: `keeper --port 0 ${as}`,
    seal: `seal ${as}`,
    close: `close ${as}`,
    withdraw: `withdraw --treasury ${as}`,
    sponsor: `sponsor 1ether ${as}`,
    transfer: `transfer ${dead} ${collector} ${as}`,
    "expedition --start": `expedition ${dead} --start basic ${as}`,
  };
  for (const [name, line] of Object.entries({ ...reads, ...payments })) {
    if (!wanted(name)) continue;
    const folder = await mkdtemp(join(parent, "data"));
    await writeFile(join(folder, "game.json"), scene.far.deployment);
    await devnet.peek(async () => {
      if (name === "close") await devnet.skip(DEFAULT_LULL);
      const first = await timed(scene, () => run(line, folder));
      report(name, first, name in reads ? await timed(scene, () => run(line, folder)) : "");
    });
  }
}
