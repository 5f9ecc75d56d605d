// The calling convention of `crates/browser`: bytes go in and out through one buffer.

import type { Answers, FilmAnswers, FilmRequest, Reply, Request } from "../generated/protocol.js";

/** The requests of the rules' module, and those of the film's. */
export type Op = keyof Answers;
export type FilmOp = keyof FilmAnswers;

export type RequestOf<O extends Op | FilmOp> = {
  [Name in Op | FilmOp]: Extract<Request | FilmRequest, Record<Name, unknown>>[Name];
}[O];
export type AnswerOf<O extends Op | FilmOp> = (Answers & FilmAnswers)[O];

interface Exports {
  memory: WebAssembly.Memory;
  buffer: (length: number) => number;
  answer: () => number;
  search: () => number;
}

export class Instance {
  readonly #exports: Exports;

  private constructor(exports: Exports) {
    this.#exports = exports;
  }

  static async of(module: WebAssembly.Module): Promise<Instance> {
    return new Instance((await WebAssembly.instantiate(module)).exports as unknown as Exports);
  }

  /** The result is a view, which the next call overwrites. */
  call(name: "answer" | "search", input: Uint8Array): Uint8Array {
    const { memory, buffer, [name]: run } = this.#exports;
    // `buffer` may grow the memory, so it runs before `memory.buffer` is read.
    const view = (length: number): Uint8Array => {
      const start = buffer(length) >>> 0;
      return new Uint8Array(memory.buffer, start, length);
    };
    view(input.length).set(input);
    return view(run());
  }

  ask<O extends Op | FilmOp>(op: O, request: RequestOf<O>): AnswerOf<O> {
    const output = this.call("answer", new TextEncoder().encode(JSON.stringify({ [op]: request })));
    const result = JSON.parse(new TextDecoder().decode(output)) as Reply<AnswerOf<O>>;
    if ("Err" in result) throw new Error(result.Err);
    return result.Ok;
  }
}
