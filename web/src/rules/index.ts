// The game's rules, loaded before any module that imports them from here.

import { loadRules } from "@dungeon-miners/sdk/internal/rules";
import type { AnswerOf, Op, RequestOf } from "@dungeon-miners/sdk/internal/rules/module";
import rulesUrl from "@dungeon-miners/sdk/wasm/rules.wasm?url";
import { compile } from "./compile";
import type { Question, Reply } from "./rules.worker";

export * from "@dungeon-miners/sdk/internal/rules";

const rulesModule = await compile(rulesUrl);
await loadRules(rulesModule);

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
