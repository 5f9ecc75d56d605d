// Takes steps at random until there have been enough, and all that a run must cover has happened.

import { PLAYER_STEPS } from "./player-steps";
import type { Step, Table } from "./table";
import { finaleOf } from "./truth";
import { answerFutile, WALLET_STEPS } from "./wallet-steps";
import { bringLuck, sealIfLong, WORLD_STEPS } from "./world-steps";

const STEPS = [...PLAYER_STEPS, ...WALLET_STEPS, ...WORLD_STEPS];

/** These come first, whenever they can be taken. */
const URGENT: Step[] = [
  { name: "answer a futile request", weight: 0, take: answerFutile },
  { name: "others seal", weight: 0, take: sealIfLong },
];

/** They need a rare state, for which a short run does not wait. */
const OPTIONAL = ["others close a season", "go on with a job", "seal a finale"];

/** What must have been on a page and agreed, and the steps that bring it there. */
const TOPICS: Record<string, string[]> = {
  Home: ["go to a page"],
  "the season": ["go to a page"],
  "a finale": ["go to a page", "days pass", "close a season", "approve later"],
  Stats: ["go to a page"],
  "a Miner's page": ["go to a page"],
  "My Miners": ["go to a page"],
  "a prize to claim": ["a crowd mints", "go to a page", "claim"],
  "the crew": ["collect all"],
  resources: ["collect all"],
  "an expedition": ["start a task"],
  "a hero": ["train"],
  "the news": ["a crowd mints"],
  "the tray": ["sponsor"],
  "a request": ["sponsor"],
};

/** What else must happen, and the steps that lead to it. */
const EVENTS: Record<string, string[]> = {
  "an escape": ["a crowd mints"],
  "a finale": ["days pass", "close a season", "approve later"],
  "a win that is not sealed": ["a crowd mints"],
  "a job of several steps": ["train"],
  "news of a prize": ["a crowd mints"],
  "news of a payout": ["a crowd mints", "others pay out the player"],
  "a notice for the other account": ["switch account"],
  "mint landed": ["mint", "approve later"],
  "claim landed": ["a crowd mints", "claim", "approve later"],
  "crew landed": ["collect all", "approve later"],
  "collect landed": ["collect", "hours pass", "approve later"],
  "gift landed": ["sponsor", "approve later"],
  ...Object.fromEntries(Object.entries(TOPICS).map(([topic, steps]) => [`saw ${topic}`, steps])),
  ...Object.fromEntries(
    ["", "stats", "play", "miners", "miner/", "expeditions", "training"].map((page) => [
      `on ${page}`,
      ["go to a page"],
    ]),
  ),
};

/** The steps that make others possible. */
const LEADS: Record<string, string[]> = {
  reject: ["start a task"],
  "reload in mid-job": ["start a task"],
  "only collect": ["hours pass"],
  "collect a training": ["train", "approve later"],
};

/** How many steps a run may take beyond its length, for what it has not covered. */
const SPARE_STEPS = 200;

export const uncovered = ({ happened }: Table): string[] =>
  [...STEPS.map(({ name }) => name), ...Object.keys(EVENTS)].filter(
    (name) => !happened.has(name) && !OPTIONAL.includes(name),
  );

function noteEvents(table: Table): void {
  const { truth, tabs, jobs, step } = table;
  const { wins, books, onChain } = truth;
  if (wins.some(({ tokenId }) => !finaleOf(truth, tokenId))) table.note("an escape");
  // The first was played before the player came.
  if (books.finales > 1n) table.note("a finale");
  if (books.wins > onChain.wins) table.note("a win that is not sealed");
  const wasSaid = (topic: string, words: RegExp): boolean =>
    !!table.compared.get(topic)?.some((text) => words.test(text));
  if (wasSaid("the news", /Claim its prize/)) table.note("news of a prize");
  if (wasSaid("the news", /won you|were paid/)) table.note("news of a payout");
  if (wasSaid("the tray", /your other account/)) table.note("a notice for the other account");
  for (const [topic, texts] of table.compared) if (texts.length > 0) table.note(`saw ${topic}`);
  for (const { path } of tabs) table.note(`on ${path.replace(/\/.*/, "/")}`);
  for (const { kind, landed } of jobs) if (landed?.step === step) table.note(`${kind} landed`);
}

async function takeStep(table: Table, log: string[]): Promise<void> {
  const needed = uncovered(table).flatMap((name) => [name, ...(LEADS[name] ?? EVENTS[name] ?? [])]);
  // What leads to something uncovered grows likelier with every step.
  const weightOf = ({ name, weight }: Step): number =>
    weight * (needed.includes(name) ? 2 + table.step : 1);
  for (const step of [...URGENT, ...table.dice.shuffle(STEPS, weightOf)]) {
    const { name, take } = step;
    log[table.step] = `${table.step}. ${name}`;
    const what = await take(table);
    if (what === undefined) continue;
    log[table.step] += `: ${what}`;
    await table.pass(table.dice.between(1, 5));
    // After any other step, a page may be reading the chain.
    if (WORLD_STEPS.includes(step)) log[table.step] += await bringLuck(table);
    return table.note(name);
  }
}

/** Each step goes into `log` before it is taken. */
export async function playAtRandom(table: Table, length: number, log: string[]): Promise<void> {
  log.push("0. open both tabs");
  await table.compare();
  const isOver = (): boolean =>
    table.step >= length + (uncovered(table).length > 0 ? SPARE_STEPS : 0);
  while (!isOver()) {
    table.step += 1;
    await takeStep(table, log);
    await table.compare();
    noteEvents(table);
  }
}
