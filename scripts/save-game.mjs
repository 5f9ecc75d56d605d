// Plays a game with the command that DUNGEON_MINERS names, and saves it as releases/README.md
// describes. It needs cast on PATH.
//
//   node scripts/save-game.mjs FOLDER [DEVNET FLAG...]

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { brotliCompressSync } from "node:zlib";

const HOUR = 3600;
/** Where the expeditions' storage has its map of balances. */
const BALANCES_SLOT = "4";
const REVERTING_CODE = "0x60006000fd";

const [folder, ...devnetFlags] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "save-game-"));
const [state, deployment] = [join(scratch, "chain.json"), join(folder, "deployment.json")];
const command = process.env.DUNGEON_MINERS;
mkdirSync(folder, { recursive: true });

/** Starts the command, and waits for the first line of its JSON that is wanted. */
async function start(args, env, isWanted = () => true) {
  const child = spawn(command, [...args, "--json"], { env, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => child.kill());
  for await (const line of createInterface(child.stdout)) {
    if (isWanted(JSON.parse(line))) return [child, JSON.parse(line)];
  }
  throw new Error(`${args[0]} stopped early`);
}

async function stop(child) {
  child.kill();
  await once(child, "exit");
}

const settings = ["--difficulty", "1", "--premint", "100", ...devnetFlags];
const files = ["--state", state, "--deployment", deployment];
const [devnet, ready] = await start(["devnet", "--port", "0", ...settings, ...files], {});
const [, player, rival] = ready.accounts.map(({ address }) => address);
const env = { DUNGEON_MINERS_DEPLOYMENT: deployment, DUNGEON_MINERS_DATA: scratch };

/** The last line of the command's JSON. */
function run(line) {
  const args = [...line.split(" "), "--json"];
  const output = execFileSync(command, args, { env, encoding: "utf8", stdio: "pipe" });
  return JSON.parse(output.trim().split("\n").at(-1));
}

async function rpc(method, ...params) {
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  const headers = { "content-type": "application/json", connection: "close" };
  const response = await fetch(ready.rpc, { method: "POST", headers, body });
  const { result, error } = await response.json();
  if (error) throw new Error(`${method}: ${error.message}`);
  return result;
}

/** Sends only the first transaction of a command, which leaves an action open. */
async function send(line, from = player) {
  const { to, value, data, gas_limit: gas } = run(`${line} --cast --from ${from}`);
  if (!to) return;
  const hex = (number) => `0x${BigInt(number).toString(16)}`;
  const transaction = { from, to, data, value: hex(value), gas: hex(gas) };
  const hash = await rpc("eth_sendTransaction", transaction);
  const { status } = await rpc("eth_getTransactionReceipt", hash);
  if (status !== "0x1") throw new Error(`${line} reverted`);
}

async function pass(seconds) {
  await rpc("evm_increaseTime", seconds);
  await rpc("evm_mine");
}

async function give(id, to) {
  const { owner } = run(`show ${id}`);
  if (owner !== to) await send(`transfer ${id} ${to}`, owner);
}

/** Leaves out the tokens that hold only second prizes. */
function unclaimedWinners() {
  const { unclaimed, seasons, wins } = run("stats");
  return unclaimed.filter(({ id }) => !seasons || wins.some((win) => win.id === id && !win.claimed));
}

async function mintUntilUnclaimed(count) {
  const classes = ["warrior", "mage", "ranger", "assassin"];
  while (unclaimedWinners().length < count) {
    for (const [index, name] of [...classes, ...classes].entries()) {
      await send(`mint --class ${name} --item ${index}`, ready.accounts[2 + index].address);
    }
    await pass(30);
    run("seal");
  }
  return unclaimedWinners();
}

async function grant(item, amount) {
  const cast = (...args) => execFileSync("cast", args, { encoding: "utf8" }).trim();
  const slot = cast("index", "uint256", `${item}`, cast("index", "address", player, BALANCES_SLOT));
  await rpc("anvil_setStorageAt", ready.expeditions, slot, cast("to-uint256", `${amount}`));
}

/** Leaves a played season behind, and a gift in the next one's pot. */
async function playFinale() {
  await pass(3 * 24 * HOUR);
  await send("close");
  await pass(30);
  run("seal");
  await send("sponsor 1ether");
}

async function playPrizes() {
  for (const { id, owner } of await mintUntilUnclaimed(1)) await send(`claim ${id}`, owner);

  // The player's address refuses its prize, which leaves a debt.
  const [refused] = await mintUntilUnclaimed(1);
  await give(refused.id, player);
  await rpc("anvil_setCode", player, REVERTING_CODE);
  await send(`claim ${refused.id}`);
  await rpc("anvil_setCode", player, "0x");

  const unclaimed = await mintUntilUnclaimed(2);
  await give(unclaimed.at(-2).id, rival);
  await give(unclaimed.at(-1).id, player);
}

async function playFirstMiner() {
  await send("expedition 1 --start basic");
  await pass(5 * HOUR);
  await send("expedition 1 --collect");
  // Earning these would take thousands of transactions.
  for (const [item, amount] of [9000, 6000, 1500, 300, 12].entries()) await grant(item, amount);
  await send("expedition 1 --upgrade pickaxe");
  while (run("expedition 1").relics.length < 2) {
    await send("expedition 1 --draw");
    await pass(30);
    await send("expedition 1 --collect");
  }
  // The first transaction of a first training is the approval.
  await send("train 1 warren --yes");
  while (run("train 1").hero.attributes === "00000000") {
    await send("train 1 forge --yes");
    await pass(30);
    await send("train 1 --collect");
  }
}

async function leaveActionsOpen() {
  await send("expedition 6 --start basic");
  await send("train 7 warren --yes");
  await send("expedition 2 --start basic");
  await send("expedition 3 --start treasure");
  await send("expedition 4 --draw");
  await send("train 5 forge --yes");
  await send("expedition 8 --start basic");
  await send("train 9 temple --yes");
  await pass(5 * HOUR);
}

async function saveRound() {
  const isSaved = ({ event }) => event === "round_saved";
  const [watch] = await start(["watch", "--seal", "--interval", "50ms"], env, isSaved);
  await stop(watch);
}

/** The command gives up before its mint has a block, so the payment stays in its data folder. */
async function leaveMintUntold() {
  await rpc("evm_setAutomine", false);
  spawnSync(command, ["mint", "--dev-account", "1", "--class", "mage", "--timeout", "1"], { env });
  await rpc("evm_setAutomine", true);
  await pass(60);
}

function saveReports() {
  const { supply, unclaimed, leaders } = run("stats");
  const shown = [1, unclaimed.at(-1).id, leaders[0].miner.id, supply];
  const lines = [
    "stats",
    "doctor",
    "statement --totals",
    `list ${player}`,
    ...shown.map((id) => `show ${id}`),
    ...[1, 2, 3, 4, 6, 8].map((id) => `expedition ${id}`),
    ...[1, 5, 7, 9].map((id) => `train ${id}`),
  ];
  const reports = lines.map((line) => `${JSON.stringify(line)}: ${JSON.stringify(run(line))}`);
  writeFileSync(join(folder, "reports.json"), `{\n${reports.join(",\n")}\n}\n`);
}

if (run("stats").seasons) await playFinale();
await playPrizes();
for (let id = 1; id <= 9; id += 1) await give(id, player);
await playFirstMiner();
await leaveActionsOpen();
env.DUNGEON_MINERS_DATA = join(folder, "data");
await saveRound();
await leaveMintUntold();
saveReports();
await stop(devnet);
writeFileSync(join(folder, "chain.json.br"), brotliCompressSync(readFileSync(state)));
rmSync(scratch, { recursive: true });
