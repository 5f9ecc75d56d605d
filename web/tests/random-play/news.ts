// What the news may say to one account, and what it must.

import type { Address } from "viem";
import { TASK } from "@dungeon-miners/sdk/internal/generated/constants";
import { crewOf, DEAD, finaleOf, minerOf, minersOf, type Truth, type Win } from "./truth";
import { type Check, eth, plural } from "./words";

const LINKS = / (Claim its prize|Watch the run|See it|Follow it in|Collect)$/;

const isFinale = (truth: Truth, { tokenId }: Win): boolean => finaleOf(truth, tokenId) > 0;

/** What is now true of a win for this account, if anything. */
function prizeLine(truth: Truth, me: Address, win: Win): string | undefined {
  const [name, wei] = [`Miner #${win.tokenId}`, eth(win.first)];
  if (win.first === 0n) return `${name} won the finale, but the pot was empty.`;
  if (!win.isClaimed) {
    if (minerOf(truth, win.tokenId).owner !== me) return undefined;
    return isFinale(truth, win) ? `${name} won the finale: ${wei}!` : `${name} has escaped!`;
  }
  const isPaidToMe = truth.events.some(
    ({ eventName, args }) =>
      eventName === "Claimed" && args.tokenId === win.tokenId && args.winner === me,
  );
  if (!isPaidToMe) return undefined;
  return isFinale(truth, win)
    ? `${name} won the finale, and you were paid ${wei}!`
    : `${name} escaped, and won you ${wei}!`;
}

const secondLine = ({ secondTokenId, second }: Win): string =>
  `Miner #${secondTokenId} drew a second prize: ${eth(second)}!`;

export class News {
  readonly #me: Address;
  /** The winners that it has had the chance to hear of. */
  readonly #seen = new Set<bigint>();
  /** Those of them that were its own then, as long as they are. */
  readonly #own = new Set<bigint>();
  readonly #everHeld = new Set<number>();
  #dueSeconds: string[] = [];
  /** The lines about prizes, and the actions, that it has dismissed. */
  readonly #read = new Set<string>();
  #readable: string[] = [];

  constructor(me: Address) {
    this.#me = me;
  }

  /** Called after each step, whichever account is connected. */
  follow(truth: Truth, isConnected: boolean): void {
    const isOwn = (id: bigint): boolean => minerOf(truth, id).owner === this.#me;
    for (const { id } of minersOf(truth, this.#me)) this.#everHeld.add(id);
    if (!isConnected) return;
    for (const id of this.#own) if (!isOwn(id)) this.#own.delete(id);
    const isFirstVisit = this.#seen.size === 0;
    for (const win of truth.wins.filter(({ tokenId }) => !this.#seen.has(tokenId))) {
      this.#seen.add(win.tokenId);
      if (isOwn(win.tokenId) && !(isFirstVisit && win.isClaimed)) this.#own.add(win.tokenId);
      if (isOwn(win.secondTokenId) && win.second > 0n && (!isFirstVisit || win.secondClaimable))
        this.#dueSeconds.push(secondLine(win));
    }
  }

  /** The player has dismissed all that was last checked. */
  dismiss(): void {
    for (const line of this.#readable) this.#read.add(line);
    this.#dueSeconds = [];
  }

  /** `claimed` are the Miners whose payouts the tray tells of. */
  async check(truth: Truth, path: string, claimed: Set<number>): Promise<Check> {
    const { wins, miners } = truth;
    const me = this.#me;
    const crew = await crewOf(truth, me);
    const tasks = crew.filter(({ duty }) => duty.state === "Ready" && duty.action === TASK);
    const taskKeys = tasks.map(({ id, duty }) => `task ${id} ${duty.round}`);
    const trainings = crew
      .filter(({ hero }) => hero.isBack)
      .map(({ id, hero }) => ({
        key: `training ${id} ${hero.round}`,
        line: `Miner #${id} has finished its training.`,
        isOnPage: path === `training/${id}`,
      }));
    const prizes = wins.flatMap((win) => {
      const line = this.#own.has(win.tokenId) && prizeLine(truth, me, win);
      const id = Number(win.tokenId);
      const isOnPage = win.isClaimed ? claimed.has(id) : path === `miner/${id}`;
      return line ? [{ key: line, line, isOnPage }] : [];
    });
    this.#readable = [...taskKeys, ...[...trainings, ...prizes].map(({ key }) => key)];
    const due = [...trainings, ...prizes]
      .filter(({ key, isOnPage }) => !isOnPage && !this.#read.has(key))
      .map(({ line }) => line);

    // A Miner that left the account and came back may be told of again.
    const unread = tasks.filter((_, place) => !this.#read.has(taskKeys[place] ?? ""));
    const taskLines = tasks.flatMap(({ id }, place) => [
      ...(unread.length === 0 || (unread.length === 1 && unread[0]?.id === id)
        ? [`Miner #${id} is back from its task.`]
        : []),
      ...(place + 1 >= Math.max(2, unread.length)
        ? [`${plural(place + 1, "Miner")} are back from their tasks.`]
        : []),
    ]);
    const held = miners.filter(({ id }) => this.#everHeld.has(id));
    const truths = [
      ...taskLines,
      ...trainings.map(({ line }) => line),
      ...wins.map((win) => prizeLine(truth, me, win)),
      ...wins.filter((win) => this.#everHeld.has(Number(win.secondTokenId))).map(secondLine),
      ...minersOf(truth, me).map(({ id }) => `Miner #${id} is yours.`),
      ...held
        .filter(({ status }) => status === DEAD)
        .map(({ id, chamber }) => `Miner #${id} died in chamber ${chamber}.`),
    ];
    const expected = (shown: string[]): string[] => {
      const lines = shown.map((text) => text.replace(LINKS, ""));
      // Each truth may be told once.
      const unused = [...truths];
      const isTrue = (line = ""): boolean =>
        unused.includes(line) && unused.splice(unused.indexOf(line), 1).length > 0;
      const lacksTasks = unread.length > 0 && !lines.some((line) => taskLines.includes(line));
      return [
        ...shown.filter((_, place) => isTrue(lines[place])),
        ...[...due, ...this.#dueSeconds].filter((line) => !lines.includes(line)),
        ...(lacksTasks ? taskLines.slice(0, 1) : []),
      ];
    };
    return { topic: "the news", selector: ".news li", expected };
  }
}
