// One line for each chamber, and how long it takes to read. A line for each blow would flash by.

import { ENCOUNTER_IDS as IDS } from "@dungeon-miners/sdk/internal/generated/constants";
import type { Act, Miner, Scene, Tables } from "@dungeon-miners/sdk/internal/generated/protocol";

/** As fast as subtitles go. */
const LETTERS_A_SECOND = 17;
const SHORTEST_SECONDS = 1.5;

export const readingSeconds = (line: string): number =>
  Math.max(SHORTEST_SECONDS, line.length / LETTERS_A_SECOND);

const SOURCES_OF_GEAR: Record<number, string> = {
  [IDS.Thief]: "A thief gives",
  [IDS.Merchant]: "Buys",
  [IDS.Treasure]: "In a chest:",
};

/** Where meeting it is all that there is to tell. */
const MEETINGS: Record<number, string> = {
  [IDS.Buff]: "A glow makes its blows harder",
  [IDS.Debuff]: "A miasma makes its blows weaker",
  [IDS.Empty]: "An empty chamber",
  [IDS.Revive]: "An elixir gives one more life",
  [IDS.Armory]: "A lost armory: all new gear",
};

/** What happens to the Miner, who came in as `before`. It does not give a death away. */
export function lineOf({ encounter, beats }: Scene, before: Miner, tables: Tables): string {
  const name = tables.encounters[encounter]?.name;
  const find = <K extends Act["kind"]>(kind: K): Extract<Act, { kind: K }> | undefined =>
    beats.map(({ act }) => act).find((act): act is Extract<Act, { kind: K }> => act.kind === kind);
  /** What these beats did to its HP, apart from skills and an earlier curse. */
  const hpBy = (kind: Act["kind"]): number =>
    beats.reduce((sum, { act, after }, place) => {
      const change = after.hp - (beats[place - 1]?.after ?? before).hp;
      return act.kind === kind ? sum + Math.abs(change) : sum;
    }, 0);

  if (!find("met")) return "The curse lingers";
  if (find("revived")) return "Falls, and the elixir revives it";
  const meeting = MEETINGS[encounter];
  if (meeting) return meeting;
  if (find("battle") && !find("slain")) return `Fights a ${name}`;
  if (find("battle")) {
    return `Slays a ${name}, ${hpBy("blow") > 0 ? `losing ${hpBy("blow")} HP` : "unhurt"}`;
  }
  if (find("trapped"))
    return find("died") ? "Steps on a trap" : `A trap takes ${hpBy("trapped")} HP`;
  if (find("cursed")) return "A curse takes hold";
  if (find("warded")) return "Wards off a curse";
  const [gained, found, robbed] = [find("gained"), find("found"), find("robbed")];
  if (gained) return `${SOURCES_OF_GEAR[encounter] ?? "Finds"} ${tables.gear[gained.gear]?.name}`;
  if (found) return `Finds ${found.gold} gold`;
  if (robbed)
    return robbed.gold > 0 ? `A thief takes ${robbed.gold} gold` : "A thief finds no gold";
  if (find("paid")) return "Too poor for the Merchant";
  const healer = encounter === IDS.Rest ? "A short sleep" : "A healing spring";
  return hpBy("restored") > 0 ? `${healer} restores ${hpBy("restored")} HP` : healer;
}
