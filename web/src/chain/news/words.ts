import { eth } from "../../format";
import { expansionHref, filmHref, minerHref } from "../../router";
import type { News } from "./board";

/** The most pressing first. */
const ORDER: News["kind"][] = [
  "escape",
  "finale",
  "prize",
  "paid",
  "second",
  "overtaken",
  "mint",
  "training",
  "task",
  "death",
];

export const byUrgency = <T extends News>(news: T[]): T[] =>
  news.toReversed().sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));

/** Whether it tells of a prize that has yet to be claimed. */
export const isUnclaimed = (news: News): boolean =>
  news.kind === "escape" || (news.kind === "finale" && !news.isPaid);

export interface Telling {
  /** Short enough for a tab's title. */
  headline: string;
  /** Where to go next, and the link's words. */
  href: string;
  action: string;
}

export function tell(news: News): Telling {
  const name = `Miner #${news.id}`;
  const telling = (headline: string, action?: string): Telling =>
    action
      ? { headline, action, href: minerHref(news.id) }
      : { headline, action: "Watch the run", href: filmHref(news.id) };
  switch (news.kind) {
    case "escape":
      return telling(`${name} has escaped!`, "Claim its prize");
    case "prize":
      return telling(`${name} escaped, and won you ${eth(BigInt(news.wei))}!`);
    case "paid":
      return telling(`${name} won ${eth(BigInt(news.wei))}, which has been paid out.`);
    case "finale":
      if (news.wei === "0") return telling(`${name} won the finale, but the pot was empty.`);
      return news.isPaid
        ? telling(`${name} won the finale, and you were paid ${eth(BigInt(news.wei))}!`)
        : telling(`${name} won the finale: ${eth(BigInt(news.wei))}!`, "Claim its prize");
    case "second":
      return telling(`${name} drew a second prize: ${eth(BigInt(news.wei))}!`, "See it");
    case "overtaken":
      return telling(`${name} escaped, but a later Miner claimed its prize first.`);
    case "mint":
      return telling(`${name} is yours.`, "Follow it in");
    case "death":
      return telling(`${name} died in chamber ${news.chamber}.`);
    case "training":
      return {
        ...telling(`${name} has finished its training.`, "Collect"),
        href: expansionHref("training", news.id),
      };
    case "task":
      return {
        ...telling(`${name} is back from its task.`, "Collect"),
        href: expansionHref("expeditions", news.id),
      };
  }
}
