// Rebuilds every Miner from the logs alone, and prints them with the totals of `dungeon-miners stats`.
//
//   node indexer.ts deployment.json > index.json

import { readFile } from "node:fs/promises";
import { type ChainEvent, type Miner, openGame } from "@dungeon-miners/sdk";

const game = await openGame({ deployment: await readFile(process.argv[2] ?? "deployment.json") });

// In a database this is a table, and a reorg deletes its rows from a block on.
let rows: ChainEvent[] = [];
for await (const event of game.events({ fromBlock: 0, toBlock: "latest" })) {
  if (event.type === "reorg") rows = rows.filter(({ block }) => block < event.fromBlock);
  else if (event.type !== "caughtUp") rows.push(event);
}

const [miners, owners] = [new Map<number, Miner>(), new Map<number, string>()];
for (const row of rows) {
  if ("miner" in row) miners.set(row.miner.id, row.miner);
  if (row.type === "mint") owners.set(row.miner.id, row.miner.owner);
  if (row.type === "transfer") owners.set(row.id, row.to);
}

const all = [...miners.values()];
const classes = game.names.classes.map((name) => {
  const own = all.filter((miner) => miner.class === name);
  const [exploring, dead, escaped] = ["exploring", "dead", "escaped"].map(
    (status) => own.filter((miner) => miner.status === status).length,
  );
  return { class: name, minted: own.length, exploring, dead, escaped };
});
const wins = rows
  .filter((row) => row.type === "prize")
  .map(({ id, amount, secondId }) => ({ id, amount: String(amount), secondId }));
const listed = all.map((miner) => Object.assign({}, miner, { owner: owners.get(miner.id) }));

console.log(JSON.stringify({ supply: all.length, classes, wins, miners: listed }, null, 2));
