// What the player has asked for, as the wallet and the chain saw it, and so what the tray must show.

import { type Address, decodeFunctionData } from "viem";
import { NO_TASK } from "@dungeon-miners/sdk/internal/generated/constants";
import { EVERY_ABI } from "../support/devnet";
import type { Prompt } from "../support/wallet";
import { revealedIn } from "./game-pages";
import {
  claimResult,
  collectResult,
  crewResult,
  giftResult,
  mintedIn,
  mintResult,
  payoutsByOthers,
} from "./results";
import type { Events, Truth } from "./truth";
import { about, ANY, type Check, phrase, plural, short, type Text, WORDS } from "./words";

/** One press of a button. */
export interface Job {
  kind: "mint" | "claim" | "gift" | "collect" | "crew" | "other";
  /** The heading of its notice, as a `phrase`. */
  label: string;
  /** Of two with the same subject, only one can be under way. A worker's is its page. */
  subject: string;
  /** The Miner that it is for, if any. */
  id?: number;
  from: Address;
  /** How many events the game had logged when it began. */
  since: number;
  /** Its request that the wallet has yet to answer. */
  open?: { prompt: Prompt; askedAt: number; isFutile?: boolean };
  /** Whether a transaction has made way for its last. */
  isPrepared?: boolean;
  /** The step in which it was last rejected, if the page heard that. */
  rejectedIn?: number;
  /** Its last transaction, once that has succeeded. */
  landed?: { events: Events; step: number };
  /** Whether its notice has been closed, or has made way for a later one. */
  isGone?: boolean;
}

/** A crew's only transaction is headed by what it does. */
export function headingOf({ label, isPrepared }: Job, { transaction: { data } }: Prompt): string {
  const { functionName, args } = decodeFunctionData({ abi: EVERY_ABI, data });
  if (functionName !== "collectAndStart" || isPrepared) return label;
  const back = args[2].filter((signature) => signature !== "0x").length;
  const sent = args[1].filter((task) => task !== NO_TASK).length;
  if (back === 0) return `Send out ${plural(sent, "Miner")}`;
  return `Collect for ${plural(back, "Miner")}${sent > 0 ? `, and send out ${sent}` : ""}`;
}

const RESULT =
  /Collected|Sent out|You claimed|You collected|were paid|changed hands|You gave|has landed|Go to/;

export const NOTICES = ".tray > section.notice";

interface Scene {
  truth: Truth;
  me: Address;
  step: number;
  path: string;
  headings: string[];
}

/** Every way in which a job's result may be told. */
function resultsOf({ kind, id = 0, from, since, landed }: Job, { truth, me }: Scene): string[] {
  if (!landed)
    return kind === "claim" ? payoutsByOthers(truth.events.slice(since), from, id, me) : [];
  const { events } = landed;
  return {
    mint: () => [mintResult(events, from, truth, me)],
    claim: () => [claimResult(events, from, id, me)],
    gift: () => [giftResult(events)],
    collect: () => [`${collectResult(events)} Go to Miner #${id}.`],
    crew: () => [crewResult(events)],
    other: () => [],
  }[kind]();
}

function notice({ label, from }: Job, { me }: Scene, ...body: string[]): RegExp {
  return phrase(label, from !== me && `This is for your other account, ${short(from)}.`, ...body);
}

/** The notice that must be in the tray for a job, if any. */
function dueNotice(job: Job, scene: Scene): RegExp[] | undefined {
  const { kind, open, landed, subject, rejectedIn } = job;
  const { step, path, headings } = scene;
  // No number may stand in a result but the receipt's.
  const results = resultsOf(job, scene).map((result) => notice(job, scene, result, WORDS));
  if (kind === "mint" && path === "play") {
    const isUnshown = landed?.step === step && revealedIn(headings) !== mintedIn(landed.events);
    return isUnshown ? results : undefined;
  }
  if (open?.isFutile)
    return kind === "mint" ? undefined : [...results, notice(job, scene, ANY, "only fail", ANY)];
  if (open) return [notice(job, scene, ANY, "wallet", ANY)];
  if (rejectedIn === step) return [notice(job, scene, ANY, "You rejected the request", ANY)];
  if (!landed || kind === "other") return undefined;
  // A Miner's own page takes a result down when the player leaves it.
  const isBrief = kind === "collect" || kind === "mint";
  return isBrief && (landed.step < step || path === subject) ? undefined : results;
}

export function jobChecks(everyJob: Job[], scene: Scene): Check[] {
  const jobs = everyJob.filter(({ isGone }) => !isGone);
  const expected = (shown: string[]): Text[] => {
    const told = new Map<Job, string>();
    const matches = shown.flatMap((text) => {
      const newestFirst = jobs.filter((job) => !told.has(job)).reverse();
      const job = newestFirst.find((one) =>
        RESULT.test(text)
          ? resultsOf(one, scene).some((result) => notice(one, scene, result, WORDS).test(text))
          : (!one.landed || one.kind === "other") &&
            !!one.open === /wallet was asked|in your wallet|only fail/.test(text) &&
            notice(one, scene, ANY).test(text),
      );
      if (job) told.set(job, text);
      return job ? [text] : [];
    });
    const lacking = jobs.flatMap((job) => {
      const due = dueNotice(job, scene) ?? [];
      return due.some((text) => text.test(told.get(job) ?? "")) ? [] : due.slice(0, 1);
    });
    return [...matches, ...lacking];
  };
  const collected = jobs.findLast(
    ({ kind, subject, landed }) => kind === "collect" && subject === scene.path && landed,
  )?.landed;
  const waits = jobs.filter(({ open }) => open && !open.isFutile);
  return [
    { topic: "the tray", selector: NOTICES, expected },
    {
      topic: "a collection",
      selector: ".activity output.revealed",
      expected: (shown) =>
        collected && (shown.length > 0 || collected.step === scene.step)
          ? [phrase(collectResult(collected.events))]
          : [],
    },
    // So nothing is still being read, checked or followed.
    about("a request")(
      "output.waiting",
      ...waits.map(() => /^Confirm .* in your wallet$|^Your wallet was asked/),
    ),
  ];
}
