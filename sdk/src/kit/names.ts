// Names for the ids that the contract uses.

import type { ClassName, EncounterName, GenderName, ItemName } from "../generated/protocol.js";
import { tables } from "../rules.js";
import { badInput } from "./errors.js";

/** Each list is in the order of the contract's ids. */
export interface Names {
  classes: ClassName[];
  genders: GenderName[];
  /** What a mint can begin with. */
  items: ItemName[];
  gear: string[];
  encounters: EncounterName[];
}

const namesIn = (table: { name: string }[]): string[] => table.map(({ name }) => name);

export const allNames = (): Names => ({
  classes: namesIn(tables.classes) as ClassName[],
  genders: [...tables.genders] as GenderName[],
  items: namesIn(tables.items) as ItemName[],
  gear: namesIn(tables.gear),
  encounters: namesIn(tables.encounters) as EncounterName[],
});

const plain = (name: unknown): string =>
  String(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");

/** It takes a name in any case, and with or without its spaces. */
export function idOf(what: string, names: string[], name: string): number {
  const id = names.map(plain).indexOf(plain(name));
  if (id < 0) throw badInput(`There is no ${what} “${name}”. Choose from ${names.join(", ")}.`);
  return id;
}
