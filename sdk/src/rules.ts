// The game's rules, art and odds: the Rust crates, compiled to WASM.

import type { Status, Tables, Token } from "./generated/protocol.js";
import { isRecord } from "./values.js";
import { type AnswerOf, Instance, type Op, type RequestOf } from "./rules/module.js";

let instance: Instance | undefined;

/** They are there once the rules are loaded. */
export let tables: Tables;

/** Nothing else in the package works before this. */
export async function loadRules(module: WebAssembly.Module): Promise<void> {
  instance = await Instance.of(module);
  tables = instance.ask("tables", {});
}

/** Answers at once. */
export function ask<O extends Op>(op: O, request: RequestOf<O>): AnswerOf<O> {
  if (!instance) throw new Error("the rules are not loaded");
  return instance.ask(op, request);
}

/** The entry of a table for an id that the rules gave, or have checked. */
export function entry<T>(table: readonly T[], id: number): T {
  const found = table[id];
  if (found === undefined) throw new RangeError(`the rules have no id ${id} in this table`);
  return found;
}

export const className = (classId: number): string => entry(tables.classes, classId).name;

export const isOver = ({ status }: { status: Status }): boolean =>
  status === "Dead" || status === "Escaped";

/** The site stores these for an unfinished mint, so their keys must stay as they are. */
export type Choices = Pick<Token, "classId" | "gender" | "item">;

export function isChoices(value: unknown): value is Choices {
  const within = (id: unknown, table: unknown[]): boolean => typeof id === "number" && id in table;
  return (
    isRecord(value) &&
    within(value.classId, tables.classes) &&
    within(value.gender, tables.genders) &&
    within(value.item, tables.items)
  );
}
