// The game's rules, art and odds: the Rust crates, compiled to WASM.

import type { Status, Token } from "../generated/protocol";
import rulesUrl from "../generated/rules.wasm?url";
import { isRecord } from "../storage";
import type { Question, Reply } from "./rules.worker";
import { type AnswerOf, compile, Instance, type Op, type RequestOf } from "./module";

export const rulesModule = await compile(rulesUrl);
const instance = await Instance.of(rulesModule);

/** Answers at once. */
export const ask = <O extends Op>(op: O, request: RequestOf<O>): AnswerOf<O> =>
  instance.ask(op, request);

export const tables = ask("tables", {});

let rulesWorker: Worker | undefined;

/** Answers from a worker: for simulations and long replays, which would freeze the page. */
export function askWorker<O extends Op>(op: O, request: RequestOf<O>): Promise<AnswerOf<O>> {
  const worker = (rulesWorker ??= new Worker(new URL("./rules.worker.ts", import.meta.url), {
    type: "module",
  }));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    const fail = (): void => {
      rulesWorker = undefined;
      reject(new Error("A part of the site could not be loaded."));
    };
    worker.addEventListener("error", fail);
    port1.onmessage = ({ data }: MessageEvent<Reply>) => {
      worker.removeEventListener("error", fail);
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.answer as AnswerOf<O>);
    };
    worker.postMessage({ module: rulesModule, op, request } satisfies Question<O>, [port2]);
  });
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

/** An unfinished mint keeps these in `localStorage`, so their keys must stay as they are. */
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
