// The way of a job from its button through the wallet.

import { decodeFunctionData, parseEventLogs } from "viem";
import { EVERY_ABI } from "../support/devnet";
import type { Prompt } from "../support/wallet";
import { type Job, NOTICES } from "./jobs";
import { until } from "./tab";
import type { Step, Table } from "./table";
import { panel } from "./words";

/** The calls that only make way for a job's last. */
const PREPARATIONS = ["sealRounds", "setApprovalForAll"];

const boxOf = ({ kind, label }: Job): string =>
  kind === "mint"
    ? `:is(${panel("You struck")}, ${panel("Mint a")})`
    : `${NOTICES}[aria-label="${label}"]`;

export const isFree = (table: Table, subject: string): boolean =>
  !table.asking.some((job) => job.subject === subject);

const functionOf = ({ transaction: { data } }: Prompt): string =>
  decodeFunctionData({ abi: EVERY_ABI, data }).functionName;

/** Closes the refusal of a job that begins with a seal or an approval that the wallet already has. */
async function isBehindAnother({ asking, tab }: Table): Promise<boolean> {
  const refusal = ".tray > div.notice.bad";
  return (
    asking.some(({ open }) => open && PREPARATIONS.includes(functionOf(open.prompt))) &&
    (await tab.texts(refusal)).some((text) => text.startsWith("Another transaction comes first")) &&
    tab.pressIfThere(/^Close$/, refusal)
  );
}

/** Follows a button that has just been pressed as far as the wallet, which answers at once or later. */
export async function begin(table: Table, pressed: Omit<Job, "from" | "since">): Promise<string> {
  const { tab, dice } = table;
  const job: Job = { ...pressed, from: table.me, since: table.truth.events.length };
  table.jobs.push(job);
  table.current = job;
  await until(async () => {
    await tab.hurry();
    table.takePrompt();
    if (job.open) return undefined;
    if (await isBehindAnother(table)) return undefined;
    const quote = "div.notice[role=alert]:not(.bad)";
    if (await tab.pressIfThere(/go on$|and train$/i, quote)) table.note("a job of several steps");
    await tab.pressIfThere(/^Train anyway$/);
    return `the wallet was not asked: ${(await tab.texts("[role=alert], .waiting")).join(" ")}`;
  });
  if (!job.open) return `${job.label}, behind another job`;
  return `${job.label}, ${dice.oneIn(2) ? await approve(table, job) : "left open"}`;
}

async function approve(table: Table, job: Job): Promise<string> {
  if (!job.open) throw new Error("there is no request to approve");
  const { prompt } = job.open;
  table.current = job;
  job.open = undefined;
  const { status, logs } = await table.devnet.client.getTransactionReceipt({
    hash: await prompt.approve(),
  });
  const functionName = functionOf(prompt);
  if (status === "success" && PREPARATIONS.includes(functionName) && job.subject !== "season")
    job.isPrepared = true;
  else if (status === "success")
    job.landed = { events: parseEventLogs({ abi: EVERY_ABI, logs }), step: table.step };
  return `approved ${functionName}: ${status}`;
}

async function reject(table: Table, job: Job): Promise<string> {
  if (!job.open) throw new Error("there is no request to reject");
  const { prompt, isFutile } = job.open;
  const waits = await Promise.all(table.tabs.map((tab) => tab.texts(`${boxOf(job)} .waiting`)));
  const isHeard = waits.flat().some((text) => text.startsWith("Confirm"));
  prompt.reject();
  job.open = undefined;
  if (isHeard) {
    job.rejectedIn = table.step;
    return "rejected";
  }
  // After a reload nobody hears the wallet's answer, so the player takes the notice down.
  if (!isFutile) await table.tab.press(/^Stop waiting$/, boxOf(job));
  else await table.tab.pressIfThere(/^Close$/, `${boxOf(job)}:has([role=alert]):not(.bad)`);
  return "rejected, and closed";
}

/** A request that can only fail is answered at once, and sometimes approved all the same. */
export async function answerFutile(table: Table): Promise<string | undefined> {
  const job = table.asking.find(({ open }) => open?.isFutile);
  return job && `${job.label}, ${await (table.dice.oneIn(3) ? approve : reject)(table, job)}`;
}

const answering = (answer: typeof approve) => async (table: Table) => {
  const job = table.dice.pick(table.asking);
  return job && `${job.label}, ${await answer(table, job)}`;
};

export const WALLET_STEPS: Step[] = [
  { name: "approve later", weight: 16, take: answering(approve) },
  { name: "reject", weight: 6, take: answering(reject) },
  {
    name: "reload in mid-job",
    weight: 4,
    async take({ asking, tab }) {
      if (asking.length === 0) return undefined;
      await tab.page.reload();
      return tab.name;
    },
  },
  {
    name: "go on with a job",
    weight: 10,
    async take(table) {
      const { jobs, me, tab } = table;
      for (const job of jobs.filter(({ from, landed }) => from === me && !landed).reverse()) {
        if (!isFree(table, job.subject) || job.kind === "mint") continue;
        table.current = job;
        if (await tab.pressIfThere(/^Go on$/, boxOf(job))) return job.label;
      }
      return undefined;
    },
  },
  {
    name: "close the notices",
    weight: 3,
    async take({ jobs, tab }) {
      const ended = await tab.texts(`${NOTICES}:not(:has(.waiting))`);
      if (ended.length === 0) return undefined;
      await until(async () => {
        const isLeft = await tab.pressIfThere(/^Close$/, ".tray");
        return isLeft && "a notice does not close";
      });
      // A result has no such button while its tab is busy with the same subject again.
      const left = await tab.texts(`${NOTICES}:not(:has(.waiting))`);
      for (const job of jobs.filter(({ kind }) => ["claim", "gift", "crew"].includes(kind)))
        job.isGone ||= !!job.landed && !left.some((text) => text.startsWith(job.label));
      return `${ended.length} of them`;
    },
  },
];
