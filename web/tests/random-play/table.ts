// The game in play: a chain, two tabs and a wallet, and the comparison that follows every step.

import type { Page } from "@playwright/test";
import { type Address, BaseError, ExecutionRevertedError, getAddress } from "viem";
import type { Devnet } from "../support/devnet";
import type { TestWallet } from "../support/wallet";
import { myMiners, picker, workerPage } from "./crew-pages";
import { Dice } from "./dice";
import { home, minerPage, play, stats } from "./game-pages";
import { headingOf, type Job, jobChecks } from "./jobs";
import { News } from "./news";
import { Tab, until } from "./tab";
import type { Truth } from "./truth";
import { about, type Check, short, type Text } from "./words";

const fits = (text: string | undefined, expected: Text): boolean =>
  text !== undefined && (typeof expected === "string" ? text === expected : expected.test(text));

function difference(shown: string[], expected: Text[]): string | undefined {
  const isSame = expected.every((one, place) => fits(shown[place], one));
  if (isSame && shown.length === expected.length) return undefined;
  const wrong = shown.filter((text) => !expected.some((one) => fits(text, one)));
  const lacking = expected.filter((one) => !shown.some((text) => fits(text, one)));
  const [page, chain] = wrong.length + lacking.length > 0 ? [wrong, lacking] : [shown, expected];
  return [...page.map((it) => `  page:  ${it}`), ...chain.map((it) => `  chain: ${it}`)].join("\n");
}

async function pageChecks(
  truth: Truth,
  me: Address,
  path: string,
  headings: string[],
): Promise<Check[]> {
  const [name, detail] = path.split("/");
  if (name === "") return home(truth, me);
  if (name === "stats") return stats(truth, me);
  if (name === "play") return play(truth, me, headings);
  if (name === "miner") return minerPage(truth, me, Number(detail));
  if (name === "miners") return myMiners(truth, me, detail ? getAddress(detail) : me);
  if (name !== "expeditions" && name !== "training") return [];
  return detail ? workerPage(truth, me, name, Number(detail)) : picker(truth, me, name);
}

export interface Setting {
  seed: string;
  devnet: Devnet;
  wallet: TestWallet;
  accounts: [Address, Address];
  pages: [Page, Page];
  readTruth: (now: number) => Promise<Truth>;
  truth: Truth;
}

export class Table {
  readonly dice: Dice;
  readonly devnet: Devnet;
  readonly wallet: TestWallet;
  readonly accounts: [Address, Address];
  /** The one in front comes first. */
  readonly tabs: [Tab, Tab];
  readonly jobs: Job[] = [];
  /** The job that any new request of the wallet belongs to. */
  current: Job | undefined;
  /** As of the last comparison. */
  truth: Truth;
  now: number;
  step = 0;
  /** How often each kind of step, and each thing of note, has happened. */
  readonly happened = new Map<string, number>();
  /** Every text that agreed with the chain, by its topic. */
  readonly compared = new Map<string, string[]>();
  readonly readTruth: Setting["readTruth"];
  readonly #news = new Map<Address, News>();
  #prompts = 0;

  constructor({ seed, devnet, wallet, accounts, pages, readTruth, truth }: Setting) {
    [this.devnet, this.wallet, this.accounts] = [devnet, wallet, accounts];
    [this.readTruth, this.truth, this.now] = [readTruth, truth, truth.now];
    this.dice = new Dice(seed);
    this.tabs = [new Tab("tab A", pages[0]), new Tab("tab B", pages[1])];
  }

  get me(): Address {
    return this.wallet.address;
  }

  get tab(): Tab {
    return this.tabs[0];
  }

  /** The jobs that wait for the wallet. */
  get asking(): Job[] {
    return this.jobs.filter(({ open }) => open);
  }

  newsOf(account: Address): News {
    const news = this.#news.get(account) ?? new News(account);
    this.#news.set(account, news);
    return news;
  }

  note(what: string): void {
    this.happened.set(what, (this.happened.get(what) ?? 0) + 1);
  }

  /** No block is made. The pages' clocks go first, or a countdown would count the time twice. */
  async pass(seconds: number): Promise<void> {
    this.now += seconds;
    await Promise.all(this.tabs.map((tab) => tab.setTime(this.now)));
    await this.devnet.request("evm_increaseTime", [seconds]);
  }

  /** Gives a new request of the wallet to its job. */
  takePrompt(): void {
    const [prompt, job] = [this.wallet.prompts[this.#prompts], this.current];
    if (!prompt) return;
    if (!job || job.open || job.landed) throw new Error("the wallet was asked once too often");
    this.#prompts += 1;
    job.label = headingOf(job, prompt);
    job.open = { prompt, askedAt: this.now };
    for (const old of this.jobs) {
      const makesWay = old.kind === "crew" || old.kind === "collect";
      if (old !== job && old.subject === job.subject && old.landed && makesWay) old.isGone = true;
    }
  }

  async #wouldRevert({ from, open }: Job): Promise<boolean> {
    const { to, data, value = "0x0" } = open?.prompt.transaction ?? {};
    const call = { account: from, to, data, value: BigInt(value), blockTag: "pending" } as const;
    return this.devnet.client.call(call).then(
      () => false,
      (error: BaseError) => {
        if (error.walk((cause) => cause instanceof ExecutionRevertedError)) return true;
        throw error;
      },
    );
  }

  /** Waits until all that both tabs show is the chain's. */
  async compare(): Promise<void> {
    this.truth = await this.readTruth(this.now);
    for (const account of this.accounts)
      this.newsOf(account).follow(this.truth, account === this.me);
    for (const job of this.asking) if (job.open) job.open.isFutile = await this.#wouldRevert(job);
    await until(async () => {
      await Promise.all(this.tabs.map((tab) => tab.hurry()));
      this.takePrompt();
      const results = (await Promise.all(this.tabs.map((tab) => this.#look(tab)))).flat();
      const wrong = results.flatMap(({ fault }) => fault ?? []);
      if (wrong.length > 0) return wrong.join("\n");
      if (this.wallet.prompts.length > this.#prompts) return "the wallet has a new request";
      for (const { topic, shown } of results)
        this.compared.set(topic, [...(this.compared.get(topic) ?? []), ...shown]);
      return undefined;
    });
  }

  async #look(tab: Tab): Promise<{ topic: string; shown: string[]; fault?: string }[]> {
    const { truth, me, step, jobs } = this;
    const { path } = tab;
    await tab.pressIfThere(/^\d+ more$/, ".news");
    const headings = await tab.texts("main h2");
    const claimed = new Set(jobs.flatMap(({ kind, id }) => (kind === "claim" && id ? [id] : [])));
    const [onPage, news] = await Promise.all([
      pageChecks(truth, me, path, headings),
      this.newsOf(me).check(truth, path, claimed),
    ]);
    const checks = [
      ...onPage,
      news,
      ...jobChecks(jobs, { truth, me, step, path, headings }),
      about("the account")("header .wallet", short(me)),
      // Only a mint or a training has any trouble to tell of outside the tray.
      about("trouble")(path === "play" ? ":not(*)" : "main .notice.bad:not(.dock *, .dungeons *)"),
      about("trouble")(`[aria-label="Out of date"]`),
    ];
    const texts = await tab.read(checks);
    return checks.map(({ topic, selector, expected }, place) => {
      const shown = texts[place] ?? [];
      const lines = difference(shown, typeof expected === "function" ? expected(shown) : expected);
      return { topic, shown, fault: lines && `${tab.name}, #/${path}, ${selector}:\n${lines}` };
    });
  }
}

/** What a step does. It says what that was, or does nothing and says nothing if it can't be done now. */
export interface Step {
  name: string;
  weight: number;
  take: (table: Table) => Promise<string | undefined>;
}
