// Posts each death and escape, with the Miner's picture, to a Discord webhook.
//
//   npm install sharp
//   WEBHOOK_URL=https://… node bot.ts deployment.json [FROM_BLOCK]
//
// It keeps its place in `bot.cursor`, so that after a restart it goes on where it stopped.

import { readFile, rename, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type Miner, openGame } from "@dungeon-miners/sdk";
import sharp from "sharp";

const [file = "deployment.json", fromBlock] = process.argv.slice(2);
const webhook = process.env.WEBHOOK_URL ?? "";
if (!URL.canParse(webhook)) throw new Error("Set WEBHOOK_URL to the chat's webhook.");

async function post(content: string, miner?: Miner): Promise<void> {
  const body = new FormData();
  body.set("payload_json", JSON.stringify({ content }));
  if (miner) {
    // A chat shows no SVG.
    const png = await sharp(Buffer.from(miner.picture())).resize(512).png().toBuffer();
    body.set("files[0]", new Blob([png], { type: "image/png" }), `miner-${miner.id}.png`);
  }
  for (;;) {
    const response = await fetch(webhook, { method: "POST", body });
    if (response.ok) return;
    if (response.status !== 429) throw new Error(`The webhook gave HTTP ${response.status}.`);
    await sleep(1000 * (Number(response.headers.get("retry-after")) || 1));
  }
}

const game = await openGame({ deployment: await readFile(file) });
const cursor = await readFile("bot.cursor", "utf8").catch(() => undefined);

for await (const event of game.events({
  cursor,
  fromBlock: fromBlock ? Number(fromBlock) : undefined,
})) {
  if (event.type === "death") {
    const { miner, chamber } = event;
    const who = `${miner.class} #${miner.id}`;
    await post(`${who} died in chamber ${chamber.number}. ${chamber.lines.join(" ")}`, miner);
  } else if (event.type === "escape") {
    const { miner } = event;
    await post(`${miner.class} #${miner.id} escaped with ${miner.hp} HP!`, miner);
  } else if (event.type === "reorg") {
    const ends = event.undone.filter(
      (undone) => undone.type === "death" || undone.type === "escape",
    );
    for (const { type, miner } of ends) await post(`The chain undid #${miner.id}'s ${type}.`);
  } else if (event.type === "caughtUp") {
    console.log(`Caught up at block ${event.block}.`);
  } else continue;
  // A rename replaces the file whole, even in a crash.
  await writeFile("bot.cursor.new", event.cursor);
  await rename("bot.cursor.new", "bot.cursor");
}
